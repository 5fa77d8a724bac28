//! The choice of vector instructions.

use fearless_simd::{Level, SimdBase, SimdInt};

use crate::error::{Error, Result};
use crate::names::named_values;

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

named_values!(Simd {
    Auto => "auto", Baseline => "baseline", Avx2 => "avx2", Avx512 => "avx512", Neon => "neon",
});

impl Simd {
    pub(crate) fn level(self) -> Result<Level> {
        self.detect().ok_or_else(|| {
            let offered: Vec<&str> = Self::offered().map(|(name, _)| name).collect();
            Error::options(format!("--simd {self}: this CPU offers {}", offered.join(", ")))
        })
    }

    /// The choices that this CPU can run, `auto` first.
    fn offered() -> impl Iterator<Item = (&'static str, Level)> {
        Self::NAMES.iter().filter_map(|&name| Some((name, name.parse::<Self>().ok()?.detect()?)))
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
        Self::offered().skip(1).map(|(_, level)| level).collect()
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
