//! The baked surface, which is kept while a film is played again and again to fit a size.

use std::sync::{Arc, Mutex, PoisonError};

use super::surface::Surface;
use super::texel::{STRETCH, Texels};
use crate::error::Result;
use crate::grid::Size;
use crate::looks::{Progress, Subject};
use crate::picture::View;

/// The share of the work before the first frame that growing the feathers takes, roughly.
const GROWING: f64 = 0.15;

#[derive(Clone)]
pub(super) struct Baked {
    pub surface: Arc<Surface>,
    /// For each stretch of each row.
    pub texels: Arc<Vec<Texels>>,
    size: Size,
}

/// The latest that was baked.
#[derive(Default)]
pub(crate) struct Kept(Mutex<Option<Baked>>);

impl Baked {
    pub fn of(subject: &Subject, view: View, progress: Progress) -> Result<Self> {
        let kept = || {
            subject
                .kept_glass
                .as_ref()
                .map(|kept| kept.0.lock().unwrap_or_else(PoisonError::into_inner))
        };
        let latest = kept().and_then(|mut latest| latest.take());
        let baked = match latest {
            Some(latest) if latest.size == view.picture => latest,
            _ => {
                let grow =
                    || Surface::new(subject, &|share| progress(GROWING * share)).map(Arc::new);
                let surface = latest.map(|latest| latest.surface).map_or_else(grow, Ok)?;
                let baking = |share| progress(GROWING + (1.0 - GROWING) * share);
                let texels = surface.bake(view, STRETCH, &baking, Texels::set)?.into();
                Self { surface, texels, size: view.picture }
            }
        };
        kept().into_iter().for_each(|mut latest| *latest = Some(baked.clone()));
        Ok(baked)
    }
}
