//! What the user asks of frost.

use crate::frost::{Ice, Until};
use crate::grid::Percent;
use crate::input::Input;

/// How frost starts and stops. The default is one crystal in the centre and 15% vapor.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FrostOptions {
    /// The share of the cells without ice that start with vapor.
    pub vapor: Option<Percent>,
    /// The starting ice, all of it together. If empty, one cell in the centre.
    pub ice: Vec<Ice>,
    /// The whole first grid as text, in place of `vapor` and `ice`.
    pub start: Option<Input>,
    /// Stop before the last particle has frozen.
    pub until: Option<Until>,
    /// Draw ice only.
    pub hide_vapor: bool,
}
