//! SDL's mapping lines: `GUID,name,a:b0,dpleft:-a0,lefty:a1~,+leftx:h0.2,platform:Linux,`.

use super::guid::Guid;
use crate::formats::FormatError;
use crate::formats::spelling::{UnknownWord, look_up};
use crate::input::PadButton;

const PLATFORM: &str = match (cfg!(windows), cfg!(target_os = "macos")) {
    (true, _) => "Windows",
    (_, true) => "Mac OS X",
    _ => "Linux",
};
const PLATFORMS: [&str; 5] = ["Windows", "Mac OS X", "Linux", "Android", "iOS"];

#[rustfmt::skip]
const TARGETS: [(&str, Target); 36] = {
    use Target::{Button as To, Stick, Unnamed, Unused};
    [
        ("a", To(PadButton::South)), ("b", To(PadButton::East)), ("x", To(PadButton::West)), ("y", To(PadButton::North)),
        ("leftshoulder", To(PadButton::LeftBumper)), ("rightshoulder", To(PadButton::RightBumper)),
        ("lefttrigger", To(PadButton::LeftTrigger)), ("righttrigger", To(PadButton::RightTrigger)),
        ("back", To(PadButton::Select)), ("start", To(PadButton::Start)), ("guide", To(PadButton::Guide)),
        ("dpleft", To(PadButton::Left)), ("dpright", To(PadButton::Right)),
        ("dpup", To(PadButton::Up)), ("dpdown", To(PadButton::Down)),
        ("leftstick", To(PadButton::LeftStick)), ("rightstick", To(PadButton::RightStick)),
        ("leftx", Stick(0, AxisRange::WHOLE)), ("lefty", Stick(1, AxisRange::WHOLE)),
        ("rightx", Stick(2, AxisRange::WHOLE)), ("righty", Stick(3, AxisRange::WHOLE)),
        ("leftz", Unused), ("rightz", Unused),
        ("c", Unnamed), ("z", Unnamed), ("touchpad", Unnamed),
        ("paddle1", Unnamed), ("paddle2", Unnamed), ("paddle3", Unnamed), ("paddle4", Unnamed),
        ("misc1", Unnamed), ("misc2", Unnamed), ("misc3", Unnamed), ("misc4", Unnamed), ("misc5", Unnamed),
        ("misc6", Unnamed),
    ]
};
/// Fields that describe the pad and bind nothing.
const NOTES: [&str; 5] = ["crc", "type", "face", "sdk>=", "sdk<="];

/// A part of an axis that runs from -1 to 1. It may run backwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AxisRange {
    start: f32,
    end: f32,
}

impl AxisRange {
    pub const WHOLE: Self = Self { start: -1.0, end: 1.0 };
    pub const POSITIVE: Self = Self { start: 0.0, end: 1.0 };
    pub const NEGATIVE: Self = Self { start: 0.0, end: -1.0 };

    /// How far along it a value lies, from 0 to 1.
    pub fn fraction_at(self, value: f32) -> Option<f32> {
        Some((value - self.start) / (self.end - self.start)).filter(|share| (0.0..=1.0).contains(share))
    }

    pub fn value_at(self, share: f32) -> f32 {
        self.start + share * (self.end - self.start)
    }

    /// Takes a `+` or a `-` off the front of a word.
    fn split(word: &str) -> (Self, &str) {
        match word.split_at_checked(1) {
            Some(("+", rest)) => (Self::POSITIVE, rest),
            Some(("-", rest)) => (Self::NEGATIVE, rest),
            _ => (Self::WHOLE, word),
        }
    }
}

/// One of a pad's inputs, by SDL's number for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RawInput {
    Button(u8),
    Axis(u8, AxisRange),
    /// The directions are bits: 1 is up, 2 right, 4 down and 8 left.
    Hat(u8, u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Button(PadButton),
    /// A part of an axis. The left stick has 0, which runs to the right, and 1, which runs down. The right
    /// stick has 2 and 3.
    Stick(usize, AxisRange),
    /// A button that settings know only by its number.
    Unnamed,
    Unused,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    pub guid: Guid,
    pub name: String,
    pub bindings: Vec<(RawInput, Target)>,
}

/// The mappings for this system, and the mistakes. A mistake in a field costs that field alone.
pub fn parse(text: &str) -> (Vec<Mapping>, Vec<FormatError>) {
    let mut mappings = Vec::new();
    let mut mistakes = Vec::new();
    for (line, words) in (1..).zip(text.lines()) {
        let mut report = |cause: String| mistakes.push(FormatError::at_line(line, cause));
        mappings.extend(parse_line(words.trim(), &mut report));
    }
    (mappings, mistakes)
}

fn parse_line(line: &str, report: &mut impl FnMut(String)) -> Option<Mapping> {
    let mut fields = line.split(',').map(str::trim);
    let guid = fields.next()?;
    // These name SDL's own drivers.
    if line.is_empty() || line.starts_with('#') || ["xinput", "hidapi", "default"].contains(&guid) {
        return None;
    }
    let guid = guid.parse().map_err(&mut *report).ok()?;
    let name = fields.next().unwrap_or_default().to_owned();
    let fields = fields.map(|field| field.split('#').next().unwrap_or_default().trim());

    let mut bindings = Vec::new();
    let mut is_by_label = false;
    for field in fields.filter(|field| !field.is_empty()) {
        let Some((key, value)) = field.split_once(':') else {
            report(format!("`{field}` is not a binding such as `a:b0`"));
            continue;
        };
        let value = value.trim();
        match key.trim().to_ascii_lowercase().as_str() {
            "platform" if value.eq_ignore_ascii_case(PLATFORM) => {}
            "platform" => {
                if !PLATFORMS.iter().any(|other| other.eq_ignore_ascii_case(value)) {
                    report(UnknownWord::new("platform", value, PLATFORMS).to_string());
                }
                return None;
            }
            "hint" => is_by_label = value.starts_with("SDL_GAMECONTROLLER_USE_BUTTON_LABELS"),
            key if NOTES.contains(&key) || value.is_empty() => {}
            key => bindings.extend(parse_binding(key, value).map_err(&mut *report).ok()),
        }
    }
    if bindings.is_empty() {
        report("the mapping binds nothing".into());
        return None;
    }
    if is_by_label {
        for (_, target) in &mut bindings {
            *target = by_place(*target);
        }
    }
    Some(Mapping { guid, name, bindings })
}

fn parse_binding(key: &str, value: &str) -> Result<(RawInput, Target), String> {
    let source = parse_source(&value.to_ascii_lowercase())
        .ok_or_else(|| format!("`{value}` is not an input such as b0, a1, -a2, a3~ or h0.4"))?;
    let (range, name) = AxisRange::split(key);
    let named = look_up("control", name, &TARGETS).map_err(|error| error.to_string())?;
    let target = match (named, source) {
        // A button that is up must leave the stick in the middle.
        (Target::Stick(axis, _), RawInput::Button(_) | RawInput::Hat(..)) if range == AxisRange::WHOLE => {
            Target::Stick(axis, AxisRange::POSITIVE)
        }
        (Target::Stick(axis, _), _) => Target::Stick(axis, range),
        (target, _) => target,
    };
    Ok((source, target))
}

fn parse_source(word: &str) -> Option<RawInput> {
    let (range, word) = AxisRange::split(word);
    let (kind, number) = word.split_at_checked(1)?;
    match kind {
        "a" => match number.strip_suffix('~') {
            Some(number) => {
                Some(RawInput::Axis(number.parse().ok()?, AxisRange { start: range.end, end: range.start }))
            }
            None => Some(RawInput::Axis(number.parse().ok()?, range)),
        },
        "b" => Some(RawInput::Button(number.parse().ok()?)),
        "h" => {
            let (hat, directions) = number.split_once('.')?;
            Some(RawInput::Hat(hat.parse().ok()?, directions.parse().ok().filter(|&bits| bits < 16)?))
        }
        _ => None,
    }
}

/// Where a Nintendo pad has the button that bears this one's letter.
fn by_place(target: Target) -> Target {
    match target {
        Target::Button(PadButton::South) => Target::Button(PadButton::East),
        Target::Button(PadButton::East) => Target::Button(PadButton::South),
        Target::Button(PadButton::West) => Target::Button(PadButton::North),
        Target::Button(PadButton::North) => Target::Button(PadButton::West),
        other => other,
    }
}
