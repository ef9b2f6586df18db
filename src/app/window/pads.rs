//! Game controllers, and the only user of gilrs. Every pad that is plugged in plays.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};
use glam::Vec2;

use super::controls::{Controls, Device};
use crate::base::TICKS_PER_SECOND;
use crate::game::{Action, Actions};

/// Buttons are named by place: South is A on an Xbox pad. `LeftTrigger` is the bumper.
const BINDINGS: [(Button, Actions); 14] = [
    (Button::DPadLeft, Actions::of(&[Action::Left])),
    (Button::DPadRight, Actions::of(&[Action::Right])),
    (Button::DPadUp, Actions::of(&[Action::Up])),
    (Button::DPadDown, Actions::of(&[Action::Down])),
    (Button::South, Actions::of(&[Action::Jump, Action::Confirm])),
    (Button::West, Actions::of(&[Action::Attack])),
    (Button::East, Actions::of(&[Action::Shoot, Action::Cancel])),
    (Button::North, Actions::of(&[Action::Lift])),
    (Button::LeftTrigger, Actions::of(&[Action::Weapon])),
    (Button::RightTrigger, Actions::of(&[Action::Weapon])),
    (Button::LeftTrigger2, Actions::of(&[Action::Lift])),
    (Button::RightTrigger2, Actions::of(&[Action::Shoot])),
    (Button::Start, Actions::of(&[Action::Menu])),
    (Button::Select, Actions::of(&[Action::NextPalette])),
];

/// Up and down need a firmer push, so that running never turns into a duck.
const DEAD_ZONE: Vec2 = Vec2::new(0.3, 0.6);
/// A direction lets go this much nearer the centre than it takes hold, so that it never flickers.
const HYSTERESIS: f32 = 0.1;

fn stick_actions(stick: Vec2, before: Actions) -> Actions {
    let pushes = [
        (Action::Left, -stick.x, DEAD_ZONE.x),
        (Action::Right, stick.x, DEAD_ZONE.x),
        (Action::Up, stick.y, DEAD_ZONE.y),
        (Action::Down, -stick.y, DEAD_ZONE.y),
    ];
    let held = pushes
        .into_iter()
        .filter(|&(action, push, zone)| push > zone - if before.contains(action) { HYSTERESIS } else { 0.0 });
    held.fold(Actions::NONE, |all, (action, ..)| all | action.into())
}

/// Kept here, since gilrs does not clear its own state when a pad is unplugged.
struct Pad {
    id: GamepadId,
    buttons: [bool; BINDINGS.len()],
    stick: Vec2,
    steering: Actions,
}

impl Pad {
    fn apply(&mut self, event: EventType) {
        match event {
            EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                if let Some(at) = BINDINGS.iter().position(|binding| binding.0 == button) {
                    self.buttons[at] = matches!(event, EventType::ButtonPressed(..));
                }
            }
            EventType::AxisChanged(Axis::LeftStickX, value, _) => self.stick.x = value,
            EventType::AxisChanged(Axis::LeftStickY, value, _) => self.stick.y = value,
            _ => {}
        }
        self.steering = stick_actions(self.stick, self.steering);
    }

    fn actions(&self) -> Actions {
        let held = BINDINGS.iter().zip(self.buttons).filter(|(_, down)| *down);
        held.fold(self.steering, |all, (binding, _)| all | binding.1)
    }
}

pub enum PadNews {
    Connected(String),
    /// One that had been used.
    Lost,
}

pub struct Pads {
    gilrs: Option<Gilrs>,
    /// Those that have been used, the latest last.
    pads: Vec<Pad>,
    /// A rumble stops when its handle is dropped.
    rumble: Option<Effect>,
}

impl Pads {
    pub fn open() -> Self {
        // The default for triggers is three quarters of the way, which is late for a shot.
        let gilrs = GilrsBuilder::new().set_axis_to_btn(0.35, 0.25).build();
        Self {
            gilrs: gilrs.inspect_err(|cause| log::warn!("no pads: {cause}")).ok(),
            pads: Vec::new(),
            rumble: None,
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.gilrs.iter().flat_map(Gilrs::gamepads).map(|(_, pad)| pad.name().to_owned()).collect()
    }

    pub fn poll(&mut self, controls: &mut Controls) -> Option<PadNews> {
        let (gilrs, mut news) = (self.gilrs.as_mut()?, None);
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let known = self.pads.iter().position(|pad| pad.id == id).map(|at| self.pads.remove(at));
            match event {
                EventType::Connected => news = Some(PadNews::Connected(gilrs.gamepad(id).name().into())),
                EventType::Disconnected => news = known.map(|_| PadNews::Lost).or(news),
                _ => {
                    let mut pad = known.unwrap_or(Pad {
                        id,
                        buttons: [false; _],
                        stick: Vec2::ZERO,
                        steering: Actions::NONE,
                    });
                    pad.apply(event);
                    self.pads.push(pad);
                }
            }
            controls.set(Device::Pads, self.pads.iter().fold(Actions::NONE, |all, pad| all | pad.actions()));
        }
        news
    }

    /// Shakes the pad that was used last, if it can be shaken.
    pub fn rumble(&mut self, percent: u8, ticks: u16) {
        let (Some(gilrs), Some(pad)) = (&mut self.gilrs, self.pads.last()) else { return };
        if !gilrs.connected_gamepad(pad.id).is_some_and(|pad| pad.is_ff_supported()) {
            return;
        }
        let magnitude = (u32::from(percent.min(100)) * u32::from(u16::MAX) / 100) as u16;
        let time = Ticks::from_ms(u32::from(ticks) * 1000 / TICKS_PER_SECOND);
        let mut effect = EffectBuilder::new();
        for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
            effect.add_effect(BaseEffect {
                kind,
                scheduling: Replay { play_for: time, ..Replay::default() },
                ..BaseEffect::default()
            });
        }
        self.rumble = effect
            .repeat(Repeat::For(time))
            .gamepads(&[pad.id])
            .finish(gilrs)
            .ok()
            .filter(|effect| effect.play().is_ok());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stick_has_a_dead_zone_that_it_does_not_flicker_across() {
        let mut held = Actions::NONE;
        let rights = [0.0, 0.25, 0.35, 0.25, 0.15, 0.25].map(|x| {
            held = stick_actions(Vec2::new(x, 0.0), held);
            held.contains(Action::Right)
        });
        assert_eq!(rights, [false, false, true, true, false, false]);
    }

    #[test]
    fn a_sloppy_run_is_no_duck() {
        assert_eq!(stick_actions(Vec2::new(0.85, -0.5), Actions::NONE), Action::Right.into());
    }
}
