//! `simfrost-render`: the command line over the `simfrost` library.

mod cli;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use cli::{Cli, Failure, Reporter, Request, Signals};

fn main() -> ExitCode {
    let matches =
        Cli::command().try_get_matches().unwrap_or_else(|error| cli::with_tip(error).exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = match cli.into_request(&matches) {
        Ok(Request::Completions(script)) => cli::print(&script),
        Ok(Request::Render(job)) => render(*job),
        Err(failure) => Err(failure),
    };
    outcome.map_or_else(report, |()| ExitCode::SUCCESS)
}

fn render(job: cli::Job) -> Result<(), Failure> {
    let reporter = Reporter::new(job.quiet, job.plays_in_terminal);
    let signals = Signals::watch(job.plays_in_terminal)?;
    let seed = job.options.seed;
    let outcome = job.options.render_with(signals.cancel(), |event| reporter.show(event));
    reporter.finish();
    let summary = outcome.map_err(|error| signals.failure().unwrap_or_else(|| error.into()))?;

    reporter.conclude(&summary, seed);
    if job.json {
        cli::print(&cli::json(&summary, seed))?;
    }
    Ok(())
}

fn report(failure: Failure) -> ExitCode {
    let _ = writeln!(std::io::stderr(), "error: {}", failure.message);
    ExitCode::from(failure.code)
}
