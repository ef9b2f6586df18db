//! A level's pictures, animations and sounds, by key. One key can name one of each.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::IVec2;

use super::{Key, KeyMap};
use crate::base::{Pcm, Rect};
use crate::draw::{Emitter, ImageId};
use crate::formats::ani::Record;

#[derive(Clone, Copy, Debug)]
pub struct SpriteFrame {
    pub number: i32,
    pub image: ImageId,
    pub size: IVec2,
    /// From the object's position to the picture's centre.
    pub offset: IVec2,
    /// Where it is drawn as a tile: from the point that the tile is placed by to its top left.
    pub inset: IVec2,
}

impl SpriteFrame {
    /// The picture's box around the object's position.
    pub fn bounds(&self) -> Rect {
        let corner = self.offset - (self.size >> 1);
        Rect::spanning(corner, corner + self.size - 1)
    }
}

/// At least one frame, in order of their numbers, which have gaps.
#[derive(Clone, Debug)]
pub struct ImageSet(Vec<SpriteFrame>);

impl ImageSet {
    pub fn get(&self, number: i32) -> Option<&SpriteFrame> {
        self.0.binary_search_by_key(&number, |frame| frame.number).ok().map(|at| &self.0[at])
    }

    pub fn has_any(&self, numbers: &RangeInclusive<i32>) -> bool {
        self.0.iter().any(|frame| numbers.contains(&frame.number))
    }

    pub fn first(&self) -> i32 {
        self.0[0].number
    }

    pub fn last(&self) -> i32 {
        self.0[self.0.len() - 1].number
    }

    pub fn middle(&self) -> i32 {
        self.0[(self.0.len() - 1) / 2].number
    }

    /// The frame that many steps from the first, going round.
    pub fn cycled(&self, steps: u32) -> &SpriteFrame {
        &self.0[steps as usize % self.0.len()]
    }
}

/// Looking up a key that names nothing is common and harmless.
#[derive(Default)]
pub struct LevelAssets {
    images: KeyMap<ImageSet>,
    animations: KeyMap<Vec<Record>>,
    sounds: KeyMap<Arc<Pcm>>,
}

impl LevelAssets {
    /// Replaces any frame of the same number.
    pub fn add_frame(&mut self, set: Key, frame: SpriteFrame) {
        let frames = &mut self.images.entry(set).or_insert(ImageSet(Vec::new())).0;
        match frames.binary_search_by_key(&frame.number, |other| other.number) {
            Ok(at) => frames[at] = frame,
            Err(at) => frames.insert(at, frame),
        }
    }

    pub fn add_animation(&mut self, key: Key, records: Vec<Record>) {
        self.animations.insert(key, records);
    }

    pub fn add_sound(&mut self, key: Key, sound: Pcm) {
        self.sounds.insert(key, Arc::new(sound));
    }

    /// Makes a game's own assets answer to the roles that the rules ask for them by.
    pub fn add_aliases(&mut self, by_role: &BTreeMap<String, Key>) {
        for (role, &target) in by_role {
            self.alias(Key::of(role), target);
        }
    }

    /// Makes whatever `target` names answer to `key` too, unless `key` already names one of that kind.
    pub fn alias(&mut self, key: Key, target: Key) {
        fn copy<T: Clone>(table: &mut KeyMap<T>, key: Key, target: Key) {
            if let Some(value) = table.get(&target).cloned() {
                table.entry(key).or_insert(value);
            }
        }
        copy(&mut self.images, key, target);
        copy(&mut self.animations, key, target);
        copy(&mut self.sounds, key, target);
    }

    pub fn images(&self, set: Key) -> Option<&ImageSet> {
        self.images.get(&set)
    }

    pub fn frame(&self, set: Key, number: i32) -> Option<&SpriteFrame> {
        self.images(set)?.get(number)
    }

    /// The emitter with the frames of the image set that it names, if it names one that there is.
    /// It takes as many of them as it can hold, spread evenly.
    pub fn with_picture(&self, emitter: &Emitter) -> Emitter {
        let Some(ImageSet(frames)) = emitter.picture_name().and_then(|name| self.images(Key::of(name)))
        else {
            return *emitter;
        };
        let count = frames.len().min(Emitter::MAX_FRAMES);
        let images: [ImageId; Emitter::MAX_FRAMES] =
            std::array::from_fn(|at| frames[at % count * frames.len() / count].image);
        emitter.frames(&images[..count])
    }

    pub fn animation(&self, key: Key) -> Option<&[Record]> {
        self.animations.get(&key).map(Vec::as_slice)
    }

    pub fn sound(&self, key: Key) -> Option<&Arc<Pcm>> {
        self.sounds.get(&key)
    }

    pub fn sound_ticks(&self, key: Key) -> u32 {
        self.sound(key).map_or(0, |sound| sound.ticks())
    }
}
