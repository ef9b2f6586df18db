//! Puts a frame together from its cels.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2};

use super::cel::{Cel, ColorMode, Tileset};
use super::{Frame, Sprite};
use crate::base::Rgb;
use crate::formats::bitmap::area;
use crate::formats::picture::blend::scale;
use crate::formats::picture::canvas::{Canvas, Paint};
use crate::formats::picture::document::{FrameDecoder, Layer};
use crate::formats::{Bitmap, Pixels, Result};

/// One thing that is painted: a layer's cel, or with none an isolated group.
struct Stroke<'a> {
    layer: usize,
    cel: Option<&'a Cel>,
}

/// The strokes of each isolated group, and under `None` those of the frame itself, from the bottom up.
type Plan<'a> = BTreeMap<Option<usize>, Vec<Stroke<'a>>>;

impl FrameDecoder for Sprite {
    fn decode(&mut self, index: usize, layers: &[Layer]) -> Result<Bitmap> {
        let frame = &self.frames[index];
        let is_visible = |layer: usize| {
            let listed = self.layers[layer].listed_at.and_then(|place| layers.get(place));
            listed.is_some_and(|listed| listed.is_visible)
        };
        let cels = Vec::from_iter(frame.cels.iter().filter(|cel| self.lineage(cel.layer).all(is_visible)));
        let has_background = cels.iter().any(|cel| self.layers[cel.layer].is_background);
        Ok(self.compose(None, &self.plan(cels), frame)?.finish(!has_background))
    }
}

impl Sprite {
    /// At most, whichever layers are visible.
    pub(super) fn pixels_to_compose(&self, frame: &Frame) -> u64 {
        let canvases = self.plan(&frame.cels).len().max(1) as u64;
        let of_cels = frame.cels.iter().map(|cel| area(self.size_in_pixels(cel)));
        of_cels.fold(canvases * area(self.size), u64::saturating_add)
    }

    /// A layer, and then the groups that it is in, from the innermost.
    fn lineage(&self, layer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(layer), |&layer| self.layers[layer].parent)
    }

    fn plan<'a>(&self, cels: impl IntoIterator<Item = &'a Cel>) -> Plan<'a> {
        let mut plan = Plan::new();
        for cel in cels {
            let mut stroke = Stroke { layer: cel.layer, cel: Some(cel) };
            loop {
                let group = self.lineage(stroke.layer).skip(1).find(|&group| self.layers[group].is_isolated);
                let strokes = plan.entry(group).or_default();
                strokes.push(stroke);
                // A group's first stroke adds the group to whatever it is in.
                let Some(layer) = group.filter(|_| strokes.len() == 1) else { break };
                stroke = Stroke { layer, cel: None };
            }
        }
        for strokes in plan.values_mut() {
            strokes.sort_by_key(|stroke| {
                let z_index = i64::from(stroke.cel.map_or(0, |cel| cel.z_index));
                (stroke.layer as i64 + z_index, z_index)
            });
        }
        plan
    }

    fn compose(&self, group: Option<usize>, plan: &Plan, frame: &Frame) -> Result<Canvas> {
        let mut canvas = Canvas::with_table(self.size, frame.colors(), self.transparent_index);
        for stroke in plan.get(&group).into_iter().flatten() {
            let paint = self.layers[stroke.layer].paint;
            if let Some(cel) = stroke.cel {
                let paint = Paint { opacity: scale(paint.opacity, cel.opacity), ..paint };
                canvas.draw(&self.picture_of(cel, frame)?, cel.corner, paint);
            } else {
                canvas.draw(&self.compose(Some(stroke.layer), plan, frame)?.finish(true), IVec2::ZERO, paint);
            }
        }
        Ok(canvas)
    }

    fn tileset_of(&self, cel: &Cel) -> Option<&Tileset> {
        let id = self.layers[cel.layer].tileset_id?;
        self.tilesets.iter().find(|tileset| tileset.id == id)
    }

    /// A tile map whose tiles are in another file has none.
    fn size_in_pixels(&self, cel: &Cel) -> UVec2 {
        match cel.tile_format {
            Some(_) => cel.size * self.tileset_of(cel).map_or(UVec2::ZERO, |tileset| tileset.tile_size),
            None => cel.size,
        }
    }

    fn picture_of(&self, cel: &Cel, frame: &Frame) -> Result<Bitmap> {
        let size = self.size_in_pixels(cel);
        let pixel_bytes = self.mode.bytes_per_pixel();
        let stored = match cel.tile_format.zip(self.tileset_of(cel)) {
            Some((format, tileset)) => {
                let clear = if self.mode == ColorMode::Indexed { self.transparent_index } else { 0 };
                tileset.lay_out(cel, format, &vec![clear; pixel_bytes])?
            }
            None => cel.data.unpack(area(size) as usize * pixel_bytes)?,
        };

        let (pixels, alpha) = if self.mode == ColorMode::Indexed {
            let opacities = self.opacities(cel, frame);
            let alpha = stored.iter().map(|&index| opacities[usize::from(index)]).collect();
            (Pixels::Indexed { indices: stored, colors: frame.colors() }, alpha)
        } else {
            let samples = stored.chunks_exact(pixel_bytes);
            let colors = samples.clone().map(|pixel| match *pixel {
                [red, green, blue, _] => Rgb(red, green, blue),
                _ => Rgb(pixel[0], pixel[0], pixel[0]),
            });
            (Pixels::True(colors.collect()), samples.map(|pixel| pixel[pixel_bytes - 1]).collect())
        };
        Ok(Bitmap { size, bits_per_pixel: 8 * pixel_bytes as u16, pixels, alpha: Some(alpha) })
    }

    /// Of each index. The background layer shows the transparent index in its colour.
    fn opacities(&self, cel: &Cel, frame: &Frame) -> [u8; 256] {
        let mut opacities = [u8::MAX; 256];
        if !self.layers[cel.layer].is_background {
            for (opacity, &(_, stated)) in opacities.iter_mut().zip(frame.palette.iter()) {
                *opacity = stated;
            }
            opacities[usize::from(self.transparent_index)] = 0;
        }
        opacities
    }
}

impl Frame {
    fn colors(&self) -> Vec<Rgb> {
        self.palette.iter().map(|&(color, _)| color).collect()
    }
}
