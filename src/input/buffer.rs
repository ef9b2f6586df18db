//! Gathers what every device does between two ticks, so that no press is lost.

use std::collections::VecDeque;

use glam::{IVec2, Vec2};

use super::action::{Action, Actions};
use super::bindings::Bindings;
use super::button::{PadButton, PadFamily};
use super::devices::{DeviceInput, Held, MAX_PLAYERS, PadAxes};
use super::key::Key;
use super::latch::Latch;
use super::mouse::{KeyOrMouse, MouseButton};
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
    /// Since the last tick. Up is negative.
    notches: i32,
}

/// What the keys and buttons give in one tick.
struct QueuedTick {
    typed: Option<char>,
    actions: Actions,
    held: Vec<Held>,
}

pub struct InputBuffer {
    /// What each [`Device`] holds now.
    held: [Actions; 3],
    actions: Latch<Action>,
    /// Each key and button, for a game that reads them.
    controls: Latch<Held>,
    /// Each player's, if they have one.
    pads: [Option<(PadFamily, PadAxes)>; MAX_PLAYERS],
    /// What the next tick is given in place of the devices' input.
    injected: Actions,
    presses: VecDeque<Press>,
    /// Text for the game, which gets one character a tick. The presses that came before a character wait here
    /// too, so that Backspace and Enter keep their place in it.
    queued: VecDeque<QueuedTick>,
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
            actions: Latch::with_capacity(Action::COUNT),
            controls: Latch::with_capacity(MAX_QUEUED),
            pads: Default::default(),
            injected: Actions::empty(),
            presses: VecDeque::with_capacity(MAX_QUEUED),
            queued: VecDeque::new(),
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
        self.held[device as usize] = held;
        let all = self.held();
        self.actions.release(|action| !all.contains(action));
        for action in all {
            self.actions.press(action);
        }
    }

    /// An action that has two keys stays held until both are up.
    pub fn set_key(&mut self, key: Key, is_down: bool, bindings: &Bindings<Key>) {
        self.set_control(KeyOrMouse::Key(key), is_down);
        if is_down {
            self.push_press(Press::Key(key));
        }
        let held = self.keys_down().map(|key| bindings.actions_in_play(key)).collect();
        self.set_held(Device::Keyboard, held);
    }

    pub fn set_mouse_button(&mut self, button: MouseButton, is_down: bool) {
        self.set_control(KeyOrMouse::Mouse(button), is_down);
        match button {
            MouseButton::Right if is_down => {
                self.set_held(Device::Mouse, Action::Cancel.into());
                self.push_press(Press::RightClick);
            }
            MouseButton::Right => self.set_held(Device::Mouse, Actions::empty()),
            MouseButton::Left | MouseButton::Middle => self.set_dragging(is_down),
        }
        if is_down && button == MouseButton::Left {
            self.click();
        }
    }

    fn set_control(&mut self, control: KeyOrMouse, is_down: bool) {
        if is_down {
            self.controls.press(Held::Key(control));
        } else {
            self.controls.release(|held| held == Held::Key(control));
        }
    }

    pub fn release_keys(&mut self) {
        self.controls.release(|held| matches!(held, Held::Key(KeyOrMouse::Key(_))));
        self.set_held(Device::Keyboard, Actions::empty());
    }

    pub fn release_mouse(&mut self) {
        for button in [MouseButton::Left, MouseButton::Right, MouseButton::Middle] {
            self.set_mouse_button(button, false);
        }
    }

    /// Notes all that one player's pad now holds.
    pub fn set_pad(
        &mut self,
        player: usize,
        family: PadFamily,
        axes: PadAxes,
        buttons: impl Iterator<Item = PadButton> + Clone,
    ) {
        self.pads[player] = Some((family, axes));
        self.release_buttons(player, |button| buttons.clone().all(|held| held != button));
        for button in buttons {
            self.controls.press(Held::Button { player, button });
        }
    }

    pub fn remove_pad(&mut self, player: usize) {
        self.pads[player] = None;
        self.release_buttons(player, |_| true);
    }

    fn release_buttons(&mut self, of_player: usize, which: impl Fn(PadButton) -> bool) {
        self.controls.release(
            |held| matches!(held, Held::Button { player, button } if player == of_player && which(button)),
        );
    }

    pub fn push_press(&mut self, press: Press) {
        match press {
            Press::Key(_) => self.is_pad_in_use = false,
            Press::Button(_) | Press::Stick(_) => self.is_pad_in_use = true,
            Press::Wheel(notches) => self.mouse.notches = self.mouse.notches.saturating_add(notches),
            Press::RightClick => {}
        }
        if self.presses.len() < MAX_QUEUED {
            self.presses.push_back(press);
        }
    }

    pub fn type_text(&mut self, text: &str) {
        while self.actions.has_unseen_presses() || self.controls.has_unseen_presses() {
            let presses = self.take_presses();
            self.queued.push_back(presses);
        }
        for letter in text.chars() {
            self.queued.push_back(self.latest_tick(Some(letter)));
        }
    }

    fn advance(&mut self) {
        self.actions.advance();
        self.controls.advance();
    }

    fn take_presses(&mut self) -> QueuedTick {
        self.advance();
        self.latest_tick(None)
    }

    fn latest_tick(&self, typed: Option<char>) -> QueuedTick {
        QueuedTick {
            typed,
            actions: self.actions.in_tick().collect(),
            held: self.controls.in_tick().collect(),
        }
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

    pub fn keys_down(&self) -> impl Iterator<Item = Key> {
        self.controls.down().filter_map(|held| match held {
            Held::Key(KeyOrMouse::Key(key)) => Some(key),
            _ => None,
        })
    }

    /// Whose labels each player's pad has.
    pub fn pad_families(&self) -> [PadFamily; MAX_PLAYERS] {
        self.pads.map(|pad| pad.map(|(family, _)| family).unwrap_or_default())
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
        self.actions.suppress(|action| actions.contains(action));
    }

    /// Hides what a menu has used, so that the button which chose Resume is no jump. A direction that is
    /// still held goes on into the game. `is_for_direction` says whether a key or a button is bound to one of
    /// a library game's own directions.
    pub fn suppress_after_menu(&mut self, is_for_direction: impl Fn(Held) -> bool) {
        self.suppress(!Action::DIRECTIONS);
        self.actions.forget_presses();
        self.controls.suppress(|held| !is_for_direction(held));
        self.controls.forget_presses();
        self.queued.retain(|tick| tick.typed.is_some());
        self.mouse.notches = 0;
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
        match self.queued.pop_front() {
            Some(QueuedTick { typed: Some(letter), .. }) => {
                return TickInput { actions: Actions::empty(), gesture: Some(Gesture::Type(letter)) };
            }
            Some(QueuedTick { actions, .. }) => return actions.into(),
            None => {}
        }
        let centre = layout.view().as_ivec2() / 2;
        let gesture = self.take_mouse(layout).map(|mouse| {
            let at = (mouse.position.floor().as_ivec2() - centre).clamp(-centre, centre);
            Gesture::Point(Pointer { at, clicked: mouse.clicked })
        });
        TickInput { actions: self.take_actions(), gesture }
    }

    /// The actions for one tick.
    pub fn take_actions(&mut self) -> Actions {
        self.advance();
        self.actions.in_tick().collect()
    }
}

/// A form in which a tick takes its input.
pub trait TakeInput {
    /// `layout` is that of the last frame, which places the mouse.
    fn take(buffer: &mut InputBuffer, layout: Layout) -> Self;

    /// The input of a tick in which nothing is done, for a game that runs behind a menu.
    fn idle(buffer: &InputBuffer, layout: Layout) -> Self;
}

impl TakeInput for TickInput {
    fn take(buffer: &mut InputBuffer, layout: Layout) -> Self {
        buffer.take_tick(layout)
    }

    fn idle(_: &InputBuffer, _: Layout) -> Self {
        Self::default()
    }
}

impl TakeInput for DeviceInput {
    fn take(buffer: &mut InputBuffer, layout: Layout) -> Self {
        // A click that the game has had must not reach a menu that opens later.
        buffer.take_mouse(layout);
        let QueuedTick { typed, actions, held } =
            buffer.queued.pop_front().unwrap_or_else(|| buffer.take_presses());
        Self {
            actions,
            held,
            pads: buffer.pads.map(|pad| pad.map(|(_, axes)| axes)),
            wheel: std::mem::take(&mut buffer.mouse.notches),
            typed,
            ..Self::idle(buffer, layout)
        }
    }

    fn idle(buffer: &InputBuffer, layout: Layout) -> Self {
        let pointer = layout.to_view(buffer.mouse.output_position).floor().as_ivec2();
        Self {
            pads: buffer.pads.map(|pad| pad.map(|_| PadAxes::default())),
            pointer: pointer.min(layout.view().as_ivec2() - 1).max(IVec2::ZERO),
            ..Self::default()
        }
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
        input.suppress_after_menu(|_| false);
        assert_eq!(jumps(&mut input), [false, false]);
        input.set_held(Device::Pads, Actions::empty());
        input.set_held(Device::Pads, JUMP);
        assert_eq!(jumps(&mut input), [true]);
    }

    #[test]
    fn the_press_that_chose_a_cheat_from_a_menu_is_no_jump() {
        let mut input = InputBuffer::default();
        input.set_held(Device::Pads, JUMP);
        input.type_text("a");
        input.suppress_after_menu(|_| false);
        let ticks = [(); 2].map(|()| input.take_tick(Layout::unscaled(glam::UVec2::ONE)));
        assert_eq!(
            ticks.map(|tick| (tick.actions, tick.gesture)),
            [(Actions::empty(), Some(Gesture::Type('a'))), (Actions::empty(), None)]
        );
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
