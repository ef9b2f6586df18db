//! The keys, mouse and pads that a test plays with. They go through the game's bindings, as real ones do.

use glam::Vec2;

use super::Headless;
use crate::input::{Actions, Device, KeyOrMouse, PadAxes, PadButton, PadFamily, Press, Side};
use crate::kit::{App, Control, Direction, Player, PlayerControl};
use crate::runtime::pads::{TRIGGER_PRESS, stick_actions};

const TRIGGERS: [PadButton; 2] = [PadButton::LeftTrigger, PadButton::RightTrigger];

#[derive(Default)]
pub struct VirtualPad {
    buttons: Vec<PadButton>,
    sticks: [Vec2; 2],
    triggers: [f32; 2],
}

/// Its input. A pad's button or an action is player 0's, unless it goes through [`Self::player`].
impl<A: App> Headless<A> {
    /// Presses a control, and keeps it down.
    ///
    /// # Panics
    /// If it is an action that the setup lacks, or that has no control.
    #[track_caller]
    pub fn hold(&mut self, control: impl Into<Control>) {
        self.set(0, control.into(), true);
    }

    /// Lets a control go. It panics as [`Self::hold`] does.
    #[track_caller]
    pub fn release(&mut self, control: impl Into<Control>) {
        self.set(0, control.into(), false);
    }

    /// Presses a control and lets it go, so that it is pressed in the next tick. Two presses of one control
    /// have a tick between them in which it is up. It panics as [`Self::hold`] does.
    #[track_caller]
    pub fn tap(&mut self, control: impl Into<Control>) {
        let control = control.into();
        self.hold(control);
        self.release(control);
    }

    /// One player's controls.
    ///
    /// # Panics
    /// If `number` is over 3.
    #[track_caller]
    pub fn player(&mut self, number: usize) -> VirtualPlayer<'_, A> {
        let Player { number, .. } = self.run.tick().player(number);
        VirtualPlayer { game: self, number }
    }

    /// Puts the mouse on a game pixel.
    pub fn move_mouse(&mut self, position: Vec2) {
        self.devices.input.move_mouse(position);
    }

    /// Turns the wheel. Away from the player is negative.
    pub fn turn_wheel(&mut self, notches: i32) {
        self.devices.input.push_press(Press::Wheel(notches));
    }

    /// Types text, which reaches the game at one character a tick.
    ///
    /// # Panics
    /// If the game does not [want text](App::wants_text), since a window would then give it none.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        assert!(self.app().wants_text(), "text is typed only while `App::wants_text` is true");
        self.devices.input.type_text(text);
    }

    /// An action or a [`Button`](crate::kit::Button) is given by the first control that is bound to it.
    #[track_caller]
    fn set(&mut self, player: usize, control: Control, is_down: bool) {
        match control {
            Control::Action(action) => {
                let action = self.run.tick().controls.position_of(action.named());
                assert!(
                    self.set_named(player, action, is_down),
                    "player {player} has no control for that action"
                );
            }
            Control::Button(button) => {
                let key = self.game_loop.settings().keys.of(button.action())[0];
                self.set_key(KeyOrMouse::Key(key), is_down);
            }
            Control::Key(key) => self.set_key(KeyOrMouse::Key(key), is_down),
            Control::Mouse(button) => self.set_key(KeyOrMouse::Mouse(button), is_down),
            Control::Pad(button) => self.set_button(player, button, is_down),
        }
    }

    /// Returns whether the player has a control for it.
    fn set_named(&mut self, player: usize, action: usize, is_down: bool) -> bool {
        if let Some(&key) = self.run.scheme.keys.of(action, player).first() {
            self.set_key(key, is_down);
        } else if let Some(&button) = self.run.scheme.buttons.of(action, player).first() {
            self.set_button(player, button, is_down);
        } else {
            return false;
        }
        true
    }

    fn set_key(&mut self, key: KeyOrMouse, is_down: bool) {
        match key {
            KeyOrMouse::Key(key) => self.devices.input.set_key(key, is_down, &self.game_loop.settings().keys),
            KeyOrMouse::Mouse(button) => self.devices.input.set_mouse_button(button, is_down),
        }
        self.take_menu_press();
    }

    fn set_button(&mut self, player: usize, button: PadButton, is_down: bool) {
        self.change_pad(player, |pad| {
            pad.set_button(button, is_down);
            if let Some(side) = TRIGGERS.iter().position(|&trigger| trigger == button) {
                pad.triggers[side] = f32::from(is_down);
            }
        });
    }

    /// Plugs the pad in, if this is its first use.
    fn change_pad(&mut self, player: usize, change: impl FnOnce(&mut VirtualPad)) {
        let pad = self.pads[player].get_or_insert_default();
        change(pad);
        let axes = PadAxes::new(pad.sticks, pad.triggers);
        self.devices.input.set_pad(player, PadFamily::default(), axes, pad.buttons.iter().copied());
        self.report_pads();
    }

    /// All pads together give the [`Button`](crate::kit::Button)s.
    fn report_pads(&mut self) {
        let settings = self.game_loop.settings();
        let mut held = Actions::empty();
        for pad in self.pads.iter().flatten() {
            held |= stick_actions(pad.sticks[0], settings.pad.dead_zone.fraction(), Actions::empty());
            held.extend(pad.buttons.iter().flat_map(|&button| settings.buttons.actions_in_play(button)));
        }
        self.devices.input.set_held(Device::Pads, held);
        self.take_menu_press();
    }

    /// Keeps a press of Escape or Start from the game, as the menu of a window would.
    fn take_menu_press(&mut self) {
        let is_down = self.run.opens_menu(self.devices.input.held());
        if is_down && !self.was_menu_down {
            self.devices.input.suppress_after_menu(|held| self.run.scheme.is_for_direction(held));
            self.menu_tick = Some(self.ticks() + 1);
        }
        self.was_menu_down = is_down;
    }
}

impl VirtualPad {
    fn set_button(&mut self, button: PadButton, is_down: bool) {
        self.buttons.retain(|&held| held != button);
        self.buttons.extend(is_down.then_some(button));
    }
}

/// One player's controls in a [`Headless`] game. Using a stick, a trigger or a button plugs in their pad.
pub struct VirtualPlayer<'a, A: App> {
    game: &'a mut Headless<A>,
    number: usize,
}

impl<A: App> VirtualPlayer<'_, A> {
    /// As [`Headless::hold`]. An action is given by the player's first key for it, or else by their pad.
    #[track_caller]
    pub fn hold(&mut self, control: impl PlayerControl) {
        self.game.set(self.number, control.into(), true);
    }

    /// As [`Headless::release`].
    #[track_caller]
    pub fn release(&mut self, control: impl PlayerControl) {
        self.game.set(self.number, control.into(), false);
    }

    /// As [`Headless::tap`].
    #[track_caller]
    pub fn tap(&mut self, control: impl PlayerControl + Copy) {
        self.hold(control);
        self.release(control);
    }

    /// Points a direction, by its stick if it has one. Otherwise its keys or buttons give the nearest of eight ways.
    ///
    /// # Panics
    /// If the setup lacks the direction, or the player has no control for it.
    #[track_caller]
    pub fn point(&mut self, direction: Direction, way: Vec2) {
        /// The sine of half the angle between two of the eight ways.
        const LEAST_SHARE: f32 = 0.383;

        if let Some(stick) = direction.sticks.iter().position(|&is_followed| is_followed) {
            return self.game.change_pad(self.number, |pad| pad.sticks[stick] = way);
        }
        for side in Side::ALL {
            let action = self.game.run.tick().controls.position_of(direction.named(side));
            let is_down = way.normalize_or_zero().dot(side.vector()) > LEAST_SHARE;
            let has_control = self.game.set_named(self.number, action, is_down);
            assert!(has_control, "player {} has no control for that direction", self.number);
        }
    }

    /// Sets what [`Player::left_stick`] gives.
    pub fn set_left_stick(&mut self, push: Vec2) {
        self.game.change_pad(self.number, |pad| pad.sticks[0] = push);
    }

    /// Sets what [`Player::right_stick`] gives.
    pub fn set_right_stick(&mut self, push: Vec2) {
        self.game.change_pad(self.number, |pad| pad.sticks[1] = push);
    }

    /// Pulls the triggers, each from 0 to 1. Far enough, each holds its button too.
    pub fn set_triggers(&mut self, left: f32, right: f32) {
        self.game.change_pad(self.number, |pad| {
            pad.triggers = [left, right];
            for (button, pull) in TRIGGERS.into_iter().zip([left, right]) {
                pad.set_button(button, pull >= TRIGGER_PRESS);
            }
        });
    }

    /// Takes their pad away.
    pub fn unplug(&mut self) {
        self.game.pads[self.number] = None;
        self.game.devices.input.remove_pad(self.number);
        self.game.report_pads();
    }
}
