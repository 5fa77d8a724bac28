//! `simfrost-render`: the command line over the `simfrost` library.

mod cli;

use std::io::Write;
use std::process::ExitCode;

use cli::{Failure, Job, Reporter, Request, Signals};

fn main() -> ExitCode {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !simfrost::is_panic_caught() {
            print_panic(panic);
        }
    }));
    let outcome =
        Request::new(&cli::parse_or_exit(std::env::args_os())).and_then(|request| match request {
            Request::Print(text) => cli::print(&text),
            Request::Render(job) => render(*job),
            Request::Remake(job, remake) => render(*job).map_err(|failure| remake.blame(failure)),
        });
    outcome.map_or_else(report, |()| ExitCode::SUCCESS)
}

fn render(job: Job) -> Result<(), Failure> {
    let reporter = Reporter::new(&job);
    let signals = Signals::watch(job.plays_in_terminal)?;
    let seed = job.options.seed;
    let outcome = job.options.clone().render_with(signals.cancel(), |event| reporter.show(event));
    reporter.finish();
    if outcome.is_err() && signals.received().is_some() {
        report(Failure { code: 1, message: "interrupted; no file was changed".into() });
    }
    signals.exit_if_received();
    let summary = outcome?;
    job.former_grid.into_iter().for_each(|former| cli::warn_of_new_grid(former, &summary));
    let tip = cli::tip_after_run(&job.options, &summary);
    reporter.conclude(&summary, job.is_random.then_some(seed), tip.as_deref());
    if job.json {
        cli::print(&cli::json(&summary, seed))?;
    }
    Ok(())
}

fn report(failure: Failure) -> ExitCode {
    let _ = writeln!(std::io::stderr(), "error: {}", simfrost::printable(&failure.message));
    ExitCode::from(failure.code)
}
