//! Plays an ANI program over an object's image set. Combat is timed by its events.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Context, Object};
use crate::formats::ani::Record;
use crate::platformer::content::{ImageSet, Key};
use crate::platformer::units::{Fine, Millis, count_down};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Animator {
    key: Key,
    next: u32,
    wait: u32,
    progress: Progress,
    event: i16,
    event_is_new: bool,
    /// Scales every frame's time.
    pub frame_percent: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Progress {
    Playing,
    OnLastFrame,
    Finished,
}

impl Default for Animator {
    fn default() -> Self {
        Self { progress: Progress::Finished, ..Self::new(Key::default()) }
    }
}

impl Animator {
    pub fn new(key: Key) -> Self {
        Self {
            key,
            next: 0,
            wait: 0,
            progress: Progress::Playing,
            event: 0,
            event_is_new: false,
            frame_percent: 100,
        }
    }

    pub fn key(&self) -> Key {
        self.key
    }

    /// A missing animation finishes at once, so nothing waits on one for ever.
    pub fn finished(&self) -> bool {
        self.progress == Progress::Finished
    }

    /// Whether the frame on show carries this event.
    pub fn at(&self, event: i16) -> bool {
        self.event == event
    }

    /// Whether a frame with this event has just come up.
    pub fn reached(&self, event: i16) -> bool {
        self.event_is_new && self.at(event)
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
        let assets = &cx.level.assets;
        let records = assets.animation(animator.key).unwrap_or_default();
        let Some(record) =
            records.get(animator.next as usize).filter(|_| animator.progress == Progress::Playing)
        else {
            (animator.progress, animator.event) = (Progress::Finished, 0);
            return;
        };

        let images = assets.images(self.sprite.images);
        if let Some(images) = images {
            self.sprite.frame = stepped(record, images, self.sprite.frame);
        }
        (animator.event, animator.event_is_new) = (record.event, true);
        animator.wait = Millis(i32::from(record.millis) * i32::from(animator.frame_percent) / 100).ticks();
        match record.repeat {
            7 => animator.next = 1,
            8 => animator.next = 0,
            9 => animator.progress = Progress::OnLastFrame,
            _ => {
                animator.next +=
                    u32::from(images.is_none_or(|images| moves_on(record, images, self.sprite.frame)))
            }
        }
        animator.next %= records.len() as u32;

        let delta = IVec2::from(record.delta.map(i32::from));
        self.sprite.offset = if record.motion == 1 { delta } else { IVec2::ZERO };
        match record.motion {
            2 => self.position += Fine::from_px(self.oriented(delta)),
            3 => self.place(delta),
            _ => {}
        }
        if let Some(names) = &record.cue {
            let choice = cx.flourish(self.id) as usize % names.split(' ').count();
            cx.sound_at(Key::of(names.split(' ').nth(choice).unwrap_or_default()), self.px());
        }
    }
}

fn stepped(record: &Record, images: &ImageSet, frame: i32) -> i32 {
    let param = i32::from(record.param);
    let (wanted, otherwise) = match record.step {
        1 => (frame.saturating_add(1), images.first()),
        2 => (frame - 1, images.last()),
        3 => (param, frame),
        4 => (images.first(), frame),
        5 => (images.last(), frame),
        6 => (frame.saturating_add(param), images.last()),
        7 => (frame.saturating_sub(param), images.first()),
        _ => (frame, frame),
    };
    if images.get(wanted).is_some() { wanted } else { otherwise }
}

fn moves_on(record: &Record, images: &ImageSet, frame: i32) -> bool {
    match record.repeat {
        1 => frame == i32::from(record.param),
        2 => frame == images.first(),
        3 => frame == images.last(),
        4 => frame - 1 == images.first(),
        5 => frame == images.last() - 1,
        _ => true,
    }
}
