//! Decodes footage a frame at a time, so that memory does not grow with its length.

use std::io::Read;
use std::process::Stdio;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use image::RgbaImage;

use super::Footage;
use super::facts::BT709;
use crate::error::{Error, Result};
use crate::ffmpeg::{Invocation, Running, yuv};
use crate::grid::Size;

/// Rounding may end the frames this many early, and the last then stays.
const SLACK: u64 = 3;
/// HDR's reference white becomes white, and what is brighter rolls off.
const TONE_MAP: &str = "format=yuv444p10le,setparams=color_primaries=bt2020:colorspace=bt2020nc:range=tv,\
    zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius:desat=0,\
    zscale=t=bt709:m=bt709:r=tv,format=yuv444p";

type Decoder = (Running, Receiver<Vec<u8>>);

pub(crate) struct Reader<'a> {
    footage: &'a Footage,
    fps: f64,
    /// It starts at the first frame that is asked for. The lock only lets threads share `picture`.
    decoder: Mutex<Option<Decoder>>,
    /// The number of the frame that the decoder gives next.
    next: u64,
    pub picture: RgbaImage,
}

impl<'a> Reader<'a> {
    /// The footage covers a picture of `size`. Its frames are dropped or repeated to give `fps`.
    pub fn new(footage: &'a Footage, size: Size, fps: f64) -> Self {
        Self {
            footage,
            fps,
            decoder: Mutex::default(),
            next: 0,
            picture: RgbaImage::new(size.width as u32, size.height as u32),
        }
    }

    /// Moves on to the frame that shows at this time, or to the last. Gives whether that is a new one.
    pub fn advance_to(&mut self, seconds: f64) -> Result<bool> {
        let count = self.footage.frames_at(self.fps);
        let wanted = ((seconds * self.fps).round() as u64).min(count - 1);
        let (ffmpeg, frames) = match std::mem::take(&mut self.decoder).into_inner().ok().flatten() {
            Some(decoder) => decoder,
            None => {
                // A seek may lose the frames that lead up to where it lands.
                self.next = wanted.saturating_sub(SLACK + self.fps as u64);
                self.start()?
            }
        };
        let mut latest = None;
        while self.next <= wanted {
            match ffmpeg.receive(&frames)? {
                Some(frame) => latest = Some(frame),
                None if self.next > 0 && self.next + SLACK >= count && ffmpeg.wait(|| 0)? => {}
                None => {
                    let (seconds, fault) =
                        (self.next as f64 / self.fps, ffmpeg.fault("gave no more pictures"));
                    return Err(self.footage.source.blame(Error::input(format!(
                        "the movie cannot be read past {seconds:.1} s: {fault}"
                    ))));
                }
            }
            self.next += 1;
        }
        self.decoder = Mutex::new(Some((ffmpeg, frames)));
        let (_, weights) =
            if self.footage.is_tone_mapped { BT709 } else { self.footage.facts.matrix };
        Ok(latest.map(|planes| yuv::to_rgba(&planes, weights, &mut self.picture)).is_some())
    }

    fn start(&self) -> Result<Decoder> {
        let size =
            Size { width: self.picture.width() as usize, height: self.picture.height() as usize };
        // The frames just before the start are kept, since an unevenly timed one may still be showing.
        let ffmpeg = Invocation::of("ffmpeg").words("-nostdin -v error -xerror -noaccurate_seek");
        // A recording of a window may change its size, and new filters would count from 0 again.
        // Those that turn a picture cannot take another size.
        let ffmpeg =
            ffmpeg.words(if self.footage.facts.is_rotated { "" } else { "-reinit_filter 0" });
        let output =
            format!("-map 0:V:0 -vf {} -vsync passthrough -f rawvideo pipe:1", self.filters(size));
        let ffmpeg = self.footage.as_input(ffmpeg, self.next as f64 / self.fps).words(&output);
        let (ffmpeg, _, mut stdout) =
            ffmpeg.start(Stdio::null(), self.footage.facts.size.cells(), &self.footage.cancel)?;

        let ((sender, frames), bytes) = (sync_channel(1), yuv::frame_bytes(size));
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

    fn filters(&self, size: Size) -> String {
        let ([width, height], [own_width, own_height]) =
            (size.sides(), self.footage.facts.size.sides());
        let zoom = (width / own_width).max(height / own_height);
        // Shapes that differ only by rounding are not cropped.
        let [wide, tall] = [(own_width, width), (own_height, height)]
            .map(|(own, side)| if own * zoom < 1.005 * side { side } else { (own * zoom).round() });
        let scale = |matrix: &str| {
            format!(
                "scale={wide}:{tall}:in_color_matrix={matrix}:out_color_matrix={matrix}:out_range=tv:flags=bicubic+accurate_rnd+bitexact"
            )
        };
        let tone_map = if self.footage.is_tone_mapped {
            format!(",{TONE_MAP},{}", scale(BT709.0))
        } else {
            String::new()
        };
        format!(
            "fps={}:start_time=0,{}{tone_map},format=yuv420p,crop={width}:{height}:exact=1",
            self.fps,
            scale(self.footage.facts.matrix.0)
        )
    }
}
