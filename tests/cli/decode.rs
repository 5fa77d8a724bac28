//! Reads outputs back, with none of the product's code.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Rgba, RgbaImage};

pub type Rows = Vec<Vec<u8>>;

pub const WHITE: Rgba<u8> = Rgba([255; 4]);

pub fn rows(text: &str) -> Rows {
    text.lines().map(Vec::from).collect()
}

/// The `(x, y)` of each cell that is `character`, in reading order.
pub fn places(grid: &Rows, character: u8) -> Vec<(usize, usize)> {
    let cells = (0..grid.len()).flat_map(|y| (0..grid[y].len()).map(move |x| (x, y)));
    cells.filter(|&(x, y)| grid[y][x] == character).collect()
}

/// The tick and the grid of each frame of `--out -`.
pub fn text_frames(text: &str) -> Vec<(u64, Rows)> {
    let frames = text.split("tick ").skip(1).map(|frame| frame.split_once('\n').unwrap());
    frames.map(|(tick, grid)| (tick.parse().unwrap(), rows(grid))).collect()
}

pub fn csv(text: &str) -> Vec<Vec<f64>> {
    let row = |line: &str| line.split(',').map(|value| value.parse().unwrap()).collect();
    text.lines().skip(1).map(row).collect()
}

pub fn png(bytes: &[u8]) -> RgbaImage {
    let decoder = image::codecs::png::PngDecoder::new(std::io::Cursor::new(bytes)).unwrap();
    // The image crate is built unoptimised, so only its generic functions are fast.
    match image::DynamicImage::from_decoder(decoder).unwrap() {
        image::DynamicImage::ImageRgb8(picture) => image::buffer::ConvertBuffer::convert(&picture),
        picture => picture.into_rgba8(),
    }
}

pub struct Film {
    /// As a viewer shows them.
    pub pictures: Vec<RgbaImage>,
    /// In hundredths of a second.
    pub delays: Vec<u32>,
}

impl Film {
    pub fn last(&self) -> &RgbaImage {
        self.pictures.last().unwrap()
    }

    pub fn hundredths(&self) -> u32 {
        self.delays.iter().sum()
    }
}

pub fn gif(bytes: &[u8]) -> Film {
    let frames = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().map(|frame| {
        let frame = frame.unwrap();
        let (milliseconds, divisor) = frame.delay().numer_denom_ms();
        (frame.into_buffer(), milliseconds / divisor / 10)
    });
    let (pictures, delays) = frames.unzip();
    Film { pictures, delays }
}

/// How the classic theme must draw a grid of either model.
pub fn classic(grid: &Rows, scale: u32) -> RgbaImage {
    RgbaImage::from_fn(grid[0].len() as u32 * scale, grid.len() as u32 * scale, |x, y| {
        match grid[(y / scale) as usize][(x / scale) as usize] {
            b'*' => WHITE,
            b'.' => Rgba([0, 0, 255, 255]),
            _ => Rgba([0, 0, 0, 255]),
        }
    })
}

/// The peak signal-to-noise ratio of the colours, in decibels.
pub fn psnr(one: &RgbaImage, other: &RgbaImage) -> f64 {
    assert_eq!(one.dimensions(), other.dimensions());
    let squares = one.iter().zip(other.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2));
    10.0 * (255.0 * 255.0 * 3.0 * f64::from(one.width() * one.height()) / squares.sum::<f64>())
        .log10()
}

/// The green of each pixel, which stands for its brightness.
pub fn greens(picture: &RgbaImage) -> Vec<f64> {
    picture.pixels().map(|pixel| pixel[1].into()).collect()
}

/// Pearson's, from -1 to 1.
pub fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let covariance = |a: &[f64], b: &[f64]| {
        let products: f64 = a.iter().zip(b).map(|(a, b)| a * b).sum();
        products - a.iter().sum::<f64>() * b.iter().sum::<f64>() / a.len() as f64
    };
    covariance(one, other) / (covariance(one, one) * covariance(other, other)).sqrt()
}
