//! Writes a GIF that loops, a frame at a time.

use std::io;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use glam::{IVec2, UVec2};

use super::quantise;
use crate::base::{IndexedImage, Palette, Rect, Rgb, Transparency};

/// A GIF counts time in these.
const DELAY_UNIT: Duration = Duration::from_millis(10);
/// Browsers show a frame for 0.1 s if its delay is shorter than this.
pub const SHORTEST_FRAME: Duration = Duration::from_millis(20);

/// Fewer unchanged pixels than this in a row are written again, since marking them would compress worse.
const LEAST_UNCHANGED_RUN: usize = 16;

/// All frames have one size. Either all are [`Transparency::Opaque`], or none is.
#[derive(Default)]
pub struct GifEncoder {
    file: Option<File>,
    /// The sum of the frames' durations.
    given: Duration,
    /// The sum of the delays that stand for them.
    written: Duration,
}

struct File {
    encoder: Encoder<Vec<u8>>,
    size: UVec2,
    is_opaque: bool,
    /// The first frame's, which later ones need not repeat.
    palette: Palette,
    /// What the opaque frames so far have left on the screen.
    screen: Vec<Rgb>,
}

impl GifEncoder {
    /// Rounding is carried over to the next frame, so the total is true to 0.01 s. For that, some frames
    /// are left out if they are shorter than [`SHORTEST_FRAME`].
    pub fn push(&mut self, image: &IndexedImage, palette: &Palette, duration: Duration) -> io::Result<()> {
        if let Transparency::Mask(drawn) = image.transparency() {
            let colors = Vec::from_iter(image.indices().iter().map(|&index| palette[index]));
            let (keyed, palette) = quantise(image.size(), &colors, Some(drawn));
            return self.push(&keyed, &palette, duration);
        }

        self.given += duration;
        let owed = self.given.saturating_sub(self.written);
        let file = match &mut self.file {
            Some(_) if owed < SHORTEST_FRAME / 2 => return Ok(()),
            Some(file) => file,
            None => self.file.insert(File::begin(image, palette)?),
        };
        // Quick frames all get the shortest delay, which leaves out the fewest.
        let shown = if duration < SHORTEST_FRAME { SHORTEST_FRAME } else { owed.max(SHORTEST_FRAME) };
        let delay = shown.div_duration_f64(DELAY_UNIT).round() as u16;
        self.written += DELAY_UNIT * delay.into();
        file.write(image, palette, delay)
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        let file = self.file.ok_or_else(|| io::Error::other("a GIF needs at least one frame"))?;
        file.encoder.into_inner().map_err(io::Error::other)
    }
}

impl File {
    fn begin(first: &IndexedImage, palette: &Palette) -> io::Result<Self> {
        let size = first.size();
        let (Ok(width @ 1..), Ok(height @ 1..)) = (size.x.try_into(), size.y.try_into()) else {
            return Err(io::Error::other(format!("a GIF cannot be {}x{}", size.x, size.y)));
        };
        let table = bytemuck::cast_slice(palette.colors());
        let mut encoder = Encoder::new(Vec::new(), width, height, table).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        let is_opaque = key_of(first).is_none();
        Ok(Self { encoder, size, is_opaque, palette: palette.clone(), screen: Vec::new() })
    }

    /// An opaque frame holds only the box that has changed, and is transparent in the stretches of that which
    /// have not. One with a key is whole, and cleared after it.
    fn write(&mut self, image: &IndexedImage, palette: &Palette, delay: u16) -> io::Result<()> {
        let mut key = key_of(image);
        if image.size() != self.size || key.is_none() != self.is_opaque {
            return Err(io::Error::other("the frames of a GIF differ in size or in transparency"));
        }
        let mut indices = image.indices().to_vec();
        let mut area = Rect::with_size(IVec2::ZERO, self.size.as_ivec2());
        if self.is_opaque {
            let colors = Vec::from_iter(indices.iter().map(|&index| palette[index]));
            let before = std::mem::replace(&mut self.screen, colors);
            if !before.is_empty() {
                area = self.box_changed_since(&before);
                key = self.hide_unchanged(&before, &mut indices);
            }
        }

        let corner = area.min();
        let size = area.size();
        let rows = indices.chunks(self.size.x as usize).skip(corner.y as usize).take(size.y as usize);
        let indices = Vec::from_iter(rows.map(|row| &row[corner.x as usize..][..size.x as usize])).concat();
        let last_index = indices.iter().copied().chain(key).max().unwrap_or_default();
        let table = &palette.colors()[..=last_index.into()];
        let frame = Frame {
            delay,
            dispose: if self.is_opaque { DisposalMethod::Keep } else { DisposalMethod::Background },
            transparent: key,
            left: corner.x as u16,
            top: corner.y as u16,
            width: size.x as u16,
            height: size.y as u16,
            palette: (*palette != self.palette).then(|| bytemuck::cast_slice(table).into()),
            buffer: indices.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    /// The box round all that has changed, which is at least a pixel.
    fn box_changed_since(&self, before: &[Rgb]) -> Rect {
        let width = self.size.x as usize;
        let mut min = UVec2::MAX;
        let mut max = UVec2::ZERO;
        for (y, (old, new)) in (0..).zip(before.chunks(width).zip(self.screen.chunks(width))) {
            let differs = |&x: &usize| old[x] != new[x];
            if let (Some(first), Some(last)) = ((0..width).find(differs), (0..width).rfind(differs)) {
                min = min.min(UVec2::new(first as u32, y));
                max = max.max(UVec2::new(last as u32, y));
            }
        }
        Rect::spanning(min.min(max).as_ivec2(), max.as_ivec2())
    }

    /// Gives long runs of unchanged pixels an index that the frame does not use, and returns it if there is one.
    fn hide_unchanged(&self, before: &[Rgb], indices: &mut [u8]) -> Option<u8> {
        let mut is_used = [false; 256];
        for &index in &*indices {
            is_used[usize::from(index)] = true;
        }
        let key = is_used.iter().position(|is_used| !is_used)? as u8;

        let mut start = 0;
        for end in (0..=indices.len()).filter(|&at| at == before.len() || before[at] != self.screen[at]) {
            if end - start >= LEAST_UNCHANGED_RUN {
                indices[start..end].fill(key);
            }
            start = end + 1;
        }
        Some(key)
    }
}

fn key_of(image: &IndexedImage) -> Option<u8> {
    if let Transparency::Key(key) = *image.transparency() { Some(key) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: UVec2 = UVec2::new(4, 3);

    fn dot_at(x: u32, transparency: Transparency) -> IndexedImage {
        IndexedImage::from_fn(SIZE, transparency, |column, row| u8::from((column, row) == (x, 1)))
    }

    fn encoded(frames: impl IntoIterator<Item = (IndexedImage, Duration)>) -> Vec<Frame<'static>> {
        let mut encoder = GifEncoder::default();
        for (image, duration) in frames {
            encoder.push(&image, &Palette::new(&[Rgb::BLACK, Rgb::WHITE]), duration).unwrap();
        }
        let file = encoder.finish().unwrap();
        let decoder = gif::Decoder::new(&file[..]).unwrap();
        assert_eq!(decoder.repeat(), Repeat::Infinite);
        decoder.into_iter().map(Result::unwrap).collect()
    }

    #[test]
    fn the_total_time_is_true_and_no_delay_is_too_short_for_a_browser() {
        for (per_second, kept) in [(7, 70), (30, 300), (50, 500), (60, 500), (1000, 500)] {
            let frame = (dot_at(0, Transparency::Opaque), Duration::from_secs(1) / per_second);
            let frames = encoded(vec![frame; 10 * per_second as usize]);
            let total: u16 = frames.iter().map(|frame| frame.delay).sum();
            assert_eq!((frames.len(), total), (kept, 1000), "at {per_second} a second");
            assert!(frames.iter().all(|frame| frame.delay >= 2));
        }
    }

    #[test]
    fn an_opaque_frame_holds_only_what_has_changed() {
        let frames = encoded([1, 2, 2].map(|x| (dot_at(x, Transparency::Opaque), SHORTEST_FRAME)));
        let boxes = frames.iter().map(|frame| [frame.left, frame.top, frame.width, frame.height]);
        assert_eq!(Vec::from_iter(boxes), [[0, 0, 4, 3], [1, 1, 2, 1], [0, 0, 1, 1]]);
        assert_eq!(*frames[1].buffer, [0, 1]);
    }

    #[test]
    fn a_transparent_frame_is_whole_and_leaves_no_trail() {
        let mask = Transparency::Mask(Vec::from_iter((0..12).map(|pixel| pixel == 6)));
        let frames =
            encoded([dot_at(1, Transparency::Key(0)), dot_at(2, mask)].map(|dot| (dot, SHORTEST_FRAME)));
        for (frame, dot) in frames.iter().zip([5, 6]) {
            let drawn = (0..12).filter(|&pixel| Some(frame.buffer[pixel]) != frame.transparent);
            assert_eq!((Vec::from_iter(drawn), frame.dispose), (vec![dot], DisposalMethod::Background));
        }
    }
}
