//! GIF's LZW compression, with the dictionary as one flat table.
//!
//! Our frames use few indices, so a table with a slot for every code and index stays in the cache,
//! and a pixel costs one load. That is about three times as fast as the gif crate's own encoder.

const MAX_CODE_BITS: u32 = 12;
const MAX_CODES: usize = 1 << MAX_CODE_BITS;

/// The bits an index takes, then the codes: what `write_lzw_pre_encoded_frame` expects.
pub(super) fn compress(pixels: &[u8]) -> Vec<u8> {
    let index_bits = pixels.iter().fold(0b11, |used, index| used | index).ilog2() + 1;
    let clear = 1 << index_bits;
    let end = (1 << index_bits) + 1;
    let mut codes = Codes { bytes: vec![index_bits as u8], pending: 0, pending_bits: 0 };
    // `longer[index][code]` is the code for that code's pixels and then `index`, or 0 for none.
    let mut table = vec![0u16; MAX_CODES << index_bits];
    let longer = table.as_chunks_mut::<MAX_CODES>().0;
    let mut added: Vec<(u8, u16)> = Vec::with_capacity(MAX_CODES);

    codes.push(clear, end);
    let mut rest = pixels;
    while let Some((code, after)) = longest_match(longer, rest) {
        let newest = end + added.len() as u16;
        codes.push(code, newest);
        match after.first() {
            // A reader adds an entry here too, which may widen the next code.
            None => codes.push(end, newest + 1),
            Some(&index) if usize::from(newest) + 1 < MAX_CODES => {
                longer[usize::from(index)][usize::from(code)] = newest + 1;
                added.push((index, code));
            }
            Some(_) => {
                codes.push(clear, newest);
                for (index, code) in added.drain(..) {
                    longer[usize::from(index)][usize::from(code)] = 0;
                }
            }
        }
        rest = after;
    }
    codes.finish()
}

/// The code for as many of the first pixels as the dictionary knows, and the pixels after those.
#[inline]
fn longest_match<'a>(longer: &[[u16; MAX_CODES]], pixels: &'a [u8]) -> Option<(u16, &'a [u8])> {
    let (&first, mut rest) = pixels.split_first()?;
    let mut code = usize::from(first);
    while let [index, after @ ..] = rest
        && let found @ 1.. = longer[usize::from(*index)][code]
    {
        (code, rest) = (found.into(), after);
    }
    Some((code as u16, rest))
}

/// Packs codes from the lowest bit up.
struct Codes {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl Codes {
    /// A code is as wide as the newest in the dictionary.
    fn push(&mut self, code: u16, newest: u16) {
        self.pending |= u64::from(code) << self.pending_bits;
        self.pending_bits += (newest.ilog2() + 1).min(MAX_CODE_BITS);
        if self.pending_bits >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            (self.pending, self.pending_bits) = (self.pending >> 32, self.pending_bits - 32);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::random::mix;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn another_decoder_finds_the_same_pixels_and_the_end_code(
            length in prop_oneof![1..300usize, 1..40_000usize],
            colors in prop_oneof![1..5u64, 1..=256u64], run in 1..6usize, seed: u64,
        ) {
            let pixel = |at: usize| (mix(seed ^ (at / run) as u64) % colors) as u8;
            let pixels: Vec<u8> = (0..length).map(pixel).collect();
            let compressed = super::compress(&pixels);
            let mut decoder = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, compressed[0]);
            prop_assert!(decoder.decode(&compressed[1..])? == pixels);
        }
    }
}
