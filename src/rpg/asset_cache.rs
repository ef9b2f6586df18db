//! The pictures, sounds and song that have been loaded.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::content::{Effect, Id, Pic};
use super::source::{AnchoredImage, RpgSource};
use super::world::GameData;
use crate::base::{IndexedImage, Pcm, Song, Transparency};
use crate::draw::{Atlas, Emitter, ImageGroup, ImageId};

/// 128 MiB.
const MAX_CACHED_SAMPLES: usize = 64 << 20;

/// Shapes of a cell's size that the engine draws for any game.
const SHAPES: Id = Id::of("\0shapes");
pub const DIAMOND: Pic = Pic { sheet: SHAPES, frame: 0 };
pub const OUTLINE: Pic = Pic { sheet: SHAPES, frame: 1 };
pub const SHADOW: Pic = Pic { sheet: SHAPES, frame: 2 };
/// The one palette index that they use.
pub const SHAPE_INDEX: u8 = 1;

/// A frame of a sheet, in the atlas.
#[derive(Clone, Copy)]
pub struct SheetFrame {
    pub image: ImageId,
    pub size: IVec2,
    /// The point that it is placed by, from its top left corner.
    pub anchor: IVec2,
}

/// A file that is missing or broken is remembered as empty, so that it is told of only once.
pub struct AssetCache {
    group: ImageGroup,
    sheets: BTreeMap<Id, Vec<SheetFrame>>,
    sounds: BTreeMap<Id, Option<Arc<Pcm>>>,
    song_id: Option<Id>,
    song: Option<Arc<Song>>,
}

impl AssetCache {
    pub fn new(content: &GameData, atlas: &mut Atlas) -> Self {
        let mut cache = Self {
            group: atlas.group(),
            sheets: BTreeMap::new(),
            sounds: BTreeMap::new(),
            song_id: None,
            song: None,
        };
        cache.add_sheet(SHAPES, &shapes(content.style.iso.half), atlas);
        cache
    }

    pub fn free(self, atlas: &mut Atlas) {
        atlas.free(self.group);
    }

    /// Does nothing if the sheet has been loaded.
    pub fn load_sheet(&mut self, sheet: Id, source: &dyn RpgSource, atlas: &mut Atlas) {
        if !self.sheets.contains_key(&sheet) {
            let images = source.sheet(sheet).and_then(ok_or_warn).unwrap_or_default();
            self.add_sheet(sheet, &images, atlas);
        }
    }

    fn add_sheet(&mut self, sheet: Id, images: &[AnchoredImage], atlas: &mut Atlas) {
        let mut frames = Vec::with_capacity(images.len());
        for (image, anchor) in images {
            let id = ok_or_warn(atlas.add(&self.group, image)).unwrap_or_default();
            frames.push(SheetFrame { image: id, size: image.size().as_ivec2(), anchor: *anchor });
        }
        self.sheets.insert(sheet, frames);
    }

    /// `None` if its sheet is not loaded, or the frame is missing or empty.
    #[inline]
    pub fn frame(&self, pic: Pic) -> Option<SheetFrame> {
        self.sheets.get(&pic.sheet)?.get(pic.frame as usize).copied().filter(|frame| frame.size.x > 0)
    }

    /// An effect's emitter, with the frames of any picture that it names. `None` if there are none.
    pub fn with_picture(&self, effect: &Effect, emitter: Emitter) -> Option<Emitter> {
        let Some(sheet) = effect.sheet() else { return Some(emitter) };
        let images = Vec::from_iter(self.sheets.get(&sheet)?.iter().map(|frame| frame.image));
        (!images.is_empty()).then(|| emitter.frames(&images))
    }

    pub fn sound(&mut self, id: Id, source: &dyn RpgSource) -> Option<Arc<Pcm>> {
        if let Some(cached) = self.sounds.get(&id) {
            return cached.clone();
        }
        // A sound that is forgotten is read again when it is next heard.
        let cached_samples: usize = self.sounds.values().flatten().map(|sound| sound.samples.len()).sum();
        if cached_samples > MAX_CACHED_SAMPLES {
            self.sounds.retain(|_, sound| sound.is_none());
        }
        let sound = source.sound(id).and_then(ok_or_warn).map(Arc::new);
        self.sounds.insert(id, sound.clone());
        sound
    }

    /// Only one song is kept.
    pub fn load_song(&mut self, wanted: Option<Id>, source: &dyn RpgSource) {
        if wanted != self.song_id {
            self.song_id = wanted;
            self.song = wanted.and_then(|id| source.song(id)).and_then(ok_or_warn).map(Arc::new);
        }
    }

    pub fn song(&self) -> Option<&Arc<Song>> {
        self.song.as_ref()
    }
}

fn ok_or_warn<T>(loaded: Result<T, impl Display>) -> Option<T> {
    loaded.inspect_err(|error| log::warn!("{error}")).ok()
}

/// `half` is half of a cell's diamond.
fn shapes(half: IVec2) -> [AnchoredImage; 3] {
    let diamond = shape(half, |percent| percent.x + percent.y < 92);
    let outline = shape(half, |percent| (82..100).contains(&(percent.x + percent.y)));
    let shadow = shape(half, |percent| percent.length_squared() < 45 * 45);
    [diamond, outline, shadow]
}

/// `is_drawn` is told how far a pixel's centre is from the cell's, in percent of the way to each edge.
fn shape(half: IVec2, is_drawn: fn(IVec2) -> bool) -> AnchoredImage {
    let size = 2 * half;
    let image = IndexedImage::from_fn(size.as_uvec2(), Transparency::Key(0), |x, y| {
        let half_pixels = (2 * ivec2(x as i32, y as i32) + 1 - size).abs();
        if is_drawn(half_pixels * 100 / size) { SHAPE_INDEX } else { 0 }
    });
    (image, ivec2(half.x, size.y - 1))
}
