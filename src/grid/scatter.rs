//! Picks an exact number of cells, every choice equally likely.
//!
//! First each free cell is picked on its own, 64 at a time, with nearly the right chance. Then
//! random cells are added or dropped until the count is exact. Neither step favours any cell, so
//! no placement is favoured. Seeds' histories rest on this file: its results must never change.

use super::Bitmap;
use crate::random::Stream;

/// The first step's chance is a multiple of 2⁻¹².
const CHANCE_BITS: u32 = 12;

/// Picks `count` of the cells that are not `taken`. There must be that many.
pub(crate) fn scatter(count: u64, taken: &Bitmap, random: Stream) -> Bitmap {
    let size = taken.size();
    let chance = rough_chance(count, size.area() as u64 - taken.count());
    let mut picked = Bitmap::from_rows(size, |y, row| {
        let random = random.branch(0).branch(y as u64);
        for (index, (word, taken)) in row.iter_mut().zip(taken.row(y)).enumerate() {
            *word = biased_bits(chance, random, index as u64) & !taken;
        }
    });

    let rough_count = picked.count();
    let adding = rough_count < count;
    let mut wrong_by = rough_count.abs_diff(count);
    let random = random.branch(1);
    let mut draws = 0;
    while wrong_by > 0 {
        let cell = ((u128::from(random.at(draws)) * size.area() as u128) >> 64) as usize;
        let x = cell % size.width;
        let y = cell / size.width;
        if !taken.get(x, y) && picked.get(x, y) != adding {
            picked.set(x, y, adding);
            wrong_by -= 1;
        }
        draws += 1;
    }
    picked
}

/// Rounds away from a half, so that the second step mostly changes the commoner kind of cell,
/// which a random draw finds quickly.
fn rough_chance(count: u64, free: u64) -> u64 {
    let scaled = count << CHANCE_BITS;
    let free = free.max(1);
    if 2 * count <= free { scaled / free } else { scaled.div_ceil(free) }
}

/// 64 bits, each set with probability `chance` / 2¹².
///
/// OR with fair bits turns a probability p into (1 + p) / 2 and AND turns it into p / 2, so each
/// puts one more binary digit in front of it.
fn biased_bits(chance: u64, random: Stream, index: u64) -> u64 {
    if chance >> CHANCE_BITS == 1 {
        return u64::MAX;
    }
    (chance.trailing_zeros()..CHANCE_BITS).fold(0, |bits, digit| {
        let fair = random.at(index * u64::from(CHANCE_BITS) + u64::from(digit));
        if chance >> digit & 1 == 1 { bits | fair } else { bits & fair }
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::grid::Size;
    use crate::random::Purpose;

    #[test]
    fn every_count_is_met_exactly_and_avoids_taken_cells() {
        let random = Stream::new(1, Purpose::Vapor, 67, 3);
        let taken = scatter(20, &Bitmap::new(Size::new(67, 3).unwrap()), random.branch(9));
        for count in 0..=181 {
            let picked = scatter(count, &taken, random);
            assert_eq!(picked.count(), count);
            assert!(picked.ones().all(|(x, y)| x < 67 && !taken.get(x, y)));
        }
    }

    #[test]
    fn every_placement_is_equally_likely() {
        let empty = Bitmap::new(Size::new(3, 2).unwrap());
        let mut seen = HashMap::<Vec<_>, f64>::new();
        for seed in 0..15_000 {
            let picked = scatter(2, &empty, Stream::new(seed, Purpose::Vapor, 3, 2));
            *seen.entry(picked.ones().collect()).or_default() += 1.0;
        }
        let chi_squared: f64 = seen.values().map(|times| (times - 1000.0).powi(2) / 1000.0).sum();
        assert_eq!(seen.len(), 15);
        assert!(chi_squared < 36.1, "{chi_squared} is past the 0.1% point for 14 degrees");
    }
}
