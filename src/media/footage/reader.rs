//! Decodes footage a frame at a time, so that memory does not grow with its length.

use std::io::Read;
use std::process::Stdio;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use fearless_simd::Level;
use image::RgbaImage;

use super::facts::Alpha;
use super::shape::EXACT_SCALING;
use super::{Container, Footage, colors};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::light::{self, Rgb, SRGB};
use crate::media::conversion::Conversion;
use crate::media::ffmpeg::{Invocation, Running, yuv};
use crate::parallel;

/// Rounding may end the frames this many before the last picture is due.
const SLACK: u64 = 3;

/// The pictures that are wanted of footage.
#[derive(Clone, Copy)]
pub(crate) struct Decoding {
    /// The footage covers this size, and its frames are dropped or repeated to give this rate.
    pub size: Size,
    pub fps: f64,
    /// Otherwise they are sRGB's.
    pub keeps_colors: bool,
    /// What shows through its alpha.
    pub background: Rgb,
    pub level: Level,
}

type Decoder = (Running, Receiver<Vec<u8>>);

pub(crate) struct Reader<'a> {
    footage: &'a Footage,
    wanted: Decoding,
    /// With one, frames come as 16-bit RGBA. Ordinary footage comes far faster as 4:2:0 planes.
    conversion: Option<Conversion>,
    /// It starts at the first frame that is asked for. The lock only lets threads share `picture`.
    decoder: Mutex<Option<Decoder>>,
    /// The number of the frame that the decoder gives next.
    next: u64,
    pub picture: RgbaImage,
}

impl<'a> Reader<'a> {
    pub fn new(footage: &'a Footage, wanted: Decoding) -> Self {
        let (Decoding { size, keeps_colors, .. }, facts) = (wanted, &footage.facts);
        let for_alpha = || (!facts.is_opaque()).then(colors::unchanged);
        Self {
            footage,
            wanted,
            conversion: facts.colors.conversion(keeps_colors).or_else(for_alpha),
            decoder: Mutex::default(),
            next: 0,
            picture: RgbaImage::new(size.width as u32, size.height as u32),
        }
    }

    /// Moves on to the frame that shows at this time, or to the last. Gives whether that is a new one.
    pub fn advance_to(&mut self, seconds: f64) -> Result<bool> {
        let fps = self.wanted.fps;
        let wanted = ((seconds * fps).round() as u64).min(self.footage.frames_at(fps) - 1);
        let last_picture = (self.footage.facts.times.last_picture * fps) as u64;
        let (ffmpeg, frames) = match std::mem::take(&mut self.decoder).into_inner().ok().flatten() {
            Some(decoder) => decoder,
            None => {
                if self.footage.source.container.can_seek() {
                    // A seek may lose the frames that lead up to where it lands.
                    self.next = wanted.min(last_picture).saturating_sub(SLACK + fps as u64);
                }
                self.start()?
            }
        };
        let mut latest = None;
        let is_whole = || !(self.footage.facts.is_joined && ffmpeg.has_complained());
        while self.next <= wanted {
            match ffmpeg.receive(&frames)? {
                Some(frame) if is_whole() => latest = Some(frame),
                None if self.next > 0
                    && is_whole()
                    && self.next + SLACK > last_picture
                    && ffmpeg.wait(|| 0)? => {}
                _ => {
                    let seconds = self.next as f64 / fps;
                    let fault = ffmpeg.fault(if is_whole() {
                        "gave no more pictures"
                    } else {
                        "found damage"
                    });
                    let message = format!("the movie cannot be read past {seconds:.1} s: {fault}");
                    return Err(self.footage.blame(message));
                }
            }
            self.next += 1;
        }
        self.decoder = Mutex::new(Some((ffmpeg, frames)));
        Ok(latest.map(|frame| self.show(&frame)).is_some())
    }

    fn show(&mut self, frame: &[u8]) {
        let Some(conversion) = &self.conversion else {
            return yuv::to_rgba(
                frame,
                self.footage.facts.colors.matrix.2,
                &mut self.picture,
                self.wanted.level,
            );
        };
        let is_opaque = self.footage.facts.is_opaque();
        let deep_pixels = frame.as_chunks::<2>().0.as_chunks::<4>().0;
        let (width, background) = (self.wanted.size.width, SRGB.opaque(self.wanted.background));
        parallel::for_each_row(self.picture.as_chunks_mut().0, width, 8, &|y, row| {
            for (pixel, deep) in row.iter_mut().zip(&deep_pixels[y * width..]) {
                let [color @ .., alpha] = deep.map(u16::from_le_bytes);
                let opacity = if is_opaque { 1.0 } else { f32::from(alpha) / 65535.0 };
                *pixel =
                    SRGB.encode_opaque(light::mix(background, conversion.light_of(color), opacity));
            }
        });
    }

    fn start(&self) -> Result<Decoder> {
        let facts = &self.footage.facts;
        let from = self.next as f64 / self.wanted.fps;
        // Where ffmpeg would raise a false alarm, only the decoder's complaints count as damage.
        let strictness = if self.footage.facts.is_joined { "" } else { "-xerror" };
        let mut ffmpeg = Invocation::of("ffmpeg").words("-nostdin -v error").words(strictness);
        if from > 0.0 {
            // The frames just before are kept, since an unevenly timed one may still be showing.
            let place = facts.times.start + from;
            ffmpeg = ffmpeg.words(&format!("-noaccurate_seek -seek_timestamp 1 -ss {place:.6}"));
        }
        ffmpeg = ffmpeg.words(&facts.shape.input_options());
        // This decoder holds a picture back, and loses it at a change of size.
        if facts.is_mpeg_2 && facts.times.is_in_order {
            ffmpeg = ffmpeg.words("-flags low_delay");
        }
        if let Alpha::Beside(decoder) = facts.alpha {
            ffmpeg = ffmpeg.words("-c:v").text(decoder);
        }
        let ffmpeg = self.footage.as_input(ffmpeg).words(&format!(
            "-map 0:{} -vf {},{},{} -ss {from:.6} -f rawvideo pipe:1",
            facts.index,
            facts.shape.filters(),
            self.time_filters(from),
            self.picture_filters(),
        ));
        let (ffmpeg, _, mut stdout) =
            ffmpeg.start(Stdio::null(), facts.size.area(), &self.footage.cancel)?;

        let size = self.wanted.size;
        let bytes =
            if self.conversion.is_some() { 8 * size.area() } else { yuv::frame_bytes(size) };
        let (sender, frames) = sync_channel(1);
        let read = move || loop {
            let mut frame = Vec::with_capacity(bytes);
            let length = (&mut stdout).take(bytes as u64).read_to_end(&mut frame);
            if !length.is_ok_and(|length| length == bytes) || sender.send(frame).is_err() {
                return;
            }
        };
        thread::Builder::new().spawn(read).map_err(Error::run)?;
        Ok((ffmpeg, frames))
    }

    /// They give pictures at the film's rate, with the clip's start at time 0.
    fn time_filters(&self, from: f64) -> String {
        let facts = &self.footage.facts;
        let mut filters = vec![match self.footage.source.container {
            // Its pictures have no times, and ffmpeg's guesses start late.
            Container::Avi => format!("setpts=round(PTS-STARTPTS-({:.6})/TB)", facts.times.lead_in),
            _ => format!("setpts=round(PTS-({:.6})/TB)", facts.times.start),
        }];
        // Matroska rounds times to a millisecond, so frames would be dropped unevenly.
        if facts.times.is_even && facts.times.fps != self.wanted.fps {
            filters.push(format!("fps={}:eof_action=pass", facts.times.fps));
        }
        filters.push(format!("fps={}:start_time={from:.6}:eof_action=pass", self.wanted.fps));
        filters.join(",")
    }

    /// They cover the picture, in the pixel format that `show` takes.
    fn picture_filters(&self) -> String {
        let facts = &self.footage.facts;
        let [width, height] = self.wanted.size.sides();
        let [own_width, own_height] = facts.size.sides();
        let zoom = (width / own_width).max(height / own_height);
        // Shapes that differ only by rounding are not cropped.
        let [wide, tall] = [(own_width, width), (own_height, height)]
            .map(|(own, side)| if own * zoom < 1.005 * side { side } else { (own * zoom).round() });
        let matrix = facts.colors.matrix.1;
        let scale = |width: f64, height: f64| format!("scale={width}:{height}:{EXACT_SCALING}");
        let (cover, own) = (scale(wide, tall), scale(own_width, own_height));
        let scaled = match (facts.alpha, &self.conversion) {
            (Alpha::None, None) => format!(
                "{cover}:in_color_matrix={matrix}:out_color_matrix={matrix}:out_range=tv,format=yuv420p"
            ),
            (Alpha::None, _) => format!("{cover}:in_color_matrix={matrix},format=rgba64le"),
            // Scaled with straight alpha, the hidden colours would bleed in at the edges.
            _ => format!(
                "{own}:in_color_matrix={matrix},format=gbrap16le,premultiply=inplace=1,\
                 {cover},unpremultiply=inplace=1,format=rgba64le"
            ),
        };
        format!("{scaled},crop={width}:{height}:exact=1")
    }
}
