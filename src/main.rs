//! `simfrost-render`: the command line over the `simfrost` library.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !simfrost::is_panic_caught() {
            print_panic(panic);
        }
    }));
    cli::run(std::env::args_os()).map_or_else(cli::Failure::report, |()| ExitCode::SUCCESS)
}
