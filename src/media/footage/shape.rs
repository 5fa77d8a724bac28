//! How a clip's stored pictures become those that a player shows.

use super::probe::Fields;
use crate::error::{Error, Result};
use crate::grid::{MAX_PICTURE_SIDE, Size};

pub(super) const EXACT_SCALING: &str = "flags=bicubic+accurate_rnd+bitexact";

#[derive(Clone, Copy)]
pub(super) struct Shape {
    stored: Size,
    /// A pixel's width over its height.
    pixel_ratio: f64,
    /// The left, right, top and bottom that the container crops. ffprobe tells of it from 7.1 on.
    margins: [usize; 4],
    is_transposed: bool,
    /// Across and down, after that.
    is_mirrored: [bool; 2],
    is_yuv: bool,
    /// Whether the container says that it is interlaced, though its frames do not.
    hides_fields: bool,
}

impl Shape {
    /// None if it has no pixels.
    pub fn of(stream: &Fields, hides_fields: bool) -> Result<Option<Self>> {
        let stored = Size { width: stream.count("width"), height: stream.count("height") };
        if stored.longer_side() > MAX_PICTURE_SIDE {
            return Err(Error::input(format!(
                "the movie is past the limit of {MAX_PICTURE_SIDE} pixels a side; scale it down"
            )));
        }
        // A point goes to (ax + cy, bx + dy). Each row of the text starts with its number and a colon.
        let numbers =
            stream.word("displaymatrix").split([' ', '\\']).filter_map(|word| word.parse().ok());
        let [a, b, c, d]: [i64; 4] = match Vec::from_iter(numbers)[..] {
            [a, b, _, c, d, ..] => [a, b, c, d],
            _ => [1, 0, 0, 1],
        };
        let is_transposed = b.abs() > a.abs();
        if 100 * a.abs().min(b.abs()) > a.abs().max(b.abs()) {
            return Err(Error::input(
                "it is shown at a slant; make that part of its picture with `ffmpeg -i clip.mov upright.mov`",
            ));
        }
        let margins @ [left, right, top, bottom] =
            ["crop_left", "crop_right", "crop_top", "crop_bottom"]
                .map(|margin| stream.count(margin));
        Ok((left + right < stored.width && top + bottom < stored.height).then(|| Self {
            stored,
            pixel_ratio: stream.positive("sample_aspect_ratio").unwrap_or(1.0),
            margins,
            is_transposed,
            is_mirrored: if is_transposed { [c < 0, b < 0] } else { [a < 0, d < 0] },
            is_yuv: ["yu", "uy", "nv", "gray"]
                .iter()
                .any(|start| stream.word("pix_fmt").starts_with(start)),
            hides_fields,
        }))
    }

    pub fn cropped(self) -> Size {
        let [left, right, top, bottom] = self.margins;
        Size { width: self.stored.width - left - right, height: self.stored.height - top - bottom }
    }

    /// Cropped, turned, and with square pixels.
    pub fn shown(self) -> Size {
        let Size { width, height } = self.cropped();
        let width = (width as f64 * self.pixel_ratio).round().clamp(1.0, 1e6) as usize;
        if self.is_transposed {
            Size { width: height, height: width }
        } else {
            Size { width, height }
        }
    }

    /// A recording may change its size. ffmpeg would then start new filters, and lose the frames that
    /// the old ones held. Only a scaler can take another size, so nothing may be put before ours.
    pub fn input_options(self) -> String {
        let cropping = if self.margins == [0; 4] { "" } else { "-apply_cropping codec" };
        format!("-reinit_filter 0 -noautorotate {cropping}")
    }

    /// They give whole, upright pictures of one size. A picture of another shape gets black bars.
    pub fn filters(self) -> String {
        let Size { width, height } = self.stored;
        let wider = format!("dar/{}", width as f64 * self.pixel_ratio / height as f64);
        let mut filters = format!(
            "scale=w='if(lt({wider},0.99),2*ceil({width}*{wider}/2),{width})':\
             h='if(gt({wider},1.01),2*ceil({height}/({wider})/2),{height})':eval=frame:interl=-1:{EXACT_SCALING}"
        );
        // The padding would drop an odd row or column of a picture that has less chroma than luma.
        if self.is_yuv && (width % 2 == 1 || height % 2 == 1) {
            filters += ",format=yuv444p|yuv444p10le|yuva444p|yuva444p10le";
        }
        filters += &format!(",pad={width}:{height}:-1:-1:eval=frame");
        if (self.is_yuv || self.hides_fields) && width.min(height) >= 8 {
            let frames = if self.hides_fields { "all" } else { "interlaced" };
            filters += &format!(",bwdif=mode=send_frame:deint={frames}");
        }
        let (Size { width, height }, [left, _, top, _]) = (self.cropped(), self.margins);
        filters += &format!(",crop={width}:{height}:{left}:{top}:exact=1");
        let [across, down] = self.is_mirrored;
        let turns =
            [(self.is_transposed, ",transpose=cclock_flip"), (across, ",hflip"), (down, ",vflip")];
        filters.extend(
            turns.into_iter().filter_map(|(is_needed, filter)| is_needed.then_some(filter)),
        );
        filters
    }
}
