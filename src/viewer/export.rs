//! Writes an artwork at its own size: its first frame as a PNG, or its loop as a GIF.

use std::collections::BTreeSet;
use std::time::Duration;

use glam::UVec2;

use super::artwork::Artwork;
use super::timeline::Timeline;
use crate::base::{BoxError, IndexedImage, Palette, Rgb, Transparency};
use crate::formats::gif_encoder::{GifEncoder, SHORTEST_FRAME};
use crate::formats::{
    Bitmap, FormatError, Patch, Pixels, Quantiser, check_limit, distinct_colors, png, quantise,
};

const MAX_PIXELS: u64 = 128 << 20;
const MAX_PIXELS_IN_LOOP: u64 = 2 << 30;
/// A GIF draws a pixel or leaves it out. This is the least opacity that is drawn.
pub const HALF_OPAQUE: u8 = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExportFormat {
    Png,
    Gif,
}

impl ExportFormat {
    pub const ALL: [Self; 2] = [Self::Png, Self::Gif];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
        }
    }
}

#[derive(Default)]
pub struct Export {
    pub bytes: Vec<u8>,
    /// How it differs from the artwork.
    pub remarks: Vec<String>,
}

impl Export {
    /// `frames` are in the order that they play, and there is at least one.
    pub fn of(artwork: &mut Artwork, frames: &[usize], format: ExportFormat) -> Result<Self, BoxError> {
        let whole = Patch::of_whole(artwork.size(), 1);
        let area = whole.size.as_u64vec2().element_product();
        check_limit("the number of pixels to export", area, MAX_PIXELS)?;

        let mut export = Self::default();
        export.bytes = match format {
            ExportFormat::Png => png::encode_bitmap(&artwork.paint(frames[0], whole)?)?,
            ExportFormat::Gif => export.encode_loop(artwork, frames, area)?,
        };
        Ok(export)
    }

    fn encode_loop(
        &mut self,
        artwork: &mut Artwork,
        frames: &[usize],
        area: u64,
    ) -> Result<Vec<u8>, BoxError> {
        let timeline = self.timeline_of(artwork, frames)?;
        check_limit(
            "the number of pixels in the loop",
            area * timeline.durations.len() as u64,
            MAX_PIXELS_IN_LOOP,
        )?;
        let whole = Patch::of_whole(artwork.size(), 1);
        let colors = LoopColors::of(artwork, frames)?;
        if colors.has_partial_alpha {
            self.remark(
                "a GIF has no partial transparency: under half opacity is left out, and the rest is solid",
            );
        }
        if colors.shared.is_some() {
            self.remark("it has more colours than a GIF, and each became the nearest of 256");
        }

        let mut encoder = GifEncoder::default();
        for (number, &duration) in timeline.durations.iter().enumerate() {
            let bitmap = artwork.paint(frames[timeline.step_in(number, 0)], whole)?;
            let (image, mut palette) = colors.index(bitmap);
            for (cycle, step) in artwork.cycles().iter().zip(timeline.steps_in(number).skip(1)) {
                cycle.turn_by(&mut palette, step as u32);
            }
            encoder.push(&image, &palette, duration)?;
        }
        Ok(encoder.finish()?)
    }

    /// Its first track is the frames, and the others are the cycles.
    fn timeline_of(&mut self, artwork: &Artwork, frames: &[usize]) -> Result<Timeline, FormatError> {
        let mut tracks = vec![Vec::from_iter(frames.iter().map(|&frame| artwork.duration_of(frame)))];
        tracks.extend(
            artwork
                .cycles()
                .iter()
                .map(|cycle| vec![cycle.time_of_step(1); cycle.steps_in_period() as usize]),
        );

        // No step is left out, so one that is too short is made longer.
        for step in tracks.iter_mut().filter(|steps| steps.len() > 1).flatten() {
            if *step + Duration::from_millis(1) <= SHORTEST_FRAME {
                self.remark("steps under 0.02 s are made that long, since a GIF can go no faster");
            }
            *step = SHORTEST_FRAME.max(*step);
        }
        let timeline = Timeline::of(&tracks)?;
        self.remarks.extend(timeline.remark());
        Ok(timeline)
    }

    fn remark(&mut self, remark: &str) {
        if !self.remarks.iter().any(|known| known == remark) {
            self.remarks.push(remark.into());
        }
    }
}

/// What must be known of all frames before the first is written.
struct LoopColors {
    is_keyed: bool,
    has_partial_alpha: bool,
    /// If a frame has too many colours, all share one table, or what stands still would shimmer.
    shared: Option<Quantiser>,
}

impl LoopColors {
    fn of(artwork: &mut Artwork, frames: &[usize]) -> Result<Self, FormatError> {
        let mut is_keyed = false;
        let mut has_partial_alpha = false;
        let mut most_in_a_frame = 0;
        let mut all = BTreeSet::new();
        for &frame in frames {
            let bitmap = artwork.paint(frame, Patch::of_whole(artwork.size(), 1))?;
            is_keyed |= bitmap.alpha.iter().flatten().any(|&alpha| alpha < HALF_OPAQUE);
            has_partial_alpha |= bitmap.alpha.iter().flatten().any(|alpha| (1..u8::MAX).contains(alpha));
            if matches!(bitmap.pixels, Pixels::True(_)) {
                let distinct = distinct_colors(&drawn_colors(&bitmap), usize::MAX).unwrap_or_default();
                most_in_a_frame = most_in_a_frame.max(distinct.len());
                all.extend(distinct.into_iter().map(Rgb::to_u32));
            }
        }
        let shared = (most_in_a_frame > Quantiser::room(is_keyed))
            .then(|| Quantiser::of(all.into_iter().map(Rgb::from_u32).collect(), is_keyed));
        Ok(Self { is_keyed, has_partial_alpha, shared })
    }

    fn index(&self, bitmap: Bitmap) -> (IndexedImage, Palette) {
        let size = bitmap.size;
        let is_drawn = |pixel| bitmap.alpha_at(pixel) >= HALF_OPAQUE;
        let drawn = self.is_keyed.then(|| Vec::from_iter((0..bitmap.area()).map(is_drawn)));
        match (bitmap.pixels, &self.shared) {
            (Pixels::True(colors), Some(shared)) => shared.index(size, &colors, drawn.as_deref()),
            (Pixels::True(colors), None) => quantise(size, &colors, drawn.as_deref()),
            (Pixels::Indexed { indices, colors }, _) => {
                let image = match drawn {
                    Some(drawn) => keyed(size, indices, drawn),
                    None => IndexedImage::new(size, indices, Transparency::Opaque),
                };
                (image, Palette::new(&colors))
            }
        }
    }
}

/// Those of the pixels that are at least half opaque.
pub fn drawn_colors(bitmap: &Bitmap) -> Vec<Rgb> {
    let drawn = (0..bitmap.area()).filter(|&pixel| bitmap.alpha_at(pixel) >= HALF_OPAQUE);
    drawn.map(|pixel| bitmap.pixels.color_at(pixel)).collect()
}

/// Its key is the file's own transparent index if that will do, or else any that is not drawn.
fn keyed(size: UVec2, mut indices: Vec<u8>, drawn: Vec<bool>) -> IndexedImage {
    let mut is_used = [false; 256];
    for (&index, &is_drawn) in indices.iter().zip(&drawn) {
        is_used[usize::from(index)] |= is_drawn;
    }
    let own_key = drawn.iter().position(|&is_drawn| !is_drawn).map(|pixel| indices[pixel]);
    let Some(key) = own_key.into_iter().chain(0..=u8::MAX).find(|&index| !is_used[usize::from(index)]) else {
        return IndexedImage::new(size, indices, Transparency::Mask(drawn));
    };
    for (index, _) in indices.iter_mut().zip(drawn).filter(|&(_, is_drawn)| !is_drawn) {
        *index = key;
    }
    IndexedImage::new(size, indices, Transparency::Key(key))
}
