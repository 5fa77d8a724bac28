//! Every distinct square of cells, kept once and known by a number.

use crate::memory;

/// 0 is the empty square of any size.
pub(super) type Id = u32;
/// Set in the id of a leaf.
pub(super) const LEAF: Id = 1 << 31;
pub(super) const UNKNOWN: Id = Id::MAX;

/// A square of *level* n has 2ⁿ cells a side.
pub(super) const LEAF_LEVEL: u32 = 5;

/// 32 rows of 32 cells, in the order in which the kernel takes them. See [`place_of_row`].
pub(super) type Leaf = [u32; 32];

/// Rows that are eight apart lie side by side.
#[inline]
pub(super) fn place_of_row(y: usize) -> usize {
    y % 8 * 4 + y / 8
}

/// North-west, north-east, south-west and south-east.
pub(super) type Quarters = [Id; 4];

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub quarters: Quarters,
    /// Its middle as it will be later: after as many ticks as it can tell, which is a quarter of its
    /// side, and after each of two smaller steps.
    pub futures: [Id; 3],
    /// Those two, as powers of two.
    pub steps: [u8; 2],
}

/// An open-addressed hash table of numbers. A slot holds a hash above a number, or is 0.
struct Table {
    slots: Vec<u64>,
    /// The high bits of a hash pick its slot, so that growing reads and writes in order.
    shift: u32,
}

impl Table {
    fn with_slots(count: usize) -> Self {
        Self { slots: vec![0; count], shift: 32 - count.ilog2() }
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        (hash >> self.shift) as usize
    }

    /// The number with this hash that `is_it`, or else `new`, which is added.
    #[inline(always)]
    fn find_or_add(&mut self, hash: u32, new: u32, is_it: impl Fn(usize) -> bool) -> u32 {
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                self.slots[at] = u64::from(hash) << 32 | u64::from(new);
                return new;
            } else if (slot >> 32) as u32 == hash && is_it(slot as u32 as usize) {
                return slot as u32;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    fn capacity(&self) -> usize {
        self.slots.len() / 2
    }
}

/// Distinct items, numbered from 1.
pub(super) struct Interned<T> {
    pub items: Vec<T>,
    table: Table,
}

impl<T> Interned<T> {
    fn new(empty: T) -> Self {
        Self { items: vec![empty], table: Table::with_slots(1 << 10) }
    }

    #[inline(always)]
    fn add(&mut self, hash: u32, is_it: impl Fn(&T) -> bool, item: impl FnOnce() -> T) -> u32 {
        let new = self.items.len() as u32;
        let number = self.table.find_or_add(hash, new, |at| is_it(&self.items[at]));
        if number == new {
            self.items.push(item());
            if self.items.len() == self.table.capacity() {
                self.grow();
            }
        }
        number
    }

    #[cold]
    fn grow(&mut self) {
        let mut larger = Table::with_slots(2 * self.table.slots.len());
        for &slot in self.table.slots.iter().filter(|&&slot| slot != 0) {
            larger.find_or_add((slot >> 32) as u32, slot as u32, |_| false);
        }
        self.table = larger;
        self.items.reserve_exact(self.table.capacity() - self.items.len());
    }

    fn bytes(&self) -> usize {
        self.table.capacity() * (size_of::<T>() + 2 * size_of::<u64>())
    }

    /// Whether it will soon have to grow. The last sixteenth is for work that cannot stop at once.
    #[inline]
    fn is_tight(&self) -> bool {
        self.items.len() > self.table.capacity() / 16 * 15
    }

    fn is_half_full(&self) -> bool {
        self.items.len() > self.table.capacity() / 2
    }

    /// Keeps the items that have a new number, after `update`, which gives each one's hash.
    fn retain(&mut self, numbers: &[u32], mut update: impl FnMut(&mut T) -> u32) {
        let mut is_kept = numbers.iter().map(|&number| number != UNKNOWN);
        self.items.retain(|_| is_kept.next() == Some(true));
        self.table.slots.fill(0);
        for (number, item) in (0..).zip(&mut self.items).skip(1) {
            self.table.find_or_add(update(item), number, |_| false);
        }
    }
}

pub(super) struct Store {
    pub nodes: Interned<Node>,
    pub leaves: Interned<Leaf>,
}

/// The two halves of a product, folded, depend on every bit of both factors.
#[inline(always)]
fn fold(one: u64, other: u64) -> u64 {
    let product =
        u128::from(one ^ 0x9E37_79B9_7F4A_7C15) * u128::from(other ^ 0xBF58_476D_1CE4_E5B9);
    (product >> 64) as u64 ^ product as u64
}

#[inline(always)]
fn fold_four([a, b, c, d]: [u32; 4], salt: u64) -> u64 {
    fold(
        (u64::from(a) << 32 | u64::from(b)) ^ salt,
        (u64::from(c) << 32 | u64::from(d)).wrapping_add(salt),
    )
}

#[inline(always)]
fn hash_of_node(quarters: Quarters) -> u32 {
    (fold_four(quarters, 0).wrapping_mul(0x94D0_49BB_1331_11EB) >> 32) as u32
}

#[inline(always)]
fn hash_of_leaf(leaf: &Leaf) -> u32 {
    let salted = (1..)
        .zip(leaf.as_chunks().0)
        .map(|(at, &rows)| fold_four(rows, 0xD6E8_FEB8_6659_FD93u64.wrapping_mul(at)));
    (fold(salted.fold(0, u64::wrapping_add), 0) >> 32) as u32
}

impl Default for Store {
    fn default() -> Self {
        let empty = Node { quarters: [0; 4], futures: [0; 3], steps: [0; 2] };
        Self { nodes: Interned::new(empty), leaves: Interned::new([0; 32]) }
    }
}

impl Store {
    #[inline(always)]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.nodes.items[id as usize].quarters
    }

    #[inline(always)]
    pub fn cells(&self, id: Id) -> &Leaf {
        &self.leaves.items[(id & !LEAF) as usize]
    }

    #[inline(always)]
    pub fn join(&mut self, quarters: Quarters) -> Id {
        self.join_all([quarters])[0]
    }

    /// Their slots are all fetched first, so that the waits for memory overlap.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, all: [Quarters; N]) -> [Id; N] {
        let mut ids = [0; N];
        let table = &self.nodes.table;
        (0..N).for_each(|at| ids[at] = hash_of_node(all[at]));
        std::hint::black_box(ids.iter().fold(0, |any, &hash| any | table.slots[table.home(hash)]));
        for (id, quarters) in ids.iter_mut().zip(all) {
            let node = || Node { quarters, futures: [UNKNOWN; 3], steps: [0; 2] };
            *id = if quarters == [0; 4] {
                0
            } else {
                self.nodes.add(*id, |node| node.quarters == quarters, node)
            };
        }
        ids
    }

    pub fn leaf(&mut self, leaf: &Leaf) -> Id {
        if *leaf == [0; 32] {
            0
        } else {
            LEAF | self.leaves.add(hash_of_leaf(leaf), |other| other == leaf, || *leaf)
        }
    }

    #[inline]
    pub fn is_tight(&self) -> bool {
        self.nodes.is_tight() || self.leaves.is_tight()
    }

    /// Grows whatever is tight, if the budget and the process's own limit allow.
    pub fn try_to_grow(&mut self, budget: usize) -> bool {
        /// What the rest of the run may need.
        const HEADROOM: usize = 192 << 20;
        let (nodes, leaves) = (self.nodes.is_tight(), self.leaves.is_tight());
        let more =
            usize::from(nodes) * self.nodes.bytes() + usize::from(leaves) * self.leaves.bytes();
        let is_granted = || {
            more < 1 << 22 || memory::ensure((more + more / 2 + HEADROOM) as u64, "", "").is_ok()
        };
        if self.nodes.bytes() + self.leaves.bytes() + more > budget || !is_granted() {
            return false;
        }
        nodes.then(|| self.nodes.grow());
        leaves.then(|| self.leaves.grow());
        true
    }

    /// Drops all that `roots` do not need, and gives those their new numbers. The futures of what
    /// is kept are kept too, if that leaves room.
    pub fn collect_garbage(&mut self, roots: &mut [Id]) {
        self.keep_only(roots, true);
        if self.nodes.is_half_full() || self.leaves.is_half_full() {
            self.keep_only(roots, false);
        }
    }

    fn keep_only(&mut self, roots: &mut [Id], keeps_futures: bool) {
        let mut numbers =
            [self.nodes.items.len(), self.leaves.items.len()].map(|count| vec![UNKNOWN; count]);
        let place = |id: Id| (usize::from(id & LEAF != 0), (id & !LEAF) as usize);
        let mut pending = [roots, &[0, LEAF][..]].concat();
        while let Some((kind, at)) = pending.pop().map(place) {
            if std::mem::replace(&mut numbers[kind][at], 0) == UNKNOWN && kind == 0 {
                let Node { quarters, futures, .. } = self.nodes.items[at];
                pending.extend(quarters);
                pending.extend(futures.into_iter().filter(|&id| keeps_futures && id != UNKNOWN));
            }
        }
        for (numbers, first) in numbers.iter_mut().zip([0, LEAF]) {
            numbers
                .iter_mut()
                .filter(|number| **number == 0)
                .zip(first..)
                .for_each(|(number, new)| *number = new);
        }
        let renumber = |id: &mut Id| {
            *id = if *id == UNKNOWN { UNKNOWN } else { numbers[place(*id).0][place(*id).1] }
        };
        roots.iter_mut().for_each(renumber);
        self.leaves.retain(&numbers[1], |leaf| hash_of_leaf(leaf));
        self.nodes.retain(&numbers[0], |node| {
            node.quarters.iter_mut().chain(&mut node.futures).for_each(renumber);
            hash_of_node(node.quarters)
        });
    }

    /// The sixteen parts of a square, by row and column.
    #[inline(always)]
    pub fn sixteenths(&self, [nw, ne, sw, se]: Quarters) -> [[Id; 4]; 4] {
        let nw = self.quarters(nw);
        let ne = self.quarters(ne);
        let sw = self.quarters(sw);
        let se = self.quarters(se);
        [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ]
    }

    /// The square of twice the side that has this one in its middle.
    pub fn padded(&mut self, id: Id) -> Id {
        let [nw, ne, sw, se] = self.quarters(id);
        let quarters = self.join_all([[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]]);
        self.join(quarters)
    }
}

/// The two by two parts from this row and column.
#[inline(always)]
pub(super) fn block_at<const N: usize>(
    parts: &[[Id; N]; N],
    row: usize,
    column: usize,
) -> Quarters {
    [parts[row][column], parts[row][column + 1], parts[row + 1][column], parts[row + 1][column + 1]]
}
