//! Keeps each press until a tick has seen it.

/// What is held, as ticks are to see it. A press that is shorter than a tick is not lost. Nor is one that
/// follows a release within a tick: that shows as a tick released, and then one held.
pub struct Latch<T>(Vec<LatchEntry<T>>);

struct LatchEntry<T> {
    control: T,
    is_down: bool,
    /// It has been pressed since the last tick, however briefly.
    is_new: bool,
    /// It is hidden from ticks until it is released.
    is_suppressed: bool,
    was_in_last_tick: bool,
}

impl<T: Copy + PartialEq> Latch<T> {
    /// Nothing is allocated until more controls than this have been pressed.
    pub fn with_capacity(controls: usize) -> Self {
        Self(Vec::with_capacity(controls))
    }

    pub fn press(&mut self, control: T) {
        match self.0.iter_mut().find(|entry| entry.control == control) {
            Some(entry) => {
                entry.is_new |= !entry.is_down;
                entry.is_down = true;
            }
            None => self.0.push(LatchEntry {
                control,
                is_down: true,
                is_new: true,
                is_suppressed: false,
                was_in_last_tick: false,
            }),
        }
    }

    pub fn release(&mut self, which: impl Fn(T) -> bool) {
        for entry in self.0.iter_mut().filter(|entry| which(entry.control)) {
            entry.is_down = false;
            entry.is_suppressed = false;
        }
    }

    /// Hides the present press of some controls from every tick.
    pub fn suppress(&mut self, which: impl Fn(T) -> bool) {
        for entry in self.0.iter_mut().filter(|entry| which(entry.control)) {
            entry.is_suppressed = entry.is_down;
            entry.is_new = false;
        }
    }

    /// Forgets the presses that have already ended.
    pub fn forget_presses(&mut self) {
        for entry in &mut self.0 {
            entry.is_new = false;
        }
    }

    /// What is down now, whatever ticks are told.
    pub fn down(&self) -> impl Iterator<Item = T> {
        self.0.iter().filter(|entry| entry.is_down).map(|entry| entry.control)
    }

    /// What the next tick holds.
    pub fn take_tick(&mut self) -> impl Iterator<Item = T> {
        for entry in &mut self.0 {
            let is_pressed_again = entry.is_new && entry.was_in_last_tick;
            let is_held = entry.is_down || entry.is_new;
            entry.was_in_last_tick = is_held && !is_pressed_again && !entry.is_suppressed;
            entry.is_new = is_pressed_again;
        }
        self.0.iter().filter(|entry| entry.was_in_last_tick).map(|entry| entry.control)
    }
}
