//! Alan Hensel's letters for the ways in which a cell's live neighbors can be arranged.
//!
//! An arrangement of five to seven has the letter of the arrangement of its dead neighbors.

const N: u8 = 1;
const NE: u8 = 1 << 1;
const E: u8 = 1 << 2;
const SE: u8 = 1 << 3;
const S: u8 = 1 << 4;
const SW: u8 = 1 << 5;
const W: u8 = 1 << 6;
const NW: u8 = 1 << 7;

/// For 0 to 4 neighbors, each letter and one way to place them.
#[rustfmt::skip]
const ARRANGEMENTS: [&[(char, u8)]; 5] = [
    &[(' ', 0)],
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E), ('c', NE | SE | SW), ('e', N | E | S), ('i', NW | N | NE),
        ('j', N | NE | W), ('k', N | E | SW), ('n', N | NE | SE), ('q', N | NE | SW),
        ('r', N | NE | S), ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE), ('c', NE | SE | SW | NW), ('e', N | E | S | W),
        ('i', N | NE | SE | S), ('j', N | NE | S | W), ('k', N | NE | SE | W),
        ('n', NW | N | NE | SE), ('q', N | NE | E | SW), ('r', N | NE | E | S),
        ('t', N | SE | S | SW), ('w', N | NE | SW | W), ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// For more than four, these place the dead neighbors.
pub(crate) const fn arrangements(count: usize) -> &'static [(char, u8)] {
    ARRANGEMENTS[if count > 4 { 8 - count } else { count }]
}

/// A bit for every arrangement of this many.
pub(crate) const fn all(count: usize) -> u16 {
    (1 << arrangements(count).len()) - 1
}

/// The places turned by each quarter, and then the same mirrored.
pub(crate) const fn symmetries(places: u8) -> [u8; 8] {
    let (mut turned, mut at) = ([0; 8], 0);
    while at < 4 {
        turned[at] = places.rotate_left(2 * at as u32);
        turned[4 + at] = turned[at].reverse_bits().rotate_left(1);
        at += 1;
    }
    turned
}

/// Which of the arrangements of their count these live neighbors are in.
#[cfg(test)]
pub(crate) fn arrangement_of(neighbors: u8) -> usize {
    let count = neighbors.count_ones() as usize;
    let places = if count > 4 { !neighbors } else { neighbors };
    arrangements(count).iter().position(|&(_, one)| symmetries(one).contains(&places)).unwrap()
}
