//! What a clip's colours mean.

use moxcms::CicpColorPrimaries;

use super::probe::Fields;
use crate::media::conversion::{Conversion, Transfer, profile_of};

/// Each has ffmpeg's name.
type Primaries = (&'static str, CicpColorPrimaries);
const BT709: Primaries = ("bt709", CicpColorPrimaries::Bt709);
const BT2020: Primaries = ("bt2020", CicpColorPrimaries::Bt2020);
const PRIMARIES: [Primaries; 9] = [
    BT709,
    BT2020,
    ("bt470m", CicpColorPrimaries::Bt470M),
    ("bt470bg", CicpColorPrimaries::Bt470Bg),
    ("smpte170m", CicpColorPrimaries::Bt601),
    ("smpte240m", CicpColorPrimaries::Smpte240),
    ("film", CicpColorPrimaries::GenericFilm),
    ("smpte431", CicpColorPrimaries::Smpte431),
    ("smpte432", CicpColorPrimaries::Smpte432),
];

#[derive(Clone, Copy)]
pub(crate) struct ColorTags {
    /// The name of its matrix for ffmpeg's scaler, and that matrix's weights of red and blue.
    pub(super) matrix: (&'static str, [f64; 2]),
    primaries: Primaries,
    transfer: Transfer,
    /// What a movie over it is tagged with.
    transfer_tag: &'static str,
}

impl ColorTags {
    /// Players take untagged high definition for BT.709, though ffmpeg does not.
    pub(super) fn of(stream: &Fields, is_high_definition: bool) -> Self {
        let tag = stream.word("color_transfer");
        let transfer = match tag {
            "smpte2084" => Transfer::Pq,
            "arib-std-b67" => Transfer::Hlg,
            _ => Transfer::Srgb,
        };
        let kept = [
            "bt470m",
            "bt470bg",
            "smpte170m",
            "smpte240m",
            "linear",
            "iec61966-2-1",
            "bt2020-10",
            "bt2020-12",
        ];
        let transfer_tag = kept.into_iter().find(|&name| name == tag).unwrap_or("bt709");
        let is_hdr = transfer.is_hdr();
        let untagged = match (is_hdr, is_high_definition) {
            (true, _) => "bt2020nc",
            (false, true) => "bt709",
            (false, false) => "bt470bg",
        };
        let matrix = |tag: &str| match tag {
            "bt470bg" | "smpte170m" | "fcc" => Some(("bt601", [0.299, 0.114])),
            "bt2020nc" | "bt2020c" => Some(("bt2020", [0.2627, 0.0593])),
            "bt709" | "smpte240m" => Some(("bt709", [0.2126, 0.0722])),
            _ => None,
        };
        let primaries =
            PRIMARIES.into_iter().find(|known| known.0 == stream.word("color_primaries"));
        Self {
            matrix: matrix(stream.word("color_space")).or(matrix(untagged)).expect("it is listed"),
            primaries: primaries.unwrap_or(if is_hdr { BT2020 } else { BT709 }),
            transfer,
            transfer_tag,
        }
    }

    pub(super) fn is_hdr(self) -> bool {
        self.transfer.is_hdr()
    }

    /// Whether a movie keeps primaries that are not sRGB's. HDR always loses its own.
    pub fn has_own_primaries(self) -> bool {
        self.primaries != BT709 && !self.is_hdr()
    }

    /// The primaries and the transfer that make a player show a movie as it shows the footage.
    pub fn tags(self) -> (&'static str, &'static str) {
        (if self.is_hdr() { BT709.0 } else { self.primaries.0 }, self.transfer_tag)
    }

    pub(super) fn conversion(self, keeps_primaries: bool) -> Conversion {
        let (_, wanted) = if keeps_primaries { self.primaries } else { BT709 };
        Conversion::new(self.transfer, &profile_of(self.primaries.1), &profile_of(wanted))
    }
}
