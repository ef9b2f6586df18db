//! A pad as the system describes it, and which of its inputs is which control.

use std::ops::RangeInclusive;

use gilrs_core::native_ev_codes as native;

use super::guid::Guid;
use super::mapping::{Source, Span, Target};
use crate::runtime::window::{Button, Family};

/// The system's number for a button or an axis. Settings store it for a button that has no name.
pub type Code = u32;

const IS_LINUX: bool = cfg!(target_os = "linux");
/// Linux's kinds of event, which the codes of `linux/input-event-codes.h` are added to.
pub const KEY: Code = 1 << 16;
pub const ABS: Code = 3 << 16;
const BTN_JOYSTICK: Code = KEY + 0x120;
const BTN_TRIGGER_HAPPY: Code = KEY + 0x2C0;
const ABS_GAS: Code = ABS + 9;
const ABS_BRAKE: Code = ABS + 10;
const MAX_HATS: u32 = 4;

/// A stretch of one input, and what it works. A button is an input that is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wire {
    pub code: Code,
    pub span: Span,
    pub target: Target,
}

/// Its inputs are in SDL's order, which mappings count by.
#[derive(Clone, Debug)]
pub struct Hardware {
    pub guid: Guid,
    pub name: String,
    pub family: Family,
    buttons: Vec<Code>,
    axes: Vec<Code>,
    /// The axis across of each. The next code is the axis down.
    hats: Vec<Code>,
}

impl Hardware {
    pub fn new(
        guid: Guid,
        name: &str,
        family: Family,
        mut buttons: Vec<Code>,
        all_axes: impl IntoIterator<Item = (Code, RangeInclusive<i32>)>,
    ) -> Self {
        if IS_LINUX {
            buttons.sort_by_key(|&code| (code < BTN_JOYSTICK, code));
        }
        let first_hat = native::AXIS_DPADX.into_u32();
        let mut axes = Vec::new();
        let mut hats = Vec::new();
        for (code, range) in all_axes {
            // The Steam Deck has touchpads and triggers on the hats' codes, and SDL counts those as axes.
            let is_digital = range.end().abs_diff(*range.start()) <= 2;
            match code.checked_sub(first_hat).filter(|&offset| offset < 2 * MAX_HATS && is_digital) {
                Some(offset) => hats.push(code - offset % 2),
                None => axes.push(code),
            }
        }
        hats.dedup();
        Self { guid, name: name.into(), family, buttons, axes, hats }
    }

    pub fn has(&self, source: Source) -> bool {
        match source {
            Source::Button(number) => usize::from(number) < self.buttons.len(),
            Source::Axis(number, _) => usize::from(number) < self.axes.len(),
            Source::Hat(number, _) => usize::from(number) < self.hats.len(),
        }
    }

    /// A binding of an input that this pad lacks is left out, as SDL does.
    pub fn wire(&self, bindings: &[(Source, Target)]) -> Vec<Wire> {
        let mut wires = Vec::new();
        for &(source, target) in bindings.iter().filter(|(source, _)| self.has(*source)) {
            let mut connect = |code, span| wires.push(Wire { code, span, target });
            match source {
                Source::Button(number) => connect(self.buttons[usize::from(number)], Span::POSITIVE),
                Source::Axis(number, span) => connect(self.axes[usize::from(number)], span),
                Source::Hat(number, directions) => {
                    let across = self.hats[usize::from(number)];
                    let down = across + 1;
                    let clockwise = [
                        (down, Span::NEGATIVE),
                        (across, Span::POSITIVE),
                        (down, Span::POSITIVE),
                        (across, Span::NEGATIVE),
                    ];
                    for (bit, (code, span)) in clockwise.into_iter().enumerate() {
                        if directions >> bit & 1 == 1 {
                            connect(code, span);
                        }
                    }
                }
            }
        }
        // Every other button can still be bound, by its number.
        for &code in &self.buttons {
            if !wires.iter().any(|wire| wire.code == code && wire.target != Target::Unused) {
                wires.push(Wire { code, span: Span::POSITIVE, target: Target::Unnamed });
            }
        }
        wires
    }

    /// For a pad that no mapping knows: what the system's codes say that its inputs are.
    pub fn standard_bindings(&self) -> Vec<(Source, Target)> {
        // Linux's codes for North and West are also those for X and Y, and most drivers go by the letter.
        let [west, north] = match self.family {
            Family::Xbox if IS_LINUX => [native::BTN_NORTH, native::BTN_WEST],
            _ => [native::BTN_WEST, native::BTN_NORTH],
        };
        let plain_buttons = [
            (native::BTN_SOUTH, Button::SOUTH),
            (native::BTN_EAST, Button::EAST),
            (west, Button::WEST),
            (north, Button::NORTH),
            (native::BTN_LT, Button::LEFT_BUMPER),
            (native::BTN_RT, Button::RIGHT_BUMPER),
            (native::BTN_SELECT, Button::SELECT),
            (native::BTN_START, Button::START),
            (native::BTN_MODE, Button::GUIDE),
            (native::BTN_LTHUMB, Button::LEFT_STICK),
            (native::BTN_RTHUMB, Button::RIGHT_STICK),
        ];
        let mut bindings = Vec::new();
        let mut bind =
            |source: Option<Source>, target| bindings.extend(source.map(|source| (source, target)));
        for (code, button) in plain_buttons {
            bind(self.button(code.into_u32()), Target::Button(button));
        }
        bind(self.axis(native::AXIS_LSTICKX.into_u32()), Target::Stick(0, Span::WHOLE));
        bind(self.axis(native::AXIS_LSTICKY.into_u32()), Target::Stick(1, Span::WHOLE));

        let d_pad = [
            (Button::LEFT, 8, native::BTN_DPAD_LEFT),
            (Button::RIGHT, 2, native::BTN_DPAD_RIGHT),
            (Button::UP, 1, native::BTN_DPAD_UP),
            (Button::DOWN, 4, native::BTN_DPAD_DOWN),
        ];
        // The driver for wireless Xbox 360 pads puts the D-pad on spare buttons.
        for ((button, direction, code), spare) in d_pad.into_iter().zip(BTN_TRIGGER_HAPPY..) {
            let hat = Some(Source::Hat(0, direction)).filter(|&hat| self.has(hat));
            let key = self.button(code.into_u32());
            bind(hat, Target::Button(button));
            bind(key.or(self.button(spare).filter(|_| hat.is_none())), Target::Button(button));
        }

        // With no other right stick, the Z axes are that stick. On a joystick they are a throttle and a twist.
        let has_z_triggers = IS_LINUX
            && self.axis(native::AXIS_RSTICKX.into_u32()).is_some()
            && self.button(native::BTN_SOUTH.into_u32()).is_some();
        let triggers = [
            (Button::LEFT_TRIGGER, native::BTN_LT2, native::AXIS_LT2, ABS_BRAKE, native::AXIS_LEFTZ),
            (Button::RIGHT_TRIGGER, native::BTN_RT2, native::AXIS_RT2, ABS_GAS, native::AXIS_RIGHTZ),
        ];
        for (button, key, axis, pedal, z) in triggers {
            let analogue = self.axis(axis.into_u32()).or(self.axis(pedal));
            let digital = self.button(key.into_u32());
            let z = self.axis(z.into_u32()).filter(|_| has_z_triggers && digital.is_none());
            bind(analogue.or(z), Target::Button(button));
            bind(digital, Target::Button(button));
        }
        bindings
    }

    fn button(&self, code: Code) -> Option<Source> {
        Some(Source::Button(number_of(code, &self.buttons)?))
    }

    fn axis(&self, code: Code) -> Option<Source> {
        Some(Source::Axis(number_of(code, &self.axes)?, Span::WHOLE))
    }
}

fn number_of(code: Code, codes: &[Code]) -> Option<u8> {
    codes.iter().position(|&other| other == code)?.try_into().ok()
}

/// From -1 to 1. The middle of a range that has none, such as 0 to 255, is the value above it.
pub fn normalise(value: i32, range: RangeInclusive<i32>) -> f32 {
    let [value, least, most] = [value, *range.start(), *range.end()].map(f64::from);
    if most - least == 1.0 {
        return if value > least { 1.0 } else { -1.0 };
    }
    let middle = ((least + most) / 2.0).ceil();
    let reach = if value < middle { middle - least } else { most - middle };
    ((value - middle) / reach.max(1.0)).clamp(-1.0, 1.0) as f32
}
