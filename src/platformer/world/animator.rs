//! Plays an ANI program over an object's image set. Combat is timed by its events.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Context, Object};
use crate::formats::ani::{Motion, Record, Repeat, Step};
use crate::platformer::content::{ImageSet, Key};
use crate::platformer::units::{Fine, Millis, count_down};

const NO_EVENT: i16 = 0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Animator {
    key: Key,
    /// The record that comes next.
    next: u32,
    /// Ticks until it does.
    wait: u32,
    progress: AnimationProgress,
    /// That of the frame on show.
    event: i16,
    event_is_new: bool,
    /// Scales every frame's time.
    pub frame_percent: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum AnimationProgress {
    Playing,
    OnLastFrame,
    Finished,
}

impl Default for Animator {
    fn default() -> Self {
        Self { progress: AnimationProgress::Finished, ..Self::new(Key::default()) }
    }
}

impl Animator {
    pub fn new(key: Key) -> Self {
        Self {
            key,
            next: 0,
            wait: 0,
            progress: AnimationProgress::Playing,
            event: NO_EVENT,
            event_is_new: false,
            frame_percent: 100,
        }
    }

    pub fn key(&self) -> Key {
        self.key
    }

    /// A missing animation finishes at once, so nothing waits on one for ever.
    pub fn finished(&self) -> bool {
        self.progress == AnimationProgress::Finished
    }

    /// Whether the frame on show carries this event.
    pub fn at(&self, event: i16) -> bool {
        self.event == event
    }

    /// Whether a frame with this event has just come up.
    pub fn reached(&self, event: i16) -> bool {
        self.event_is_new && self.at(event)
    }

    /// Takes a record's event and time, and finds the record that follows it.
    fn begin(&mut self, record: &Record, sequel: Sequel, record_count: usize) {
        self.event = record.event;
        self.event_is_new = true;
        self.wait = Millis(i32::from(record.millis) * i32::from(self.frame_percent) / 100).ticks();
        match sequel {
            Sequel::Same => {}
            Sequel::Next => self.next += 1,
            Sequel::Record(number) => self.next = number,
            Sequel::Stop => self.progress = AnimationProgress::OnLastFrame,
        }
        self.next %= record_count as u32;
    }
}

impl Object {
    /// Advances the animation by one tick, and by at most one record.
    pub fn animate(&mut self, cx: &mut Context) {
        let animator = &mut self.animator;
        animator.event_is_new = false;
        if animator.finished() || !count_down(&mut animator.wait) {
            return;
        }
        let records = cx.level.assets.animation(animator.key).unwrap_or_default();
        let record = match records.get(animator.next as usize) {
            Some(record) if animator.progress == AnimationProgress::Playing => record,
            _ => {
                animator.progress = AnimationProgress::Finished;
                animator.event = NO_EVENT;
                return;
            }
        };

        let images = cx.level.assets.images(self.sprite.images);
        if let Some(images) = images {
            self.sprite.frame = next_frame(record, images, self.sprite.frame);
        }
        animator.begin(record, sequel(record, images, self.sprite.frame), records.len());
        self.apply_motion(record);
        if let Some(names) = &record.cue {
            self.play_one_of(names, cx);
        }
    }

    fn apply_motion(&mut self, record: &Record) {
        let delta = IVec2::from(record.delta.map(i32::from));
        self.sprite.offset = IVec2::ZERO;
        match record.motion {
            Motion::SHIFT => self.sprite.offset = delta,
            Motion::MOVE => self.position += Fine::from_px(self.oriented(delta)),
            Motion::PLACE => self.place(delta),
            _ => {}
        }
    }

    /// The sounds' names are separated by spaces.
    fn play_one_of(&self, names: &str, cx: &mut Context) {
        let choice = cx.cosmetic_random(self.id) as usize % names.split(' ').count();
        let name = names.split(' ').nth(choice).unwrap_or_default();
        cx.sound_at(Key::of(name), self.px());
    }
}

/// Which record comes after one.
enum Sequel {
    Same,
    Next,
    Record(u32),
    Stop,
}

fn next_frame(record: &Record, images: &ImageSet, frame: i32) -> i32 {
    let param = i32::from(record.param);
    let existing = |number: i32| images.get(number).map(|frame| frame.number);
    match record.step {
        Step::NEXT => existing(frame.saturating_add(1)).unwrap_or(images.first()),
        Step::PREVIOUS => existing(frame - 1).unwrap_or(images.last()),
        Step::TO_PARAM => existing(param).unwrap_or(frame),
        Step::FIRST => images.first(),
        Step::LAST => images.last(),
        Step::FORWARD_BY_PARAM => existing(frame.saturating_add(param)).unwrap_or(images.last()),
        Step::BACK_BY_PARAM => existing(frame.saturating_sub(param)).unwrap_or(images.first()),
        _ => frame,
    }
}

/// An object with no pictures waits for no frame.
fn sequel(record: &Record, images: Option<&ImageSet>, frame: i32) -> Sequel {
    let is_done = match (record.repeat, images) {
        (Repeat::RESUME, _) => return Sequel::Record(1),
        (Repeat::RESTART, _) => return Sequel::Record(0),
        (Repeat::STOP, _) => return Sequel::Stop,
        (Repeat::UNTIL_PARAM, Some(_)) => frame == i32::from(record.param),
        (Repeat::UNTIL_FIRST, Some(images)) => frame == images.first(),
        (Repeat::UNTIL_LAST, Some(images)) => frame == images.last(),
        (Repeat::UNTIL_SECOND, Some(images)) => frame - 1 == images.first(),
        (Repeat::UNTIL_PENULTIMATE, Some(images)) => frame == images.last() - 1,
        _ => true,
    };
    if is_done { Sequel::Next } else { Sequel::Same }
}
