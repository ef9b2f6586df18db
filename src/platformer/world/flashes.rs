//! The last events that light up their surroundings. Only drawing reads them, and no save or hash has them.

use glam::IVec2;

use crate::platformer::content::Key;

/// A newer one takes the place of the oldest.
const KEPT: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct FlashEvent {
    pub name: Key,
    pub position: IVec2,
    pub clock: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Flashes([Option<FlashEvent>; KEPT]);

impl Flashes {
    pub(super) fn add(&mut self, event: FlashEvent) {
        self.0.rotate_right(1);
        self.0[0] = Some(event);
    }

    pub fn iter(&self) -> impl Iterator<Item = &FlashEvent> {
        self.0.iter().flatten()
    }
}
