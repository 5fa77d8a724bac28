//! A buffer that starts on a cache line, so that vectors do not straddle two.

use std::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

pub(crate) struct Aligned<T> {
    buffer: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Aligned<T> {
    pub fn zeroed(length: usize) -> Self {
        let mut buffer = vec![T::default(); length + CACHE_LINE / size_of::<T>()];
        let start = buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        buffer.truncate(start + length);
        Self { buffer, start }
    }
}

/// A new buffer may start anywhere in a cache line, so it is aligned afresh.
impl<T: Copy + Default> Clone for Aligned<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.buffer[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.buffer[self.start..]
    }
}
