//! A pad as the system describes it, and which of its inputs is which control.

use std::ops::RangeInclusive;

use gilrs_core::native_ev_codes as native;

use super::guid::Guid;
use super::mapping::{AxisRange, RawInput, Target};
use crate::input::{PadButton, PadFamily};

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
/// The bits of a hat's directions in a mapping.
const HAT_UP: u8 = 1;
const HAT_RIGHT: u8 = 2;
const HAT_DOWN: u8 = 4;
const HAT_LEFT: u8 = 8;

/// Joins a range of one input to the control that it gives. A button is an input that is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    pub code: Code,
    pub range: AxisRange,
    pub target: Target,
}

/// Its inputs are in SDL's order, which mappings count by.
#[derive(Clone, Debug)]
pub struct PadHardware {
    pub guid: Guid,
    pub name: String,
    pub family: PadFamily,
    buttons: Vec<Code>,
    axes: Vec<Code>,
    /// The horizontal axis of each. The next code is its vertical axis.
    hats: Vec<Code>,
}

impl PadHardware {
    pub fn new(
        guid: Guid,
        name: &str,
        family: PadFamily,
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

    pub fn has(&self, source: RawInput) -> bool {
        match source {
            RawInput::Button(number) => usize::from(number) < self.buttons.len(),
            RawInput::Axis(number, _) => usize::from(number) < self.axes.len(),
            RawInput::Hat(number, _) => usize::from(number) < self.hats.len(),
        }
    }

    /// A binding of an input that this pad lacks is left out, as SDL does.
    pub fn routes(&self, bindings: &[(RawInput, Target)]) -> Vec<Route> {
        let mut routes = Vec::new();
        for &(source, target) in bindings.iter().filter(|(source, _)| self.has(*source)) {
            let mut connect = |code, range| routes.push(Route { code, range, target });
            match source {
                RawInput::Button(number) => connect(self.buttons[usize::from(number)], AxisRange::POSITIVE),
                RawInput::Axis(number, range) => connect(self.axes[usize::from(number)], range),
                RawInput::Hat(number, directions) => {
                    let horizontal = self.hats[usize::from(number)];
                    let vertical = horizontal + 1;
                    let sides = [
                        (HAT_UP, vertical, AxisRange::NEGATIVE),
                        (HAT_RIGHT, horizontal, AxisRange::POSITIVE),
                        (HAT_DOWN, vertical, AxisRange::POSITIVE),
                        (HAT_LEFT, horizontal, AxisRange::NEGATIVE),
                    ];
                    for (bit, code, range) in sides {
                        if directions & bit != 0 {
                            connect(code, range);
                        }
                    }
                }
            }
        }
        // Every other button can still be bound, by its number. So can one that stands for the right stick,
        // which only library games read.
        let is_named = |route: &Route| !matches!(route.target, Target::Unused | Target::Stick(2.., _));
        for &code in &self.buttons {
            if !routes.iter().any(|route| route.code == code && is_named(route)) {
                routes.push(Route { code, range: AxisRange::POSITIVE, target: Target::Unnamed });
            }
        }
        routes
    }

    /// For a pad that no mapping knows: what the system's codes say that its inputs are.
    pub fn standard_bindings(&self) -> Vec<(RawInput, Target)> {
        // Linux's codes for North and West are also those for X and Y, and most drivers go by the letter.
        let [west, north] = match self.family {
            PadFamily::Xbox if IS_LINUX => [native::BTN_NORTH, native::BTN_WEST],
            _ => [native::BTN_WEST, native::BTN_NORTH],
        };
        let plain_buttons = [
            (native::BTN_SOUTH, PadButton::South),
            (native::BTN_EAST, PadButton::East),
            (west, PadButton::West),
            (north, PadButton::North),
            (native::BTN_LT, PadButton::LeftBumper),
            (native::BTN_RT, PadButton::RightBumper),
            (native::BTN_SELECT, PadButton::Select),
            (native::BTN_START, PadButton::Start),
            (native::BTN_MODE, PadButton::Guide),
            (native::BTN_LTHUMB, PadButton::LeftStick),
            (native::BTN_RTHUMB, PadButton::RightStick),
        ];
        let mut bindings = Vec::new();
        let mut bind =
            |source: Option<RawInput>, target| bindings.extend(source.map(|source| (source, target)));
        for (code, button) in plain_buttons {
            bind(self.button(code.into_u32()), Target::Button(button));
        }
        bind(self.axis(native::AXIS_LSTICKX.into_u32()), Target::Stick(0, AxisRange::WHOLE));
        bind(self.axis(native::AXIS_LSTICKY.into_u32()), Target::Stick(1, AxisRange::WHOLE));

        // With no other right stick, the Z axes are that stick. On a joystick they are a throttle and a twist.
        let is_gamepad = self.button(native::BTN_SOUTH.into_u32()).is_some();
        let has_right_stick = self.axis(native::AXIS_RSTICKX.into_u32()).is_some();
        let has_z_triggers = IS_LINUX && is_gamepad && has_right_stick;
        let right_stick = if IS_LINUX && is_gamepad && !has_right_stick {
            [native::AXIS_LEFTZ, native::AXIS_RIGHTZ]
        } else {
            [native::AXIS_RSTICKX, native::AXIS_RSTICKY]
        };
        for (axis, code) in (2..).zip(right_stick) {
            bind(self.axis(code.into_u32()), Target::Stick(axis, AxisRange::WHOLE));
        }

        let d_pad = [
            (PadButton::Left, HAT_LEFT, native::BTN_DPAD_LEFT),
            (PadButton::Right, HAT_RIGHT, native::BTN_DPAD_RIGHT),
            (PadButton::Up, HAT_UP, native::BTN_DPAD_UP),
            (PadButton::Down, HAT_DOWN, native::BTN_DPAD_DOWN),
        ];
        // The driver for wireless Xbox 360 pads puts the D-pad on spare buttons.
        for ((button, direction, code), spare) in d_pad.into_iter().zip(BTN_TRIGGER_HAPPY..) {
            let hat = Some(RawInput::Hat(0, direction)).filter(|&hat| self.has(hat));
            let key = self.button(code.into_u32());
            bind(hat, Target::Button(button));
            bind(key, Target::Button(button));
            if hat.is_none() && key.is_none() {
                bind(self.button(spare), Target::Button(button));
            }
        }

        let triggers = [
            (PadButton::LeftTrigger, native::BTN_LT2, native::AXIS_LT2, ABS_BRAKE, native::AXIS_LEFTZ),
            (PadButton::RightTrigger, native::BTN_RT2, native::AXIS_RT2, ABS_GAS, native::AXIS_RIGHTZ),
        ];
        for (button, key, axis, pedal, z) in triggers {
            let analogue = self.axis(axis.into_u32()).or(self.axis(pedal));
            let digital = self.button(key.into_u32());
            let z = if has_z_triggers && digital.is_none() { self.axis(z.into_u32()) } else { None };
            bind(analogue.or(z), Target::Button(button));
            bind(digital, Target::Button(button));
        }
        bindings
    }

    fn button(&self, code: Code) -> Option<RawInput> {
        Some(RawInput::Button(number_of(code, &self.buttons)?))
    }

    fn axis(&self, code: Code) -> Option<RawInput> {
        Some(RawInput::Axis(number_of(code, &self.axes)?, AxisRange::WHOLE))
    }
}

fn number_of(code: Code, codes: &[Code]) -> Option<u8> {
    codes.iter().position(|&other| other == code)?.try_into().ok()
}

/// From -1 to 1. The middle of a range that has none, such as 0 to 255, is the value above it.
pub fn normalise(value: i32, range: RangeInclusive<i32>) -> f32 {
    let value = f64::from(value);
    let least = f64::from(*range.start());
    let most = f64::from(*range.end());
    if most - least == 1.0 {
        return if value > least { 1.0 } else { -1.0 };
    }
    let middle = ((least + most) / 2.0).ceil();
    let reach = if value < middle { middle - least } else { most - middle };
    ((value - middle) / reach.max(1.0)).clamp(-1.0, 1.0) as f32
}
