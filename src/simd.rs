//! The choice of vector instructions.

use std::str::FromStr;

use fearless_simd::{Level, SimdBase, SimdInt};

use crate::error::{Error, Result};

/// The vector instructions that the kernels use. The choice never changes a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// The widest that this CPU has.
    #[default]
    Auto,
    /// What every CPU of this architecture has.
    Baseline,
    /// x86-64-v3.
    Avx2,
    /// AVX-512 as in Ice Lake, Zen 4 and later.
    Avx512,
    /// 64-bit Arm.
    Neon,
}

const NAMES: [(&str, Simd); 5] = [
    ("auto", Simd::Auto),
    ("baseline", Simd::Baseline),
    ("avx2", Simd::Avx2),
    ("avx512", Simd::Avx512),
    ("neon", Simd::Neon),
];

impl Simd {
    pub(crate) fn level(self) -> Result<Level> {
        self.detect().ok_or_else(|| {
            let offered = NAMES.iter().filter(|(_, simd)| simd.detect().is_some());
            let offered: Vec<&str> = offered.map(|(name, _)| *name).collect();
            let wanted = format!("{self:?}").to_lowercase();
            Error::options(format!("--simd {wanted}: this CPU offers {}", offered.join(", ")))
        })
    }

    fn detect(self) -> Option<Level> {
        let best = Level::new();
        match self {
            Self::Auto => Some(best),
            Self::Baseline => Some(Level::baseline()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => best.as_avx2().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => best.as_avx512().map(Level::Avx512),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => best.as_neon().map(Level::Neon),
            _ => None,
        }
    }

    /// Every distinct choice that this CPU can run.
    #[cfg(test)]
    pub(crate) fn levels() -> Vec<Level> {
        NAMES[1..].iter().filter_map(|(_, simd)| simd.detect()).collect()
    }
}

impl FromStr for Simd {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        crate::options::named(text, &NAMES)
    }
}

/// Each bit from `if_set` where `mask` has a one, and from `if_clear` elsewhere.
#[inline(always)]
pub(crate) fn choose<S: fearless_simd::Simd, V: SimdInt<S>>(mask: V, if_set: V, if_clear: V) -> V {
    // The first form is one AVX-512 instruction. Elsewhere a pair of choices can share the XORs.
    if S::u8s::LEN == 64 {
        mask & if_set | !mask & if_clear
    } else {
        if_clear ^ (mask & (if_set ^ if_clear))
    }
}
