//! Frost with a byte a cell, written for speed: the peer that `bench.sh` times the engine beside.
//!
//! `byte-frost START SEED TICKS` prints the grid that the text file `START` becomes. It tosses the
//! same coins, so the two can be compared. Its loops have no branches, and the compiler vectorises
//! them.

// The coins are private to the library, so their files are compiled again here.
#![allow(dead_code)]

#[path = "../src/frost/coins.rs"]
mod coins;
#[path = "../src/random.rs"]
mod random;
#[path = "../src/frost/strips.rs"]
mod strips;

use coins::{Coins, MULTIPLIERS, Toss};

/// Vacuum is 0, vapor 1 and ice 2.
const CHARACTERS: [u8; 3] = *b" .*";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, start, seed, ticks] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: byte-frost START SEED TICKS".into());
    };
    let cell =
        |character| CHARACTERS.iter().position(|&known| known == character).unwrap_or(0) as u8;
    let text = std::fs::read_to_string(start)?;
    let mut rows: Vec<Vec<u8>> =
        text.lines().map(|line| line.bytes().map(cell).collect()).collect();
    let coins =
        Coins::new(seed.parse()?, rows.first().ok_or("the start has no rows")?.len(), rows.len());

    let mut words = vec![[0; 4]; coins.strips.lines * coins.words_per_line];
    for tick in 1..=ticks.parse()? {
        toss_all(coins.toss(tick), &mut words);
        run_tick(&mut rows, tick % 2 == 0, &coins, words.as_flattened());
    }
    for row in rows {
        println!(
            "{}",
            String::from_iter(row.iter().map(|&cell| char::from(CHARACTERS[usize::from(cell)])))
        );
    }
    Ok(())
}

fn toss_all(toss: Toss, words: &mut [[u8; 4]]) {
    for (number, word) in (0u32..).zip(words) {
        let mut hash = number.wrapping_mul(toss.stride).wrapping_add(toss.start);
        hash = (hash ^ (hash >> 16)).wrapping_mul(MULTIPLIERS[0]);
        hash = (hash ^ (hash >> 15) ^ toss.salt).wrapping_mul(MULTIPLIERS[1]);
        *word = (hash ^ (hash >> 16)).to_le_bytes();
    }
}

/// On an offset tick the torus is turned by a cell, and turned back afterwards.
fn run_tick(rows: &mut [Vec<u8>], is_offset: bool, coins: &Coins, tossed: &[u8]) {
    let offset = usize::from(is_offset);
    rows.rotate_left(offset);
    for (number, [top, bottom]) in rows.as_chunks_mut().0.iter_mut().enumerate() {
        let address = coins.address(0, 2 * number);
        top.rotate_left(offset);
        bottom.rotate_left(offset);
        run_row(top, bottom, &tossed[address / 8..], 1 << (address % 8));
        top.rotate_right(offset);
        bottom.rotate_right(offset);
    }
    rows.rotate_right(offset);
}

/// Each 16 bits hold the left and the right cell of half a neighborhood.
fn run_row(top: &mut [u8], bottom: &mut [u8], tossed: &[u8], coin: u8) {
    for ((top, bottom), tossed) in
        top.as_chunks_mut().0.iter_mut().zip(bottom.as_chunks_mut().0).zip(tossed)
    {
        let (above, below) = (u16::from_le_bytes(*top), u16::from_le_bytes(*bottom));
        let choose = |mask: u16, set: u16, clear: u16| set & mask | clear & !mask;
        let is_clockwise = u16::from(tossed & coin != 0).wrapping_neg();
        let is_icy = u16::from((above | below) & 0x0202 != 0).wrapping_neg();
        let turned_above =
            choose(is_clockwise, below & 0xFF | above << 8, above >> 8 | below & 0xFF00);
        let turned_below =
            choose(is_clockwise, below >> 8 | above & 0xFF00, above & 0xFF | below << 8);
        *top = choose(is_icy, above + (above & 0x0101), turned_above).to_le_bytes();
        *bottom = choose(is_icy, below + (below & 0x0101), turned_below).to_le_bytes();
    }
}
