//! What `batch` needs of the library: checking runs against each other, and saying what they changed.

use std::path::Path;

use super::destination::Destination;
use super::{plan, render};
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::format::MAPS;
use crate::input::Input;
use crate::monitor::{Event, Monitor};
use crate::options::{Options, Target};
use crate::staging::{Change, Claims, Mode};

/// The runs of a list so far.
#[doc(hidden)]
#[derive(Default)]
pub struct Batch(Claims);

impl Batch {
    /// Refuses a run whose options are wrong, or whose files are an earlier line's. A bad input is left
    /// for the run itself to find. `film` is one more input, of a remake.
    ///
    /// Gives whether its bytes depend on the ffmpeg.
    pub fn add(
        &mut self,
        line: usize,
        options: &Options,
        film: Option<&Path>,
        cancel: &Cancel,
    ) -> Result<bool> {
        options.model.refuse_pipes("batch")?;
        let outputs = Destination::of_all(options)?;
        let inputs =
            Vec::from_iter(options.model.inputs().into_iter().filter_map(Input::file).chain(film));
        let planned = plan(options.clone(), &outputs, Monitor { cancel, on_event: &|_| {} });
        let uses_ffmpeg = match planned {
            Ok(plan) => plan.settings.demands.has_movie || plan.settings.footage.is_some(),
            Err(error) if error.kind() == ErrorKind::Options => return Err(error),
            Err(_) => false,
        };
        self.0.add(
            line,
            &inputs,
            &Vec::from_iter(outputs.iter().filter_map(|output| Some(output.place()?.1))),
        )?;
        Ok(uses_ffmpeg)
    }

    /// Renders one run, whose outputs are all files, and leaves alone those that are the same. Gives
    /// what became of each output, or with `only_checks` what would.
    pub fn update(
        options: Options,
        only_checks: bool,
        cancel: &Cancel,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> Result<Vec<Change>> {
        let files = Vec::from_iter(
            options
                .outputs
                .iter()
                .map(|output| if matches!(output.0, Target::Maps(_)) { MAPS.len() } else { 1 }),
        );
        let mode = if only_checks { Mode::Check } else { Mode::Update };
        let mut changes = render(options, None, mode, Monitor { cancel, on_event })?.1.into_iter();
        Ok(files.into_iter().map(|count| Change::of_all(changes.by_ref().take(count))).collect())
    }
}
