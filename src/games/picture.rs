//! Turns an artist's picture into the game's indices, and cuts sheets into frames.

use std::collections::HashMap;

use glam::{IVec2, UVec2, uvec2};

use crate::base::{IndexedImage, Matcher, Palette, Rgb, Transparency};
use crate::formats::map::{Cycle, Grid};
use crate::formats::{Bitmap, FormatError, Pixels, bmp, pcx, png};

pub fn parse(bytes: &[u8]) -> Result<Bitmap, FormatError> {
    match bytes {
        [b'B', b'M', ..] => bmp::parse(bytes),
        _ if pcx::has_signature(bytes) => pcx::parse(bytes),
        _ => png::parse(bytes),
    }
}

/// Matches colours to a palette, in which index 0 is transparent.
pub struct Indexer {
    palette: Palette,
    /// Leaves out the indices that cycle, which would make a still colour flicker.
    matcher: Matcher<u8>,
    known: HashMap<Rgb, u8>,
}

impl Indexer {
    pub fn new(palette: &Palette, cycles: &[Cycle]) -> Self {
        let is_still = |index: &u8| !cycles.iter().any(|cycle| cycle.indices().contains(index));
        let (still, cycling): (Vec<u8>, _) = (1..=255).partition(is_still);
        // A colour that is exactly in the palette keeps its index: a still one if it can, and the lowest.
        let known = still.iter().chain(&cycling).rev().map(|&index| (palette[index], index)).collect();
        Self {
            palette: palette.clone(),
            matcher: Matcher::new(still.iter().map(|&index| (palette[index], index))),
            known,
        }
    }

    /// Also returns a remark if colours were lost.
    ///
    /// An indexed picture keeps its indices, so that it follows whichever palette is in use. Only a PNG
    /// whose table has been cut down and reordered, as optimisers do, is matched like true colour.
    pub fn index(&mut self, bitmap: Bitmap, is_png: bool) -> (IndexedImage, Option<String>) {
        let is_drawn = |at: usize| bitmap.drawn.as_ref().is_none_or(|drawn| drawn[at]);
        let mut lost = std::collections::HashSet::new();
        let colors = match bitmap.pixels {
            Pixels::Indexed { indices, colors }
                if is_png
                    && colors.len() < 256
                    && colors.get(1..) != self.palette.colors().get(1..colors.len()) =>
            {
                indices
                    .iter()
                    .map(|&index| colors.get(usize::from(index)).copied().unwrap_or_default())
                    .collect()
            }
            Pixels::Indexed { mut indices, .. } => {
                indices.iter_mut().enumerate().for_each(|(at, index)| *index *= u8::from(is_drawn(at)));
                return (IndexedImage::new(bitmap.size, indices, Transparency::Key(0)), None);
            }
            Pixels::True(colors) => colors,
        };
        let index_of = |(at, &color): (usize, &Rgb)| {
            if !is_drawn(at) {
                return 0;
            }
            let index = *self.known.entry(color).or_insert_with(|| self.matcher.nearest(color).unwrap_or(1));
            lost.extend((self.palette[index] != color).then_some(color));
            index
        };
        let image = IndexedImage::new(
            bitmap.size,
            colors.iter().enumerate().map(index_of).collect(),
            Transparency::Key(0),
        );
        (
            image,
            (!lost.is_empty()).then(|| {
                format!(
                    "{} of its colours are not in the palette, and became the nearest that are",
                    lost.len()
                )
            }),
        )
    }
}

/// One cell of a sheet, without its transparent border.
pub struct Cut {
    pub image: IndexedImage,
    pub inset: IVec2,
}

/// In reading order. An empty cell is `None`.
pub fn cut(sheet: &IndexedImage, Grid { cell, margin, spacing }: Grid) -> impl Iterator<Item = Option<Cut>> {
    let step = cell.saturating_add(UVec2::splat(spacing)).max(UVec2::ONE);
    let count =
        sheet.size().saturating_sub(UVec2::splat(margin)).saturating_add(UVec2::splat(spacing)) / step;
    (0..count.x * count.y).map(move |number| {
        let corner = margin + uvec2(number % count.x, number / count.x) * step;
        let row = |y: u32| {
            &sheet.indices()[((corner.y + y) * sheet.size().x + corner.x) as usize..][..cell.x as usize]
        };
        let spans = (0..cell.y).filter_map(|y| {
            let (first, last) =
                (row(y).iter().position(|&index| index != 0)?, row(y).iter().rposition(|&index| index != 0)?);
            Some((uvec2(first as u32, y), uvec2(last as u32, y)))
        });
        let (min, max) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let indices =
            (min.y..=max.y).flat_map(|y| &row(y)[min.x as usize..=max.x as usize]).copied().collect();
        Some(Cut {
            image: IndexedImage::new(max - min + 1, indices, Transparency::Key(0)),
            inset: min.as_ivec2(),
        })
    })
}
