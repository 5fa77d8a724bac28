//! Life's last grid as one of Golly's macrocell files, in which equal squares are written once.

use std::collections::HashMap;
use std::io::{self, Write};

use crate::grid::Rect;
use crate::life::{DistinctSquare, MIDDLE_OF_ROOT, World};

pub(super) fn write(world: &World, out: &mut dyn Write) -> io::Result<()> {
    let (right, down) = world.place();
    let (space, field) = world.as_stored();
    let tree = space.to_tree(Rect::EVERYWHERE).map_err(io::Error::other)?;
    let mut lines = SquareLines::default();
    // For each part of the tree, its line's number and its level.
    let mut written = vec![(0, 0)];
    for part in tree.moved((right - MIDDLE_OF_ROOT.0, down - MIDDLE_OF_ROOT.1)).distinct_squares() {
        written.push(match part {
            DistinctSquare::Leaf(rows) => (lines.of_cells(&rows, 0, 5), 5),
            DistinctSquare::Node(quarters) => {
                let level =
                    1 + quarters.iter().map(|&quarter| written[quarter].1).fold(0, u32::max);
                (lines.of_quarters(level, quarters.map(|quarter| written[quarter].0)), level)
            }
        });
    }
    writeln!(out, "[M2] (simfrost) Squares={}{field}", lines.numbers.len())?;
    write!(out, "#R {}\n#G {}\n{}", world.rule_and_grid(), world.generation(), lines.text)
}

/// Lists each line once. Its methods give a square's number, which is 0 if it is empty.
#[derive(Default)]
struct SquareLines {
    text: String,
    numbers: HashMap<String, usize>,
}

impl SquareLines {
    fn add(&mut self, line: String) -> usize {
        let next = self.numbers.len() + 1;
        *self.numbers.entry(line).or_insert_with_key(|line| {
            self.text.extend([line, "\n"]);
            next
        })
    }

    fn of_quarters(&mut self, level: u32, quarters @ [nw, ne, sw, se]: [usize; 4]) -> usize {
        if quarters == [0; 4] { 0 } else { self.add(format!("{level} {nw} {ne} {sw} {se}")) }
    }

    /// The square at the top of `rows`, from the column `left`.
    fn of_cells(&mut self, rows: &[u32], left: usize, level: u32) -> usize {
        if level > 3 {
            let half = 1 << (level - 1);
            let quarters = [0, 1, 2, 3]
                .map(|at| self.of_cells(&rows[at / 2 * half..], left + at % 2 * half, level - 1));
            return self.of_quarters(level, quarters);
        }
        let rows = rows[..8].iter().map(|row| (row >> left) as u8);
        let cells = |row: u8| {
            (0..8 - row.leading_zeros()).map(move |x| if row >> x & 1 == 1 { '*' } else { '.' })
        };
        let line = String::from_iter(rows.flat_map(|row| cells(row).chain(['$'])));
        if line.contains('*') { self.add(line) } else { 0 }
    }
}
