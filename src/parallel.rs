//! Work on rayon's current pool. Its iterators are slow to compile, so every caller shares one.

use std::sync::Mutex;

use rayon::prelude::*;

/// Each item is a task, so it should be worth waking a thread for.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
    run(slots.len(), &|at| {
        if let Ok(mut slot) = slots[at].lock() {
            slot.1 = slot.0.take().map(&work);
        }
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
}

/// Hands `work` each row with its number. A task has at least `least` rows.
pub(crate) fn for_each_row<T: Send>(
    values: &mut [T],
    width: usize,
    least: usize,
    work: &(dyn Fn(usize, &mut [T]) + Sync),
) {
    let rows = items_per_task(values.len() / width, least);
    map(values.chunks_mut(rows * width).enumerate(), |(task, values)| {
        (task * rows..).zip(values.chunks_mut(width)).for_each(|(number, row)| work(number, row))
    });
}

/// At least `least`, and few enough that threads which finish early find more to do.
pub(crate) fn items_per_task(count: usize, least: usize) -> usize {
    count.div_ceil((count / least).clamp(1, 16 * rayon::current_num_threads())).max(1)
}

#[inline(never)]
fn run(tasks: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..tasks).into_par_iter().with_max_len(1).for_each(work);
}
