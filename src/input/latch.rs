//! Keeps each press until a tick has seen it.

/// What is held, as ticks are to see it. A press that is shorter than a tick is not lost. Nor is one that
/// follows a release within a tick: that shows as a tick released, and then one held.
pub struct Latch<T>(Vec<LatchEntry<T>>);

struct LatchEntry<T> {
    control: T,
    is_down: bool,
    /// How many of its presses no tick has seen, however brief they were.
    unseen_presses: u8,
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
                entry.unseen_presses = entry.unseen_presses.saturating_add((!entry.is_down).into());
                entry.is_down = true;
            }
            None => self.0.push(LatchEntry {
                control,
                is_down: true,
                unseen_presses: 1,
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
            entry.unseen_presses = 0;
        }
    }

    /// Forgets the presses that no tick has seen. What is still down stays held.
    pub fn forget_presses(&mut self) {
        for entry in &mut self.0 {
            entry.unseen_presses = 0;
        }
    }

    /// What is down now, whatever ticks are told.
    pub fn down(&self) -> impl Iterator<Item = T> {
        self.0.iter().filter(|entry| entry.is_down).map(|entry| entry.control)
    }

    pub fn has_unseen_presses(&self) -> bool {
        self.0.iter().any(|entry| entry.unseen_presses > 0)
    }

    /// Works out what the next tick holds.
    pub fn advance(&mut self) {
        for entry in &mut self.0 {
            let is_new = entry.unseen_presses > 0;
            let is_pressed_again = is_new && entry.was_in_last_tick;
            entry.was_in_last_tick = (entry.is_down || is_new) && !is_pressed_again && !entry.is_suppressed;
            entry.unseen_presses -= u8::from(is_new && !is_pressed_again);
        }
    }

    /// What that tick holds.
    pub fn in_tick(&self) -> impl Iterator<Item = T> {
        self.0.iter().filter(|entry| entry.was_in_last_tick).map(|entry| entry.control)
    }
}
