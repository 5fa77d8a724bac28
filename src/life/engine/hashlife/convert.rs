//! Makes quadtrees: from a store, from words of cells, from a file's squares, and from one another.

use super::quadtree::Quadtree;
use super::store::{Id, LEAF, LEAF_LEVEL, Leaf, Quarters, Store, block_at, place_of_row};
use crate::random::FastMap;

/// A square of this level has about as many cells as a tile of the open plane.
const TILE_LEVEL: u32 = 8;

impl Store {
    pub(super) fn import(&mut self, tree: &Quadtree) -> Id {
        let leaves = Vec::from_iter(tree.leaves.iter().map(|(leaf, _)| self.leaf(leaf)));
        let mut nodes = vec![0];
        for (quarters, _) in &tree.nodes[1..] {
            let known = |id: Id| {
                if id & LEAF == 0 { nodes[id as usize] } else { leaves[(id & !LEAF) as usize] }
            };
            nodes.push(self.join(quarters.map(known)));
        }
        nodes[tree.root as usize]
    }

    /// The tree of a square with the origin in its middle, and the id of that tree's root.
    pub(super) fn export(&mut self, mut id: Id, mut level: u32) -> (Quadtree, Id) {
        while level > LEAF_LEVEL + 1 {
            let parts = self.sixteenths(self.quarters(id));
            let middle = block_at(&parts, 1, 1);
            let occupied = |ids: &[Id]| ids.iter().filter(|&&id| id != 0).count();
            if occupied(&middle) < occupied(parts.as_flattened()) {
                break;
            }
            (id, level) = (self.join(middle), level - 1);
        }
        let mut tree = Quadtree {
            level,
            root: 0,
            nodes: vec![([0; 4], 0)],
            leaves: vec![([0; 32], 0)],
            tiles: 0,
        };
        (tree.root, tree.tiles) = self.copy(id, level, &mut tree, &mut FastMap::default());
        (tree, id)
    }

    /// Gives the square's id in the tree, and how many tiles it would take.
    fn copy(
        &self,
        id: Id,
        level: u32,
        tree: &mut Quadtree,
        copied: &mut FastMap<Id, (Id, u64)>,
    ) -> (Id, u64) {
        if let Some(&known) = if id == 0 { Some(&(0, 0)) } else { copied.get(&id) } {
            return known;
        }
        let copy = if level == LEAF_LEVEL {
            let leaf = self.cells(id);
            tree.leaves.push((*leaf, leaf.iter().map(|row| u64::from(row.count_ones())).sum()));
            (LEAF | (tree.leaves.len() - 1) as Id, 1)
        } else {
            let mut quarters = self.quarters(id);
            let mut population = 0u64;
            let mut tiles = 0u64;
            for quarter in &mut quarters {
                let (id, own_tiles) = self.copy(*quarter, level - 1, tree, copied);
                (*quarter, population, tiles) = (
                    id,
                    population.saturating_add(tree.population_of(id)),
                    tiles.saturating_add(own_tiles),
                );
            }
            tree.nodes.push((quarters, population));
            ((tree.nodes.len() - 1) as Id, if level <= TILE_LEVEL { 1 } else { tiles })
        };
        copied.insert(id, copy);
        copy
    }

    /// The square of `level` that lies this far right and down in four of that level.
    fn window(
        &mut self,
        quarters: Quarters,
        level: u32,
        offset: [u128; 2],
        known: &mut FastMap<Quarters, Id>,
    ) -> Id {
        let [right, down] = offset.map(|offset| offset & ((1 << level) - 1));
        if quarters == [0; 4] || (right, down) == (0, 0) {
            return quarters[0];
        } else if let Some(&id) = known.get(&quarters) {
            return id;
        }
        let id = if level == LEAF_LEVEL {
            let mut leaf = [0; 32];
            for (y, source) in (0..32).zip(down as usize..) {
                let row = |side: usize| {
                    u64::from(
                        self.cells(quarters[source / 32 * 2 + side])[place_of_row(source % 32)],
                    )
                };
                leaf[place_of_row(y)] = ((row(0) | row(1) << 32) >> right) as u32;
            }
            self.leaf(&leaf)
        } else {
            let parts = self.sixteenths(quarters);
            let [column, row] = [right, down].map(|at| (at >> (level - 1)) as usize);
            let smaller = [0, 1, 2, 3].map(|at| {
                self.window(
                    block_at(&parts, row + at / 2, column + at % 2),
                    level - 1,
                    offset,
                    known,
                )
            });
            self.join(smaller)
        };
        known.insert(quarters, id);
        id
    }
}

impl Quadtree {
    /// `list` must hand over the words in reading order, each with the `x` and `y` of its bit 0.
    pub fn of_words(list: impl FnOnce(&mut dyn FnMut(i64, i64, u64))) -> Self {
        // Each square is its row, its column and its id.
        let (mut store, mut squares) = (Store::default(), Vec::new());
        let (mut band, mut row) = (FastMap::default(), 0);
        let mut end_band = |band: FastMap<i64, [Leaf; 2]>, row: i64| {
            let leaves = band.iter().flat_map(|(word, pair)| (2 * word..).zip(pair));
            squares.extend(
                leaves
                    .map(|(column, leaf)| (row, column, store.leaf(leaf)))
                    .filter(|square| square.2 != 0),
            );
        };
        list(&mut |x, y, word| {
            if y >> 5 != row {
                end_band(std::mem::take(&mut band), std::mem::replace(&mut row, y >> 5));
            }
            let [left, right] = band.entry(x >> 6).or_insert([[0; 32]; 2]);
            let at = place_of_row(y as usize % 32);
            (left[at], right[at]) = (word as u32, (word >> 32) as u32);
        });
        end_band(band, row);

        let mut level = LEAF_LEVEL;
        let mut join = |squares: &[(i64, i64, Id)], flip: i64| {
            let mut quarters = [0; 4];
            squares.iter().for_each(|&(row, column, id)| {
                quarters[(2 * ((row ^ flip) & 1) + ((column ^ flip) & 1)) as usize] = id
            });
            store.join(quarters)
        };
        while squares.iter().any(|&(row, column, _)| row.min(column) < -1 || row.max(column) > 0) {
            let parent = |&(row, column, _): &(i64, i64, Id)| (row >> 1, column >> 1);
            squares.sort_by_key(parent);
            let families = squares.chunk_by(|one, other| parent(one) == parent(other));
            squares = families
                .map(|family| (family[0].0 >> 1, family[0].1 >> 1, join(family, 0)))
                .collect();
            level += 1;
        }
        // The four that are left meet at the origin, so their first row and column is -1.
        let root = join(&squares, 1);
        store.export(root, level + 1).0
    }

    pub fn moved(&self, (right, down): (i64, i64)) -> Self {
        let level =
            self.level.max(66 - (right.unsigned_abs() | down.unsigned_abs()).leading_zeros()) + 1;
        let mut store = Store::default();
        let root = (self.level..=level).fold(store.import(self), |id, _| store.padded(id));
        let offset = [right, down].map(|shift| ((1 << (level - 1)) - i128::from(shift)) as u128);
        let moved = store.window(store.quarters(root), level, offset, &mut FastMap::default());
        store.export(moved, level).0
    }
}

/// A square as a file gives it, of any level from 0.
#[derive(Clone, Copy)]
pub(crate) struct Square {
    pub level: u32,
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    /// Up to a side of 16: rows from the top, with bit 0 on the left.
    Rows([u16; 16]),
    Stored(Id),
}

impl Square {
    /// `level` is at most 4.
    pub fn of_rows(level: u32, rows: [u16; 16]) -> Self {
        Self { level, content: Content::Rows(rows) }
    }

    pub fn empty(level: u32) -> Self {
        Self {
            level,
            content: if level < LEAF_LEVEL { Content::Rows([0; 16]) } else { Content::Stored(0) },
        }
    }
}

#[derive(Default)]
pub(crate) struct SquareBuilder(Store);

impl SquareBuilder {
    /// The four must be of one level.
    pub fn join(&mut self, quarters: [Square; 4]) -> Square {
        let level = quarters[0].level + 1;
        let mut ids = [0; 4];
        let mut rows = [0u32; 32];
        for (at, Square { level, content }) in quarters.into_iter().enumerate() {
            match content {
                Content::Stored(id) => ids[at] = id,
                Content::Rows(own) => (0..1 << level).for_each(|y| {
                    rows[(at / 2) << level | y] |= u32::from(own[y]) << ((at % 2) << level)
                }),
            }
        }
        let content = match level {
            ..LEAF_LEVEL => Content::Rows(std::array::from_fn(|y| rows[y] as u16)),
            LEAF_LEVEL => {
                let mut leaf = [0; 32];
                (0..32).for_each(|y| leaf[place_of_row(y)] = rows[y]);
                Content::Stored(self.0.leaf(&leaf))
            }
            _ => Content::Stored(self.0.join(ids)),
        };
        Square { level, content }
    }

    /// The tree that has the origin in the middle of `root`.
    pub fn finish(mut self, root: Square) -> Quadtree {
        let mut square = root;
        loop {
            match square.content {
                Content::Stored(id) if square.level > LEAF_LEVEL && square.level == root.level => {
                    return self.0.export(id, root.level).0;
                }
                // A small root has been put in the top left corner of a larger one.
                Content::Stored(id) if square.level > LEAF_LEVEL => {
                    let shift = 32 - (1 << root.level) / 2;
                    return self.0.export(id, square.level).0.moved((shift, shift));
                }
                _ => {
                    square = self.join(std::array::from_fn(|at| {
                        if at == 0 { square } else { Square::empty(square.level) }
                    }))
                }
            }
        }
    }
}
