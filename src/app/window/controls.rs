//! Gathers actions from every device between ticks.

use std::collections::VecDeque;

use glam::Vec2;

use crate::draw::Layout;
use crate::game::{Actions, Gesture, Pointer};

#[derive(Clone, Copy)]
pub enum Device {
    Keyboard,
    Pads,
    Mouse,
}

#[derive(Default)]
pub struct Controls {
    held: [Actions; 3],
    /// Pressed since a tick last saw them, however briefly.
    fresh: Actions,
    last_tick: Actions,
    pub typed: VecDeque<char>,
    /// In output pixels.
    pub mouse: Vec2,
    pub has_moved: bool,
    pub has_clicked: bool,
}

impl Controls {
    /// Everything that a device now holds.
    pub fn set(&mut self, device: Device, held: Actions) {
        self.fresh |= held.without(self.all_held());
        self.held[device as usize] = held;
    }

    fn all_held(&self) -> Actions {
        self.held.into_iter().fold(Actions::NONE, |all, held| all | held)
    }

    /// Everything for one tick. A tick that types holds nothing else.
    pub fn take_with_gesture(&mut self, layout: Layout) -> (Actions, Option<Gesture>) {
        if let Some(letter) = self.typed.pop_front() {
            return (Actions::NONE, Some(Gesture::Type(letter)));
        }
        let clicked = std::mem::take(&mut self.has_clicked);
        let at = layout.to_view(self.mouse).floor().as_ivec2() - layout.view().as_ivec2() / 2;
        let pointed = std::mem::take(&mut self.has_moved) || clicked;
        (self.take(), pointed.then_some(Gesture::Point(Pointer { at, clicked })))
    }

    /// The actions for one tick. A press that is shorter than a tick is not lost, and nor is one that
    /// follows a release within a tick: that shows as a tick released, and then one held.
    pub fn take(&mut self) -> Actions {
        let pressed_again = self.fresh.shared_with(self.last_tick);
        self.last_tick = (self.all_held() | self.fresh).without(pressed_again);
        self.fresh = pressed_again;
        self.last_tick
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Action;

    const JUMP: Actions = Actions::of(&[Action::Jump]);

    fn ticks<const N: usize>(controls: &mut Controls) -> [bool; N] {
        std::array::from_fn(|_| controls.take() == JUMP)
    }

    #[test]
    fn a_press_shorter_than_a_tick_lasts_one() {
        let mut controls = Controls::default();
        controls.set(Device::Keyboard, JUMP);
        controls.set(Device::Keyboard, Actions::NONE);
        assert_eq!(ticks(&mut controls), [true, false]);
    }

    #[test]
    fn a_second_press_within_a_tick_is_a_press() {
        let mut controls = Controls::default();
        controls.set(Device::Pads, JUMP);
        assert_eq!(ticks(&mut controls), [true]);
        controls.set(Device::Pads, Actions::NONE);
        controls.set(Device::Pads, JUMP);
        assert_eq!(ticks(&mut controls), [false, true, true]);
    }
}
