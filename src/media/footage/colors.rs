//! What a clip's colours mean.

use moxcms::CicpColorPrimaries;

use super::probe::Fields;
use crate::error::{Error, Result};
use crate::media::conversion::{Conversion, Transfer, profile_of};

/// Each has ffmpeg's name.
type Primaries = (&'static str, CicpColorPrimaries);
const BT709: Primaries = ("bt709", CicpColorPrimaries::Bt709);
const PRIMARIES: [Primaries; 9] = [
    BT709,
    ("bt2020", CicpColorPrimaries::Bt2020),
    ("bt470m", CicpColorPrimaries::Bt470M),
    ("bt470bg", CicpColorPrimaries::Bt470Bg),
    ("smpte170m", CicpColorPrimaries::Bt601),
    ("smpte240m", CicpColorPrimaries::Smpte240),
    ("film", CicpColorPrimaries::GenericFilm),
    ("smpte431", CicpColorPrimaries::Smpte431),
    ("smpte432", CicpColorPrimaries::Smpte432),
];

/// Each has ffprobe's name, the scaler's, and its weights of red and blue.
type Matrix = (&'static str, &'static str, [f64; 2]);
const MATRICES: [Matrix; 6] = [
    ("bt709", "bt709", [0.2126, 0.0722]),
    ("bt470bg", "bt601", [0.299, 0.114]),
    ("smpte170m", "bt601", [0.299, 0.114]),
    ("bt2020nc", "bt2020", [0.2627, 0.0593]),
    ("smpte240m", "smpte240m", [0.212, 0.087]),
    ("fcc", "fcc", [0.3, 0.11]),
];

const TRANSFERS: [(&str, Transfer); 13] = [
    ("bt709", Transfer::Srgb),
    ("bt470m", Transfer::Srgb),
    ("smpte170m", Transfer::Srgb),
    ("smpte240m", Transfer::Srgb),
    ("iec61966-2-1", Transfer::Srgb),
    ("iec61966-2-4", Transfer::Srgb),
    ("bt1361e", Transfer::Srgb),
    ("bt2020-10", Transfer::Srgb),
    ("bt2020-12", Transfer::Srgb),
    ("bt470bg", Transfer::Power(2.8)),
    ("linear", Transfer::Power(1.0)),
    ("smpte2084", Transfer::Pq),
    ("arib-std-b67", Transfer::Hlg),
];

#[derive(Clone, Copy)]
pub(crate) struct ColorTags {
    pub(super) matrix: Matrix,
    primaries: Primaries,
    transfer: (&'static str, Transfer),
}

impl ColorTags {
    /// Players take untagged high definition for BT.709, though ffmpeg does not.
    pub(super) fn of(stream: &Fields, is_high_definition: bool) -> Result<Self> {
        let unknown = |what: &str| {
            Error::input(format!(
                "its {what} cannot be converted; export the clip again as Rec. 709"
            ))
        };
        if stream.word("dv_bl_signal_compatibility_id") == "0" {
            return Err(unknown("Dolby Vision colour"));
        }
        let find = |field, kind, names: &[&str], untagged| {
            let tag = stream.word(field);
            let tag =
                if ["", "unknown", "reserved", "gbr"].contains(&tag) { untagged } else { tag };
            names
                .iter()
                .position(|&name| name == tag)
                .ok_or_else(|| unknown(&format!("{kind}, {tag},")))
        };
        let transfer =
            TRANSFERS[find("color_transfer", "transfer", &TRANSFERS.map(|one| one.0), "bt709")?];
        let (matrix, primaries) = match (transfer.1.is_hdr(), is_high_definition) {
            (true, _) => ("bt2020nc", "bt2020"),
            (false, true) => ("bt709", "bt709"),
            (false, false) => ("bt470bg", "bt709"),
        };
        Ok(Self {
            matrix: MATRICES[find("color_space", "matrix", &MATRICES.map(|one| one.0), matrix)?],
            primaries: PRIMARIES
                [find("color_primaries", "primaries", &PRIMARIES.map(|one| one.0), primaries)?],
            transfer,
        })
    }

    /// Frost is drawn in eight bits, which are too few for HDR and for linear light.
    fn can_be_kept(self) -> bool {
        !self.transfer.1.is_hdr() && self.transfer.1 != Transfer::Power(1.0)
    }

    /// Whether a movie keeps colours that are not sRGB's.
    pub fn are_its_own(self) -> bool {
        self.can_be_kept() && (self.primaries != BT709 || self.transfer.1 != Transfer::Srgb)
    }

    /// The primaries and the transfer that make a player show a movie as it shows the footage.
    pub fn tags(self) -> (&'static str, &'static str) {
        if self.can_be_kept() { (self.primaries.0, self.transfer.0) } else { ("bt709", "bt709") }
    }

    /// None if its values are wanted as they are.
    pub(super) fn conversion(self, keeps_colors: bool) -> Option<Conversion> {
        let is_converted = !self.can_be_kept() || (self.are_its_own() && !keeps_colors);
        is_converted.then(|| {
            Conversion::new(self.transfer.1, &profile_of(self.primaries.1), &profile_of(BT709.1))
        })
    }
}

/// For values that need only be mixed as light.
pub(super) fn unchanged() -> Conversion {
    Conversion::new(Transfer::Srgb, &profile_of(BT709.1), &profile_of(BT709.1))
}
