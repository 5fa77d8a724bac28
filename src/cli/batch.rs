//! `batch`: checks every line of a list, and then runs them side by side.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use clap::ArgMatches;
use simfrost::{Batch, Change, Event, Stage};

use super::job::{Job, Outputs};
use super::list::{self, Line};
use super::recipe::{Given, Recipe};
use super::remake::Remake;
use super::report::Reporter;
use super::signals::Signals;
use super::{Failure, REQUIRED, print, tips};

const WORDS: [&str; 4] = ["new", "changed", "same", "failed"];

struct Run<'a> {
    list: &'a Path,
    /// Where the paths in it start from.
    folder: &'a Path,
    lines: &'a [Line],
    only_checks: bool,
    reporter: Reporter,
    signals: Signals,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    started: usize,
    /// How far each line that is running has got.
    shares: BTreeMap<usize, f64>,
    /// What finished lines have to print, until all those before them have.
    unprinted: BTreeMap<usize, String>,
    printed: usize,
    /// How many outputs have had each of the words.
    counts: [usize; 4],
    print_failure: Option<Failure>,
}

pub fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let list: &PathBuf = matches.get_one("LIST").expect(REQUIRED);
    let unreadable = |cause| Failure::new(format!("{}: cannot read it: {cause}", list.display()));
    let lines = list::read(list).map_err(unreadable)?;
    // One part of a list that was split may well be empty.
    if lines.is_empty() && list != Path::new("-") {
        return Err(Failure::usage(&format!(
            "{} has no command; write one, such as --seed 1 --out a.gif",
            list.display()
        )));
    }
    let folder = list::folder_of(list);
    std::env::set_current_dir(Path::new(".").join(folder)).map_err(unreadable)?;
    let (only_checks, quiet) = (matches.get_flag("--check"), matches.get_flag("--quiet"));
    let (reporter, signals) = (Reporter::new(quiet, false), Signals::watch(false)?);
    let run = Run {
        list,
        folder,
        lines: &lines,
        only_checks,
        reporter,
        signals,
        state: Mutex::default(),
    };

    let all_cores = || thread::available_parallelism().map_or(1, usize::from);
    let cores = matches.get_one::<u16>("--threads").map_or_else(all_cores, |&cores| cores.into());
    let outcome = run.check_all().and_then(|use_ffmpeg| run.render_all(cores, &use_ffmpeg));
    run.reporter.finish();
    run.signals.exit_if_received();
    outcome?;

    let State { counts: counts @ [new, changed, _, failed], print_failure, .. } =
        std::mem::take(&mut *run.state());
    if !quiet {
        let counted = counts
            .iter()
            .zip(WORDS)
            .filter(|&(&count, _)| count > 0)
            .map(|(count, word)| format!("{count} {word}"));
        run.reporter.say(&format!("{}: {}", list.display(), Vec::from_iter(counted).join(", ")));
    }
    let has_failed = failed > 0 || (only_checks && new + changed > 0);
    print_failure.or(has_failed.then_some(Failure::Reported(1))).map_or(Ok(()), Err)
}

impl Run<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn say(&self, line: &Line, kind: &str, message: &str) {
        self.reporter.say(&format!("{}:{}: {kind}: {message}", self.list.display(), line.number));
    }

    fn report(&self, line: &Line, failure: Failure) {
        let message = match failure {
            Failure::Error(_, message) => message,
            Failure::Flags(error) if error.use_stderr() => {
                let text = error.to_string();
                let parts = text
                    .trim_start_matches("error: ")
                    .lines()
                    .map(str::trim)
                    .filter(|part| !part.is_empty());
                Vec::from_iter(parts.take_while(|part| {
                    !part.starts_with("Usage:") && !part.starts_with("For more")
                }))
                .join("; ")
            }
            _ => NO_FILE.into(),
        };
        if self.signals.received().is_none() {
            self.say(line, "error", &message);
        }
    }

    /// Reports every line that is wrong. Gives whether the bytes of each depend on the ffmpeg.
    fn check_all(&self) -> Result<Vec<bool>, Failure> {
        let (mut batch, mut use_ffmpeg) = (Batch::default(), Vec::new());
        for (at, line) in
            self.lines.iter().enumerate().take_while(|_| self.signals.received().is_none())
        {
            self.reporter.progress("checking", at as f64 / self.lines.len() as f64, 0, "line");
            let added = job_of(line).and_then(|(job, film)| {
                tips::refuse_start_in_seconds(&job.recipe)?;
                job.options.refuse_overwriting(&[self
                    .list
                    .strip_prefix(self.folder)
                    .unwrap_or(self.list)
                    .into()])?;
                Ok(batch.add(line.number, &job.options, film.as_deref(), self.signals.cancel())?)
            });
            use_ffmpeg.extend(added.map_err(|failure| self.report(line, failure)));
        }
        if use_ffmpeg.len() < self.lines.len() { Err(Failure::Reported(2)) } else { Ok(use_ffmpeg) }
    }

    fn render_all(&self, cores: usize, use_ffmpeg: &[bool]) -> Result<(), Failure> {
        let workers = cores.min(self.lines.len()).max(1);
        // Twice its share, so that the cores stay busy while a line waits, and after the others end.
        let threads = NonZeroUsize::new((2 * cores).div_ceil(workers).min(cores));
        let work = || {
            while let Some(at) = self.start_next() {
                let outputs = self.render(at, threads);
                if self.only_checks
                    && use_ffmpeg[at]
                    && outputs.iter().any(|&(word, _)| word == "changed")
                {
                    self.say(&self.lines[at], "note", "its bytes depend on the ffmpeg and on the number of cores, so those may be all that differ");
                }
                self.finish(at, &outputs);
            }
        };
        thread::scope(|scope| {
            let started = (0..workers)
                .try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop));
            started.map_err(|cause| {
                Failure::new(format!("cannot start {workers} threads: {cause}; lower --threads"))
            })
        })
    }

    fn start_next(&self) -> Option<usize> {
        let mut state = self.state();
        let at = Some(state.started)
            .filter(|&at| at < self.lines.len() && self.signals.received().is_none())?;
        state.started += 1;
        state.shares.insert(at, 0.0);
        Some(at)
    }

    /// Gives a word and a path for each output.
    fn render(&self, at: usize, threads: Option<NonZeroUsize>) -> Vec<(&'static str, PathBuf)> {
        let line = &self.lines[at];
        let warn = |message: String| self.say(line, "warning", &message);
        let (job, _) = match job_of(line) {
            Ok(job) => job,
            Err(failure) => {
                self.report(line, failure);
                return vec![("failed", format!("line {}", line.number).into())];
            }
        };
        let on_event = |event| match event {
            Event::Progress { stage, share, .. } => {
                self.show_progress(at, if stage == Stage::Running { share } else { 0.0 })
            }
            _ => job.warning(event).into_iter().for_each(warn),
        };
        let changes = job.final_options(&warn).and_then(|mut options| {
            options.threads = options.threads.into_iter().chain(threads).min();
            Ok(Batch::update(options, self.only_checks, self.signals.cancel(), &on_event)?)
        });
        let changes = changes.map_err(|failure| self.report(line, failure)).unwrap_or_default();
        let word = |output: usize| match changes.get(output) {
            Some(Change::New) => "new",
            Some(Change::Changed) => "changed",
            Some(Change::Same) => "same",
            None => "failed",
        };
        job.outputs
            .paths
            .iter()
            .enumerate()
            .map(|(output, (_, path))| (word(output), self.folder.join(path)))
            .collect()
    }

    fn show_progress(&self, at: usize, share: f64) {
        // Whoever holds the lock is about to show the bar anyway.
        let Ok(mut state) = self.state.try_lock() else { return };
        state.shares.entry(at).and_modify(|own| *own = own.max(share));
        let finished = state.started - state.shares.len();
        let share =
            (finished as f64 + state.shares.values().sum::<f64>()) / self.lines.len() as f64;
        self.reporter.progress(Stage::Running, share, finished as u64, "line");
    }

    fn finish(&self, at: usize, outputs: &[(&str, PathBuf)]) {
        let state = &mut *self.state();
        state.shares.remove(&at);
        for (count, word) in state.counts.iter_mut().zip(WORDS) {
            *count += outputs.iter().filter(|output| output.0 == word).count();
        }
        let printable =
            |path: &PathBuf| simfrost::printable(&path.to_string_lossy()).replace('\n', r"\n");
        state.unprinted.insert(
            at,
            outputs.iter().map(|(word, path)| format!("{word} {}\n", printable(path))).collect(),
        );
        while let Some(text) = state.unprinted.remove(&state.printed) {
            state.printed += 1;
            state.print_failure =
                self.reporter.clear_of_bar(|| print(&text)).err().or(state.print_failure.take());
        }
    }
}

const NO_FILE: &str = "it writes no file; give it an output such as --out a.gif";

/// The run that a line asks for, and the film that it remakes.
fn job_of(line: &Line) -> Result<(Job, Option<PathBuf>), Failure> {
    let matches = tips::parse(line.words()?.into_iter().map(Into::into))?;
    let (job, outputs, film) = match matches.subcommand() {
        Some(("remake", matches)) => {
            Remake::new(matches).map(|remake| (remake.job, remake.outputs, Some(remake.film)))?
        }
        Some(("frost" | "life", _)) | None => {
            let (recipe, outputs) = (Recipe::of(&matches), Outputs::of(&matches));
            (Job::new(recipe, outputs.clone())?, outputs, None)
        }
        Some(_) => return Err(Failure::usage(NO_FILE)),
    };
    let is_stdout = |(_, path): &(_, PathBuf)| path == Path::new("-") || simfrost::is_stdout(path);
    if outputs.paths.is_empty() {
        Err(Failure::usage(NO_FILE))
    } else if job.is_random {
        Err(Failure::usage("it would differ each time; add a seed, such as --seed 1"))
    } else if outputs.json
        || outputs.paths.iter().any(is_stdout)
        || job.recipe.flags.iter().any(Given::is_stdin)
    {
        Err(Failure::usage("a line cannot use stdin or stdout, as - and --json do; name a file"))
    } else {
        Ok((job, film))
    }
}
