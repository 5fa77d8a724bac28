//! The plain frost rule as a program, for `bench.sh` to time and to check the engine against.
//!
//! `naive-frost START SEED TICKS` prints the grid that the text file `START` becomes.

// The rule is private to the library, so its files are compiled again here, fast parts and all.
#![allow(dead_code)]

#[path = "../src/frost/coins.rs"]
mod coins;
#[path = "../src/random.rs"]
mod random;
#[path = "../src/frost/rule.rs"]
mod rule;
#[path = "../src/frost/strips.rs"]
mod strips;

use rule::Cell;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, start, seed, ticks] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: naive-frost START SEED TICKS".into());
    };
    let text = std::fs::read_to_string(start)?;
    let width = text.find('\n').ok_or("the start has no rows")?;
    let cell = |character| match character {
        b'*' => Cell::Ice,
        b'.' => Cell::Vapor,
        _ => Cell::Vacuum,
    };
    let mut cells: Vec<Cell> = text.lines().flat_map(str::bytes).map(cell).collect();

    let coins = coins::Coins::new(seed.parse()?, width, cells.len() / width);
    (1..=ticks.parse()?).for_each(|tick| rule::tick(&mut cells, width, tick, &coins));

    let character = |cell: &Cell| match cell {
        Cell::Ice => '*',
        Cell::Vapor => '.',
        Cell::Vacuum => ' ',
    };
    cells
        .chunks(width)
        .for_each(|row| println!("{}", String::from_iter(row.iter().map(character))));
    Ok(())
}
