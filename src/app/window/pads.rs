//! Game controllers, and the only user of gilrs. Every pad that is plugged in plays.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};
use glam::Vec2;

use super::controls::{Controls, Device, Press};
use super::{Button, Family};
use crate::app::{Config, Home};
use crate::base::TICKS_PER_SECOND;
use crate::game::{Action, Actions};

/// In the order of the buttons' names. gilrs's `LeftTrigger` is the bumper.
#[rustfmt::skip]
const PLACES: [gilrs::Button; 17] = {
    use gilrs::Button::*;
    [
        South, East, West, North, LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2, Select, Start,
        DPadLeft, DPadRight, DPadUp, DPadDown, LeftThumb, RightThumb, Mode,
    ]
};

/// Up and down need a firmer push, so that running never turns into a duck.
const VERTICAL_EXTRA: f32 = 0.3;
const FIRMEST: f32 = 0.9;
/// A direction lets go at this share of the push that takes hold, so that it never flickers.
const HYSTERESIS: f32 = 0.7;

fn stick_actions(stick: Vec2, dead_zone: f32, before: Actions) -> Actions {
    let [across, upright] = [dead_zone, dead_zone + VERTICAL_EXTRA].map(|zone| zone.min(FIRMEST));
    let pushes = [
        (Action::Left, -stick.x, across),
        (Action::Right, stick.x, across),
        (Action::Up, stick.y, upright),
        (Action::Down, -stick.y, upright),
    ];
    let held = pushes
        .into_iter()
        .filter(|&(action, push, zone)| push > zone * if before.contains(action) { HYSTERESIS } else { 1.0 });
    held.map(|(action, ..)| Actions::from(action)).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PadIdentity {
    pub name: String,
    pub uuid: String,
    pub family: Family,
}

/// Kept here, since gilrs does not clear its own state when a pad is unplugged.
struct Pad {
    id: GamepadId,
    identity: PadIdentity,
    is_used: bool,
    down: Vec<Button>,
    stick: Vec2,
    steering: Actions,
}

impl Pad {
    fn new(pad: Gamepad) -> Self {
        let uuid = format!("{:032x}", u128::from_be_bytes(pad.uuid()));
        let identity =
            PadIdentity { name: pad.name().into(), uuid, family: Family::of_vendor(pad.vendor_id()) };
        let down = Vec::with_capacity(PLACES.len());
        Self { id: pad.id(), identity, is_used: false, down, stick: Vec2::ZERO, steering: Actions::NONE }
    }

    fn apply(&mut self, event: EventType, dead_zone: f32) -> Option<Press> {
        match event {
            EventType::ButtonPressed(place, code) | EventType::ButtonReleased(place, code) => {
                let place = PLACES.iter().position(|&known| known == place);
                let button = place.map_or(Button::Raw(code.into_u32()), Button::Placed);
                let pressed = matches!(event, EventType::ButtonPressed(..)).then_some(button);
                self.down.retain(|&other| other != button);
                self.down.extend(pressed);
                return pressed.map(Press::Button);
            }
            EventType::AxisChanged(Axis::LeftStickX, value, _) => self.stick.x = value,
            EventType::AxisChanged(Axis::LeftStickY, value, _) => self.stick.y = value,
            _ => {}
        }
        let before = self.steering;
        self.steering = stick_actions(self.stick, dead_zone, before);
        // A slanting push is one step in a menu, not two.
        (before == Actions::NONE && self.steering != before).then_some(Press::Stick(self.steering))
    }

    fn actions(&self, config: &Config) -> Actions {
        let bindings = config.buttons_of(&self.identity.uuid);
        self.down.iter().map(|&button| bindings.actions(button, false)).chain([self.steering]).collect()
    }
}

pub enum PadNews {
    Connected(String),
    /// One that had been used.
    Lost,
}

#[derive(Default)]
pub struct Pads {
    gilrs: Option<Gilrs>,
    /// The one that was used last is last.
    pads: Vec<Pad>,
    /// A rumble stops when its handle is dropped.
    rumble: Option<Effect>,
}

impl Pads {
    pub fn open(home: &Home) -> Self {
        let mappings = std::fs::read(home.pad_mappings()).unwrap_or_default();
        // The default for triggers is three quarters of the way, which is late for a shot.
        let builder = GilrsBuilder::new().set_axis_to_btn(0.35, 0.25);
        let gilrs = builder.add_mappings(&crate::formats::text::decode(&mappings)).build();
        let gilrs = gilrs.inspect_err(|cause| log::warn!("no pads: {cause}")).ok();
        let pads = gilrs.iter().flat_map(Gilrs::gamepads).map(|(_, pad)| Pad::new(pad)).collect();
        Self { gilrs, pads, rumble: None }
    }

    /// The one that was used last comes first.
    pub fn identities(&self) -> impl Iterator<Item = &PadIdentity> {
        self.pads.iter().rev().map(|pad| &pad.identity)
    }

    pub fn poll(&mut self, config: &Config, controls: &mut Controls) -> Option<PadNews> {
        let mut news = None;
        while let Some(gilrs::Event { id, event, .. }) = self.gilrs.as_mut()?.next_event() {
            match (event, self.pads.iter().position(|pad| pad.id == id)) {
                (EventType::Connected, None) => {
                    self.pads.insert(0, Pad::new(self.gilrs.as_ref()?.gamepad(id)));
                    news = Some(PadNews::Connected(self.pads[0].identity.name.clone()));
                }
                (EventType::Disconnected, Some(at)) => news = self.unplug(at, controls).or(news),
                (_, Some(at)) => {
                    if let Some(press) = self.pads[at].apply(event, config.pad.dead_zone.fraction()) {
                        self.pads[at].is_used = true;
                        self.pads[at..].rotate_left(1);
                        controls.press(press);
                    }
                }
                (_, None) => {}
            }
            controls.set(Device::Pads, self.pads.iter().map(|pad| pad.actions(config)).collect());
        }
        news
    }

    fn unplug(&mut self, at: usize, controls: &mut Controls) -> Option<PadNews> {
        let pad = self.pads.remove(at);
        controls.is_pad_in_use &= !self.pads.is_empty();
        pad.is_used.then_some(PadNews::Lost)
    }

    /// Shakes the pad that was used last, if it can be shaken.
    pub fn rumble(&mut self, percent: u8, ticks: u16) {
        let (Some(gilrs), Some(pad)) = (&mut self.gilrs, self.pads.last()) else { return };
        if percent == 0 || !gilrs.connected_gamepad(pad.id).is_some_and(|pad| pad.is_ff_supported()) {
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
            held = stick_actions(Vec2::new(x, 0.0), 0.3, held);
            held.contains(Action::Right)
        });
        assert_eq!(rights, [false, false, true, true, false, false]);
    }

    #[test]
    fn a_sloppy_run_is_no_duck() {
        assert_eq!(stick_actions(Vec2::new(0.85, -0.5), 0.3, Actions::NONE), Action::Right.into());
    }
}
