fn main() -> std::process::ExitCode {
    kob::cli::main()
}
