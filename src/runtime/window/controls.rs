//! Gathers actions from every device between ticks.

use std::collections::VecDeque;

use glam::Vec2;

use super::{Button, Key};
use crate::draw::Layout;
use crate::input::{Action, Actions, Gesture, Pointer};

/// More than this are waiting only if nobody is listening.
const MAX_WAITING: usize = 64;

#[derive(Clone, Copy)]
pub enum Device {
    Keyboard,
    Pads,
    Mouse,
}

/// Menus take these one by one, so a slow frame loses none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Key(Key),
    Button(Button),
    /// A push of a pad's stick.
    Stick(Actions),
    RightClick,
    /// A notch up, -1, or down.
    Wheel(i32),
}

pub struct Controls {
    held: [Actions; 3],
    /// Pressed since a tick last saw them, however briefly.
    fresh: Actions,
    /// Held, but not to be seen until they are pressed again.
    spent: Actions,
    last_tick: Actions,
    presses: VecDeque<Press>,
    /// For the game, one character a tick.
    pub typed: VecDeque<char>,
    /// The letters last pressed in play, where they are not text.
    pub spelled: String,
    /// In output pixels.
    pub mouse: Vec2,
    pub has_moved: bool,
    pub has_clicked: bool,
    /// Whether a pad was used last, and not a key.
    pub is_pad_in_use: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            held: Default::default(),
            fresh: Actions::empty(),
            spent: Actions::empty(),
            last_tick: Actions::empty(),
            presses: VecDeque::with_capacity(MAX_WAITING),
            typed: VecDeque::new(),
            spelled: String::with_capacity(MAX_WAITING),
            mouse: Vec2::ZERO,
            has_moved: false,
            has_clicked: false,
            is_pad_in_use: false,
        }
    }
}

impl Controls {
    /// Everything that a device now holds.
    pub fn set(&mut self, device: Device, held: Actions) {
        self.fresh |= held.difference(self.held());
        self.held[device as usize] = held;
        self.spent = self.spent.intersection(self.held());
    }

    pub fn held(&self) -> Actions {
        self.held.into_iter().collect()
    }

    pub fn press(&mut self, press: Press) {
        match press {
            Press::Key(_) => self.is_pad_in_use = false,
            Press::Button(_) | Press::Stick(_) => self.is_pad_in_use = true,
            Press::RightClick | Press::Wheel(_) => {}
        }
        if self.presses.len() < MAX_WAITING {
            self.presses.push_back(press);
        }
    }

    pub fn next_press(&mut self) -> Option<Press> {
        self.presses.pop_front()
    }

    pub fn spell(&mut self, letter: char) {
        if self.spelled.len() == MAX_WAITING {
            self.spelled.remove(0);
        }
        self.spelled.extend(letter.is_ascii_alphanumeric().then_some(letter));
    }

    /// Keeps the present press of these actions from every tick.
    pub fn spend(&mut self, actions: Actions) {
        self.spent |= actions.intersection(self.held());
        self.fresh = self.fresh.difference(actions);
    }

    /// The game must not see the button that chose Resume as a jump.
    pub fn spend_on_menu(&mut self) {
        self.spend((self.held() | self.fresh).difference(Action::DIRECTIONS));
        self.fresh = Actions::empty();
        self.spelled.clear();
    }

    /// Where the mouse is in game pixels, and whether it clicked, if it has done anything since last time.
    pub fn take_mouse(&mut self, layout: Layout) -> Option<(Vec2, bool)> {
        let clicked = std::mem::take(&mut self.has_clicked);
        (std::mem::take(&mut self.has_moved) || clicked).then(|| (layout.to_view(self.mouse), clicked))
    }

    /// Everything for one tick. A tick that types holds nothing else.
    pub fn take_with_gesture(&mut self, layout: Layout) -> (Actions, Option<Gesture>) {
        if let Some(letter) = self.typed.pop_front() {
            return (Actions::empty(), Some(Gesture::Type(letter)));
        }
        let half = layout.view().as_ivec2() / 2;
        let point = |(at, clicked): (Vec2, _)| {
            Gesture::Point(Pointer { at: (at.floor().as_ivec2() - half).clamp(-half, half), clicked })
        };
        (self.take(), self.take_mouse(layout).map(point))
    }

    /// The actions for one tick. A press that is shorter than a tick is not lost, and nor is one that
    /// follows a release within a tick: that shows as a tick released, and then one held.
    pub fn take(&mut self) -> Actions {
        let pressed_again = self.fresh.intersection(self.last_tick);
        self.last_tick = (self.held() | self.fresh).difference(pressed_again | self.spent);
        self.fresh = pressed_again;
        self.last_tick
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Action;

    const JUMP: Actions = enumset::enum_set!(Action::Jump);

    fn ticks<const N: usize>(controls: &mut Controls) -> [bool; N] {
        std::array::from_fn(|_| controls.take() == JUMP)
    }

    #[test]
    fn a_press_shorter_than_a_tick_lasts_one() {
        let mut controls = Controls::default();
        controls.set(Device::Keyboard, JUMP);
        controls.set(Device::Keyboard, Actions::empty());
        assert_eq!(ticks(&mut controls), [true, false]);
    }

    #[test]
    fn the_press_that_closed_a_menu_is_not_seen_but_the_next_is() {
        let mut controls = Controls::default();
        controls.set(Device::Pads, JUMP);
        controls.spend_on_menu();
        assert_eq!(ticks(&mut controls), [false, false]);
        controls.set(Device::Pads, Actions::empty());
        controls.set(Device::Pads, JUMP);
        assert_eq!(ticks(&mut controls), [true]);
    }

    #[test]
    fn a_second_press_within_a_tick_is_a_press() {
        let mut controls = Controls::default();
        controls.set(Device::Pads, JUMP);
        assert_eq!(ticks(&mut controls), [true]);
        controls.set(Device::Pads, Actions::empty());
        controls.set(Device::Pads, JUMP);
        assert_eq!(ticks(&mut controls), [false, true, true]);
    }
}
