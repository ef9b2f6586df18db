//! The pictures and sounds that have been loaded.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::content::{Id, Pic};
use super::source::{Cutout, Source};
use super::world::GameData;
use crate::base::BoxError;
use crate::base::{IndexedImage, Pcm, Song, Transparency};
use crate::draw::{Atlas, ImageGroup, ImageId};

/// 128 MiB.
const MAX_CACHED_SAMPLES: usize = 64 << 20;

/// Shapes that the engine draws for any game, in index 1.
const SHAPES: Id = Id::of("\0shapes");
pub const DIAMOND: Pic = Pic { sheet: SHAPES, frame: 0 };
pub const OUTLINE: Pic = Pic { sheet: SHAPES, frame: 1 };
pub const SHADOW: Pic = Pic { sheet: SHAPES, frame: 2 };

#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub image: ImageId,
    pub size: IVec2,
    pub anchor: IVec2,
}

pub struct Gallery {
    group: ImageGroup,
    sheets: BTreeMap<Id, Vec<Frame>>,
    sounds: BTreeMap<Id, Option<Arc<Pcm>>>,
    song: Option<(Id, Option<Arc<Song>>)>,
}

/// A file that is broken is told of once, and then done without.
fn usable<T>(loaded: Option<Result<T, BoxError>>) -> Option<T> {
    loaded?.inspect_err(|error| log::warn!("{error}")).ok()
}

fn shapes(half: IVec2) -> Vec<Cutout> {
    let shape = |is_drawn: &dyn Fn(IVec2) -> bool| {
        let from_centre =
            |x: u32, y: u32| (2 * ivec2(x as i32, y as i32) + 1 - 2 * half).abs() * 100 / (2 * half);
        let image = IndexedImage::from_fn(2 * half.as_uvec2(), Transparency::Key(0), |x, y| {
            is_drawn(from_centre(x, y)).into()
        });
        (image, ivec2(half.x, 2 * half.y - 1))
    };
    vec![
        shape(&|at| at.x + at.y < 92),
        shape(&|at| (82..100).contains(&(at.x + at.y))),
        shape(&|at| at.length_squared() < 45 * 45),
    ]
}

impl Gallery {
    pub fn new(content: &GameData, atlas: &mut Atlas) -> Self {
        let mut gallery =
            Self { group: atlas.group(), sheets: BTreeMap::new(), sounds: BTreeMap::new(), song: None };
        gallery.hang(SHAPES, &shapes(content.style.iso.half), atlas);
        gallery
    }

    pub fn free(self, atlas: &mut Atlas) {
        atlas.free(self.group);
    }

    fn hang(&mut self, sheet: Id, cutouts: &[Cutout], atlas: &mut Atlas) {
        let frame = |(image, anchor): &Cutout| {
            let id = usable(Some(atlas.add(&self.group, image).map_err(Into::into))).unwrap_or_default();
            Frame { image: id, size: image.size().as_ivec2(), anchor: *anchor }
        };
        let frames = cutouts.iter().map(frame).collect();
        self.sheets.insert(sheet, frames);
    }

    pub fn load(&mut self, sheet: Id, source: &dyn Source, atlas: &mut Atlas) {
        if !self.sheets.contains_key(&sheet) {
            self.hang(sheet, &usable(source.sheet(sheet)).unwrap_or_default(), atlas);
        }
    }

    #[inline]
    pub fn frame(&self, pic: Pic) -> Option<Frame> {
        self.sheets.get(&pic.sheet)?.get(pic.frame as usize).copied().filter(|frame| frame.size.x > 0)
    }

    pub fn sound(&mut self, id: Id, source: &dyn Source) -> Option<Arc<Pcm>> {
        // A sound that is forgotten is read again when it is next heard.
        let held: usize = self.sounds.values().flatten().map(|sound| sound.samples.len()).sum();
        if held > MAX_CACHED_SAMPLES && !self.sounds.contains_key(&id) {
            self.sounds.retain(|_, sound| sound.is_none());
        }
        self.sounds.entry(id).or_insert_with(|| usable(source.sound(id)).map(Arc::new)).clone()
    }

    pub fn choose_song(&mut self, wanted: Option<Id>, source: &dyn Source) {
        if wanted != self.song.as_ref().map(|song| song.0) {
            self.song = wanted.map(|id| (id, usable(source.song(id)).map(Arc::new)));
        }
    }

    pub fn song(&self) -> Option<&Arc<Song>> {
        self.song.as_ref()?.1.as_ref()
    }
}
