//! Runs a bot that is a WebAssembly module: a WASI preview 1 command, started afresh for each turn.
//! docs/modules.md is the contract.
//!
//! Nothing here reads a real clock or real random numbers, so a turn is the same on every machine.

mod fuel;
mod guest;
mod kept;
mod kob_imports;
mod limits;
mod output;
mod turn;
mod wasi;

use kob_protocol::{CompiledBot, Failure, Problem, Runtime, TurnReport};
use kob_rules::TurnRequest;
use wasmi::{
    CompilationMode, Config, Engine, Error, ExternType, Linker, Module, Store,
    errors::{ErrorKind, InstantiationError, LinkerError},
};

pub use self::fuel::FUEL_PER_OPERATION;
use self::turn::Turn;

/// Of a name or a message that comes from a module.
const QUOTED_LENGTH: usize = 200;

pub struct WasmRuntime;

struct WasmBot {
    module: Module,
    imports: Linker<Turn>,
}

impl Runtime for WasmRuntime {
    fn load(&self, bytes: &[u8]) -> Result<Box<dyn CompiledBot>, Failure> {
        // An engine never frees the code that it has compiled, so each module has its own.
        let engine = Engine::new(&config());
        let module = Module::new(&engine, bytes).map_err(|error| bad_module(&error))?;
        let mut imports = Linker::new(&engine);
        wasi::offer(&mut imports).map_err(|error| bad_module(&error.into()))?;
        kob_imports::offer(&mut imports).map_err(|error| bad_module(&error.into()))?;
        let bot = WasmBot { module, imports };
        bot.check_that_it_links()?;
        bot.check_exports()?;
        Ok(Box::new(bot))
    }
}

fn config() -> Config {
    let mut config = Config::default();
    config
        .consume_fuel(true)
        // Lazy compilation burns fuel, which would make a count depend on earlier turns.
        .compilation_mode(CompilationMode::Eager)
        .ignore_custom_sections(true)
        .wasm_multi_memory(false)
        .set_max_recursion_depth(limits::CALL_DEPTH)
        .set_max_stack_height(limits::STACK_BYTES);
    config
}

impl WasmBot {
    /// With no fuel, none of the module's code runs.
    fn check_that_it_links(&self) -> Result<(), Problem> {
        let mut store = self.new_store(Turn::default());
        let Err(error) = self.imports.instantiate_and_start(&mut store, &self.module) else {
            return Ok(());
        };
        let named = |module: &str, name: &str| quoted(&format!("{module}.{name}"));
        match error.kind() {
            _ if fuel::has_run_out(&error) => Ok(()),
            _ if store.data().limits.has_refused_memory => Err(Problem::OutOfMemory),
            ErrorKind::Linker(LinkerError::MissingDefinition { name, .. }) => {
                Err(Problem::UnknownImport { name: named(name.module(), name.name()) })
            }
            ErrorKind::Linker(LinkerError::InvalidTypeDefinition { name, .. })
            | ErrorKind::Instantiation(InstantiationError::FuncTypeMismatch { name, .. }) => {
                Err(Problem::WrongImportType { name: named(name.module(), name.name()) })
            }
            _ => Err(bad_module(&error)),
        }
    }

    fn check_exports(&self) -> Result<(), Problem> {
        match (self.module.get_export("_start"), self.module.get_export("memory")) {
            (Some(ExternType::Func(start)), Some(ExternType::Memory(_)))
                if start.params().is_empty() && start.results().is_empty() =>
            {
                Ok(())
            }
            _ => Err(Problem::NotACommand),
        }
    }

    fn new_store(&self, turn: Turn) -> Store<Turn> {
        let mut store = Store::new(self.module.engine(), turn);
        store.limiter(|turn| &mut turn.limits);
        store
    }

    fn run(&self, store: &mut Store<Turn>) -> Result<(), Error> {
        store.set_fuel(store.data().fuel_given)?;
        let instance = self.imports.instantiate_and_start(&mut *store, &self.module)?;
        instance.get_typed_func::<(), ()>(&*store, "_start")?.call(store, ())
    }
}

impl CompiledBot for WasmBot {
    fn play(&self, request: &TurnRequest) -> TurnReport {
        let mut store = self.new_store(Turn::new(request));
        let ending = self.run(&mut store);
        let fuel_left = store.get_fuel().unwrap_or_default();
        store.into_data().into_report(ending.err(), fuel_left)
    }
}

fn bad_module(error: &Error) -> Problem {
    Problem::BadModule { detail: quoted(&error.to_string()) }
}

fn quoted(text: &str) -> String {
    text.chars().take(QUOTED_LENGTH).collect()
}
