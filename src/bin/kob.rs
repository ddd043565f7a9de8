use king_of_bots::{bots::heap::CappedHeap, cli, sandbox};

#[global_allocator]
static HEAP: CappedHeap = CappedHeap { overflow: sandbox::out_of_memory };

fn main() -> std::process::ExitCode {
    cli::main()
}
