//! Gathers what every device does between two ticks, so that no press is lost.

use std::collections::VecDeque;

use glam::Vec2;

use super::action::{Action, Actions};
use super::button::PadButton;
use super::key::Key;
use super::{Gesture, Pointer, TickInput};
use crate::draw::Layout;

/// The queues grow past this only if nothing is reading them.
const MAX_QUEUED: usize = 64;

#[derive(Clone, Copy)]
pub enum Device {
    Keyboard,
    Pads,
    Mouse,
}

/// One press, for the engine's menus. They take these one by one, so a slow frame loses none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Key(Key),
    Button(PadButton),
    /// A push of a pad's stick, in these directions.
    Stick(Actions),
    RightClick,
    /// Notches of the wheel. Up is negative.
    Wheel(i32),
}

/// What the mouse has done since it was last asked.
#[derive(Clone, Copy, Debug)]
pub struct MouseInput {
    /// In the view's pixels, from its top left corner.
    pub position: Vec2,
    pub clicked: bool,
}

#[derive(Default)]
struct Mouse {
    output_position: Vec2,
    has_moved: bool,
    has_clicked: bool,
    is_dragging: bool,
    /// How far it has moved with a button held, since that was last taken.
    drag: Vec2,
}

pub struct InputBuffer {
    /// What each [`Device`] holds now.
    held: [Actions; 3],
    /// Pressed since the last tick, however briefly.
    newly_pressed: Actions,
    /// Held, but hidden from ticks until they are released and pressed again.
    suppressed: Actions,
    /// What the last tick was given.
    last_tick: Actions,
    /// What the next tick is given in place of the devices' input.
    injected: Actions,
    presses: VecDeque<Press>,
    /// Text for the game, which gets one character a tick.
    typed: VecDeque<char>,
    /// The letters and digits last pressed while no text was wanted. They may spell a cheat code.
    letters: VecDeque<char>,
    mouse: Mouse,
    /// Whether a pad was used more recently than a key.
    pub is_pad_in_use: bool,
}

impl Default for InputBuffer {
    fn default() -> Self {
        Self {
            held: Default::default(),
            newly_pressed: Actions::empty(),
            suppressed: Actions::empty(),
            last_tick: Actions::empty(),
            injected: Actions::empty(),
            presses: VecDeque::with_capacity(MAX_QUEUED),
            typed: VecDeque::new(),
            letters: VecDeque::with_capacity(MAX_QUEUED),
            mouse: Mouse::default(),
            is_pad_in_use: false,
        }
    }
}

/// What the devices report.
impl InputBuffer {
    /// Notes everything that a device now holds.
    pub fn set_held(&mut self, device: Device, held: Actions) {
        self.newly_pressed |= held - self.held();
        self.held[device as usize] = held;
        self.suppressed &= self.held();
    }

    pub fn push_press(&mut self, press: Press) {
        match press {
            Press::Key(_) => self.is_pad_in_use = false,
            Press::Button(_) | Press::Stick(_) => self.is_pad_in_use = true,
            Press::RightClick | Press::Wheel(_) => {}
        }
        if self.presses.len() < MAX_QUEUED {
            self.presses.push_back(press);
        }
    }

    pub fn type_text(&mut self, text: &str) {
        self.typed.extend(text.chars());
    }

    /// Notes what a key would have typed, had text been wanted.
    pub fn push_letters(&mut self, text: &str) {
        for letter in text.chars().filter(char::is_ascii_alphanumeric) {
            if self.letters.len() == MAX_QUEUED {
                self.letters.pop_front();
            }
            self.letters.push_back(letter);
        }
    }

    /// `position` is in the output's pixels.
    pub fn move_mouse(&mut self, position: Vec2) {
        if self.mouse.is_dragging {
            self.mouse.drag += position - self.mouse.output_position;
        }
        self.mouse.output_position = position;
        self.mouse.has_moved = true;
    }

    pub fn set_dragging(&mut self, is_dragging: bool) {
        self.mouse.is_dragging = is_dragging;
    }

    pub fn click(&mut self) {
        self.mouse.has_clicked = true;
    }
}

/// What games and menus read.
impl InputBuffer {
    /// What all devices together hold now.
    pub fn held(&self) -> Actions {
        self.held.into_iter().collect()
    }

    pub fn next_press(&mut self) -> Option<Press> {
        self.presses.pop_front()
    }

    pub fn next_letter(&mut self) -> Option<char> {
        self.letters.pop_front()
    }

    /// Holds an action for one tick, as if the player had, so that a recording has it too.
    pub fn inject(&mut self, action: Action) {
        self.injected = action.into();
    }

    /// Hides the present press of these actions from every tick.
    pub fn suppress(&mut self, actions: Actions) {
        self.suppressed |= actions & self.held();
        self.newly_pressed -= actions;
    }

    /// Hides what a menu has used, so that the button which chose Resume is no jump. A direction that is
    /// still held goes on into the game.
    pub fn suppress_after_menu(&mut self) {
        self.suppress(!Action::DIRECTIONS);
        self.newly_pressed.clear();
        self.letters.clear();
    }

    /// `None` if the mouse has neither moved nor clicked since the last call.
    pub fn take_mouse(&mut self, layout: Layout) -> Option<MouseInput> {
        let clicked = std::mem::take(&mut self.mouse.has_clicked);
        let has_moved = std::mem::take(&mut self.mouse.has_moved);
        (has_moved || clicked)
            .then(|| MouseInput { position: layout.to_view(self.mouse.output_position), clicked })
    }

    /// How far the mouse has moved with a button held since the last call, in the output's pixels.
    pub fn take_drag(&mut self) -> Vec2 {
        std::mem::take(&mut self.mouse.drag)
    }

    /// Everything for one tick. A tick that types holds nothing else.
    pub fn take_tick(&mut self, layout: Layout) -> TickInput {
        if !self.injected.is_empty() {
            return std::mem::take(&mut self.injected).into();
        }
        if let Some(letter) = self.typed.pop_front() {
            return TickInput { actions: Actions::empty(), gesture: Some(Gesture::Type(letter)) };
        }
        let centre = layout.view().as_ivec2() / 2;
        let gesture = self.take_mouse(layout).map(|mouse| {
            let at = (mouse.position.floor().as_ivec2() - centre).clamp(-centre, centre);
            Gesture::Point(Pointer { at, clicked: mouse.clicked })
        });
        TickInput { actions: self.take_actions(), gesture }
    }

    /// The actions for one tick. A press that is shorter than a tick is not lost, and nor is one that
    /// follows a release within a tick: that shows as a tick released, and then one held.
    pub fn take_actions(&mut self) -> Actions {
        let pressed_again = self.newly_pressed & self.last_tick;
        self.last_tick = (self.held() | self.newly_pressed) - pressed_again - self.suppressed;
        self.newly_pressed = pressed_again;
        self.last_tick
    }
}

#[cfg(test)]
mod tests {
    use enumset::enum_set;

    use super::*;

    const JUMP: Actions = enum_set!(Action::Jump);

    /// For each of the next ticks, whether it jumps.
    fn jumps<const N: usize>(input: &mut InputBuffer) -> [bool; N] {
        std::array::from_fn(|_| input.take_actions() == JUMP)
    }

    #[test]
    fn a_press_shorter_than_a_tick_lasts_one() {
        let mut input = InputBuffer::default();
        input.set_held(Device::Keyboard, JUMP);
        input.set_held(Device::Keyboard, Actions::empty());
        assert_eq!(jumps(&mut input), [true, false]);
    }

    #[test]
    fn the_press_that_closed_a_menu_is_not_seen_but_the_next_is() {
        let mut input = InputBuffer::default();
        input.set_held(Device::Pads, JUMP);
        input.suppress_after_menu();
        assert_eq!(jumps(&mut input), [false, false]);
        input.set_held(Device::Pads, Actions::empty());
        input.set_held(Device::Pads, JUMP);
        assert_eq!(jumps(&mut input), [true]);
    }

    #[test]
    fn a_second_press_within_a_tick_is_a_press() {
        let mut input = InputBuffer::default();
        input.set_held(Device::Pads, JUMP);
        assert_eq!(jumps(&mut input), [true]);
        input.set_held(Device::Pads, Actions::empty());
        input.set_held(Device::Pads, JUMP);
        assert_eq!(jumps(&mut input), [false, true, true]);
    }
}
