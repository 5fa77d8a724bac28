//! Rectangles of cells on the open plane.

use super::Size;
use crate::error::Result;

/// The cells from (`left`, `top`) up to but not including (`right`, `bottom`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    /// Far more than any pattern can reach.
    pub const EVERYWHERE: Self =
        Self { left: -1 << 61, top: -1 << 61, right: 1 << 61, bottom: 1 << 61 };

    pub fn new(left: i64, top: i64, width: i64, height: i64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> i64 {
        self.right - self.left
    }

    pub fn height(self) -> i64 {
        self.bottom - self.top
    }

    pub fn longer_side(self) -> i64 {
        self.width().max(self.height())
    }

    pub fn size(self) -> Result<Size> {
        Size::checked(self.width() as u64, self.height() as u64)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    pub fn contains_cell(self, x: i64, y: i64) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn moved(self, (right, down): (i64, i64)) -> Self {
        Self::new(self.left + right, self.top + down, self.width(), self.height())
    }

    pub fn with_margin(self, margin: i64) -> Self {
        let (width, height) = (self.width() + 2 * margin, self.height() + 2 * margin);
        Self::new(self.left - margin, self.top - margin, width, height)
    }

    /// A rectangle of `size` that has this one in its middle, rounded as Golly does.
    pub fn centered_in(self, size: Size) -> Self {
        let (width, height) = (size.width as i64, size.height as i64);
        let left = self.left + self.width() / 2 - width / 2;
        let top = self.top + self.height() / 2 - height / 2;
        Self::new(left, top, width, height)
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self::new(0, 0, size.width as i64, size.height as i64)
    }
}
