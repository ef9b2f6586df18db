//! What the viewer shows: frames of one size, whether they come from a picture, a sheet or a map.

use std::time::Duration;

use glam::UVec2;

use super::sheet::{Sheet, SheetError};
use super::timeline::Timeline;
use crate::base::{BoxError, Rgb};
use crate::formats::cycle::Cycle;
use crate::formats::picture::{Document, Layer, Tag};
use crate::formats::tiled::MapCanvas;
use crate::formats::{Bitmap, FormatError, Patch};

pub enum Artwork {
    Picture(Picture),
    Map { canvas: MapCanvas, timeline: Timeline },
}

pub struct Picture {
    document: Document,
    /// The document's frame that was decoded last, and its number.
    decoded: Option<(usize, Bitmap)>,
    /// With the time that each of its frames shows for.
    sheet: Option<(Sheet, Duration)>,
}

impl Picture {
    fn frame(&mut self, number: usize) -> Result<&Bitmap, FormatError> {
        let decoded = match self.decoded.take() {
            Some(decoded) if decoded.0 == number => decoded,
            _ => (number, self.document.frame(number)?),
        };
        Ok(&self.decoded.insert(decoded).1)
    }
}

impl Artwork {
    pub fn of_document(document: Document) -> Self {
        Self::Picture(Picture { document, decoded: None, sheet: None })
    }

    pub fn of_map(canvas: MapCanvas) -> Result<Self, FormatError> {
        Ok(Self::Map { timeline: Timeline::of(&canvas.timings)?, canvas })
    }

    /// Of each frame.
    pub fn size(&self) -> UVec2 {
        match self {
            Self::Picture(Picture { sheet: Some((sheet, _)), .. }) => sheet.cell,
            Self::Picture(picture) => picture.document.size,
            Self::Map { canvas, .. } => canvas.size,
        }
    }

    pub fn frame_count(&self) -> usize {
        match self {
            Self::Picture(Picture { sheet: Some((sheet, _)), .. }) => sheet.frame_count as usize,
            Self::Picture(picture) => picture.document.frame_count(),
            Self::Map { timeline, .. } => timeline.durations.len(),
        }
    }

    pub fn duration_of(&self, frame: usize) -> Duration {
        match self {
            Self::Picture(Picture { sheet: Some((_, duration)), .. }) => *duration,
            Self::Picture(picture) => picture.document.durations[frame],
            Self::Map { timeline, .. } => timeline.durations[frame],
        }
    }

    pub fn tags(&self) -> &[Tag] {
        match self {
            Self::Picture(Picture { document, sheet: None, .. }) => &document.tags,
            _ => &[],
        }
    }

    /// The letter case counts only where two tags differ in nothing else.
    pub fn find_tag(&self, name: &str) -> Result<usize, BoxError> {
        let names = Vec::from_iter(self.tags().iter().map(|tag| tag.name.as_str()));
        let exact = names.iter().position(|&own| own == name);
        match exact.or_else(|| names.iter().position(|own| own.to_lowercase() == name.to_lowercase())) {
            Some(tag) => Ok(tag),
            None if names.is_empty() => Err("it has no tags".into()),
            None => Err(format!("it has no tag `{name}`, only {}", names.join(", ")).into()),
        }
    }

    /// The frames in the order that they play: those of a tag, or all.
    pub fn sequence(&self, tag: Option<usize>) -> Vec<usize> {
        tag.map_or_else(|| (0..self.frame_count()).collect(), |tag| self.tags()[tag].sequence())
    }

    pub fn cycles(&self) -> &[Cycle] {
        match self {
            Self::Picture(picture) => &picture.document.cycles,
            Self::Map { .. } => &[],
        }
    }

    /// From the bottom up.
    pub fn layers(&self) -> &[Layer] {
        match self {
            Self::Picture(picture) => &picture.document.layers,
            Self::Map { canvas, .. } => &canvas.layers,
        }
    }

    pub fn show_layer(&mut self, layer: usize, is_visible: bool) {
        match self {
            Self::Picture(picture) => {
                picture.document.layers[layer].is_visible = is_visible;
                picture.decoded = None;
            }
            Self::Map { canvas, .. } => canvas.layers[layer].is_visible = is_visible,
        }
    }

    /// The colour that the file wants behind it.
    pub fn background(&self) -> Option<Rgb> {
        if let Self::Map { canvas, .. } = self { canvas.background } else { None }
    }

    /// What the file has that is not shown as it is.
    pub fn remarks(&self) -> Vec<String> {
        match self {
            Self::Picture(Picture { document, sheet, .. }) => {
                let aspect = document
                    .pixel_aspect
                    .filter(|aspect| aspect.max_element() * 2 >= aspect.min_element() * 3);
                let aspect =
                    aspect.map(|UVec2 { x, y }| format!("its pixels are {x}:{y}, and are shown square"));
                let sheet = sheet.and_then(|(sheet, _)| sheet.remark());
                document.remarks.iter().cloned().chain(aspect).chain(sheet).collect()
            }
            Self::Map { canvas, timeline } => {
                canvas.remarks.iter().cloned().chain(timeline.remark()).collect()
            }
        }
    }

    pub fn remark(&mut self, remark: String) {
        match self {
            Self::Picture(picture) => picture.document.remarks.push(remark),
            Self::Map { canvas, .. } => canvas.remarks.push(remark),
        }
    }

    /// A part of a frame, which the patch must lie within.
    pub fn paint(&mut self, frame: usize, patch: Patch) -> Result<Bitmap, FormatError> {
        Ok(match self {
            Self::Picture(picture) => match picture.sheet {
                Some((sheet, _)) => sheet.patch_in(frame as u32, patch).cut_from(picture.frame(0)?),
                None => patch.cut_from(picture.frame(frame)?),
            },
            Self::Map { canvas, timeline } => canvas.paint(patch, &Vec::from_iter(timeline.steps_in(frame))),
        })
    }

    /// It is the same for two frames only if the patch is.
    pub fn state_of(&self, frame: usize, patch: Patch) -> impl Iterator<Item = usize> {
        let (own, steps) = match self {
            Self::Picture(_) => (Some(frame), None),
            Self::Map { canvas, timeline } => {
                (None, Some(canvas.timings_in(patch).map(move |timing| timeline.step_in(frame, timing))))
            }
        };
        own.into_iter().chain(steps.into_iter().flatten())
    }
}

/// Sprite sheets.
impl Artwork {
    /// The size of the whole picture, if it is one that can be cut into frames.
    pub fn sheet_size(&self) -> Option<UVec2> {
        match self {
            Self::Picture(Picture { document, .. }) if document.frame_count() == 1 => Some(document.size),
            _ => None,
        }
    }

    /// Cuts it into frames of a size, or with `None` shows it whole. If that fails, it is as it was.
    pub fn cut(&mut self, cell: Option<UVec2>, frame_time: Duration) -> Result<(), BoxError> {
        match (self, cell) {
            (Self::Picture(picture), None) => picture.sheet = None,
            (Self::Picture(picture), Some(cell)) if picture.document.frame_count() == 1 => {
                picture.sheet = Some((Sheet::of(picture.frame(0)?, cell)?, frame_time));
            }
            (_, Some(_)) => return Err(SheetError::NotAStill.into()),
            (_, None) => {}
        }
        Ok(())
    }
}
