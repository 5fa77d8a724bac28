//! Converts between pixels and the 4:2:0 planes that codecs work in. ffmpeg's own exact conversion
//! is several times slower. Planes that go there and back come out almost as they were.
//!
//! Chroma lies on the even columns, where players look for it. The odd ones get the mean of their
//! neighbours, and Le Gall's five-tap filter is the way back that undoes just that.

use fearless_simd::{Level, dispatch};
use image::RgbaImage;

use crate::grid::Size;
use crate::light::Rgba;
use crate::parallel;

/// The weights of red, green and blue in 65,536ths, for the limited range.
const LUMA: [i32; 3] = [11966, 40254, 4064];
const BLUENESS: [i32; 3] = [-6596, -22188, 28784];
const REDNESS: [i32; 3] = [28784, -26145, -2639];

/// A BT.709 frame that is filled a row at a time. An odd side gains a copy of its last pixel.
pub(crate) struct YuvFrame {
    size: Size,
    level: Level,
    planes: [Vec<u8>; 3],
    /// The rows that are yet to be converted. They go in pairs.
    pair: Vec<Rgba>,
    /// The chroma of each column of the pair, with two more at each end.
    columns: Vec<i32>,
}

impl YuvFrame {
    pub fn even(size: Size) -> Size {
        Size { width: size.width.next_multiple_of(2), height: size.height.next_multiple_of(2) }
    }

    pub fn new(size: Size, level: Level) -> Self {
        let size = Self::even(size);
        Self {
            size,
            level,
            planes: [1, 4, 4].map(|share| Vec::with_capacity(size.area() / share)),
            pair: Vec::new(),
            columns: vec![0; size.width + 4],
        }
    }

    pub fn push(&mut self, row: &[Rgba]) {
        self.pair.extend_from_slice(row);
        self.pair.extend(row.last().filter(|_| row.len() % 2 == 1));
        if self.pair.len() == 2 * self.size.width {
            dispatch!(self.level, _ => self.convert_pair());
        }
    }

    pub fn finish(mut self) -> [Vec<u8>; 3] {
        if !self.pair.is_empty() {
            self.push(&self.pair.clone());
        }
        self.planes
    }

    #[inline(always)]
    fn convert_pair(&mut self) {
        let channel = |pixel: Rgba, at: u32| (u32::from_le_bytes(pixel) >> (8 * at) & 255) as i32;
        let weighted = |weights: [i32; 3], pixel| {
            (0..3).map(|at| weights[at as usize] * channel(pixel, at)).sum::<i32>()
        };
        let [luma, blueness, redness] = &mut self.planes;
        append(
            luma,
            self.pair.iter().map(|&pixel| ((weighted(LUMA, pixel) + (33 << 15)) >> 16) as u8),
        );

        let width = self.size.width;
        let (above, below) = self.pair.split_at(width);
        for (plane, weights) in [(blueness, BLUENESS), (redness, REDNESS)] {
            let columns = &mut self.columns;
            for ((column, &above), &below) in columns[2..].iter_mut().zip(above).zip(below) {
                *column = weighted(weights, above) + weighted(weights, below);
            }
            (columns[0], columns[1], columns[width + 2]) =
                (columns[4.min(width)], columns[3], columns[width]);
            let twos = columns.as_chunks::<2>().0;
            let taps = twos.iter().zip(&twos[1..]).zip(&twos[2..]);
            append(
                plane,
                taps.map(|((&[a, b], &[c, d]), &[e, _])| {
                    ((6 * c + 2 * (b + d) - a - e + (257 << 19)) >> 20).clamp(16, 240) as u8
                }),
            );
        }
        self.pair.clear();
    }
}

pub(crate) fn frame_bytes(size: Size) -> usize {
    size.area() + YuvFrame::even(size).area() / 2
}

/// `planes` are in the limited range, with a matrix that has these weights of red and blue.
pub(crate) fn to_rgba(planes: &[u8], [red, blue]: [f64; 2], picture: &mut RgbaImage, level: Level) {
    let width = picture.width() as usize;
    let half = picture.width().div_ceil(2) as usize;
    let (luma, chroma) = planes.split_at(picture.len() / 4);
    let (blueness, redness) = chroma.split_at(chroma.len() / 2);
    let to_red = 2.0 - 2.0 * red;
    let to_blue = 2.0 - 2.0 * blue;
    let green = 1.0 - red - blue;
    // For twice the chroma.
    let fixed = |factor: f64| (factor * 32768.0 * 255.0 / 224.0).round() as i32;
    let [to_red, to_blue, red_to_green, blue_to_green] =
        [to_red, to_blue, to_red * red / green, to_blue * blue / green].map(fixed);

    parallel::for_each_row(picture.as_chunks_mut::<4>().0, width, 8, &|y, pixels| {
        let (luma, mut doubled) = (&luma[y * width..][..width], vec![[[0; 2]; 2]; half]);
        let [blueness, redness] = [blueness, redness].map(|plane| &plane[y / 2 * half..][..half]);
        doubled[half - 1] = [[blueness, redness].map(|row| 2 * u16::from(row[half - 1])); 2];
        dispatch!(level, _ => {
            let (own, next) = (blueness.iter().zip(redness), blueness[1..].iter().zip(&redness[1..]));
            for (pair, (own, next)) in doubled.iter_mut().zip(own.zip(next)) {
                let [own, next] = [own, next].map(|(&blue, &red)| [u16::from(blue), u16::from(red)]);
                *pair = [[2 * own[0], 2 * own[1]], [own[0] + next[0], own[1] + next[1]]];
            }
            for ((pixel, &luma), chroma) in pixels.iter_mut().zip(luma).zip(doubled.as_flattened()) {
                let grey = (i32::from(luma) - 16) * (65536 * 255 / 219) + 32768;
                let (blueness, redness) = (i32::from(chroma[0]) - 256, i32::from(chroma[1]) - 256);
                let channel = |more: i32| ((grey + more) >> 16).clamp(0, 255) as u32;
                let green = channel(-red_to_green * redness - blue_to_green * blueness);
                *pixel = (channel(to_red * redness) | green << 8 | channel(to_blue * blueness) << 16 | 255 << 24).to_le_bytes();
            }
        })
    });
}

/// `extend` is not inlined, and so would not use the wider instructions.
#[inline(always)]
fn append(plane: &mut Vec<u8>, values: impl ExactSizeIterator<Item = u8>) {
    let start = plane.len();
    plane.resize(start + values.len(), 0);
    for (byte, value) in plane[start..].iter_mut().zip(values) {
        *byte = value;
    }
}

#[cfg(test)]
mod tests {
    use super::{Size, YuvFrame};
    use crate::simd::Simd;

    #[test]
    fn chroma_lies_on_the_even_columns_and_comes_back_as_it_was() {
        let planes = [vec![126; 16], vec![128; 4], vec![128, 160, 100, 140]];
        for level in Simd::levels() {
            let mut picture = image::RgbaImage::new(8, 2);
            super::to_rgba(&planes.concat(), [0.2126, 0.0722], &mut picture, level);
            assert_eq!([0, 1, 2].map(|x| picture[(x, 0)][0]), [128, 157, 185]);
            let mut back = YuvFrame::new(Size { width: 8, height: 2 }, level);
            picture.as_chunks().0.chunks(8).for_each(|row| back.push(row));
            assert_eq!(back.finish(), planes);
        }
    }

    #[test]
    fn the_colour_bars_have_the_values_of_the_standard() {
        let bars = [
            ([0, 0, 0, 255], [16, 128, 128]),
            ([255; 4], [235, 128, 128]),
            ([255, 0, 0, 255], [63, 102, 240]),
            ([0, 255, 0, 255], [173, 42, 26]),
            ([0, 0, 255, 255], [32, 240, 118]),
        ];
        for ((color, wanted), level) in
            Simd::levels().into_iter().flat_map(|level| bars.map(|bar| (bar, level)))
        {
            let mut planes = YuvFrame::new(Size { width: 1, height: 1 }, level);
            planes.push(&[color]);
            assert_eq!(planes.finish(), [vec![wanted[0]; 4], vec![wanted[1]], vec![wanted[2]]]);
            let mut back = image::RgbaImage::new(1, 1);
            super::to_rgba(&wanted, [0.2126, 0.0722], &mut back, level);
            assert!(back.iter().zip(color).all(|(back, color)| back.abs_diff(color) <= 1));
        }
    }
}
