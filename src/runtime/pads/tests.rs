//! Pads as Linux presents them, from the raw input to the press.

use std::ops::RangeInclusive;
use std::time::{Duration, UNIX_EPOCH};

use glam::{Vec2, uvec2};

use super::connected::{ConnectedPads, PadChange};
use super::database::{self, MappingDatabase};
use super::hardware::{ABS, Code, KEY, PadHardware, normalise};
use super::ignored::IgnoreList;
use super::mapping;
use super::pad::Pad;
use crate::draw::Layout;
use crate::input::{
    Action, Actions, DeviceInput, Held, InputBuffer, MappingOrigin, PadButton, PadFamily, Press, Rebinding,
    TakeInput,
};
use crate::runtime::Settings;

const XBOX_360: &str = "030000005e0400008e02000014010000";
const UNLISTED: &str = "03000000341200007856000001000000";
const XPAD_KEYS: [Code; 11] = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13A, 0x13B, 0x13C, 0x13D, 0x13E];
const XPAD_AXES: [Code; 8] = [0, 1, 2, 3, 4, 5, 16, 17];
const A: Code = KEY + 0x130;
const START: Code = KEY + 0x13B;

fn hardware(
    guid: &str,
    keys: impl IntoIterator<Item = Code>,
    axes: impl IntoIterator<Item = Code>,
) -> PadHardware {
    let guid: super::Guid = guid.parse().unwrap();
    let range = |axis| -> RangeInclusive<i32> { if (16..24).contains(&axis) { -1..=1 } else { 0..=255 } };
    let family = PadFamily::of_vendor(guid.model().map(|(vendor, _)| vendor));
    let keys = keys.into_iter().map(|key| KEY + key).collect();
    PadHardware::new(guid, "Pad", family, keys, axes.into_iter().map(|axis| (ABS + axis, range(axis))))
}

fn xpad(guid: &str) -> PadHardware {
    hardware(guid, XPAD_KEYS, XPAD_AXES)
}

fn database_of(lines: &str) -> MappingDatabase {
    let mut database = MappingDatabase::default();
    database.add("mine.txt".as_ref(), lines);
    database
}

#[derive(Default)]
struct Rig {
    group: ConnectedPads,
    settings: Settings,
    input: InputBuffer,
    time: Duration,
}

impl Rig {
    fn new(pads: &[PadHardware], own_lines: &str) -> Self {
        let mut rig = Self::default();
        for (id, pad) in pads.iter().enumerate() {
            rig.group.plug(id, Pad::new(pad, &database_of(own_lines)));
        }
        rig
    }

    /// The names of what this pressed.
    fn set(&mut self, pad: usize, code: Code, value: f32) -> Vec<String> {
        let change = PadChange { id: pad, code, value, time: UNIX_EPOCH + self.time };
        self.group.set(change, &self.settings, &mut self.input);
        let name = |press| match press {
            Press::Button(button) => button.to_string(),
            Press::Stick(push) => format!("stick {}", push.iter().next().unwrap().name()),
            other => panic!("{other:?}"),
        };
        std::iter::from_fn(|| self.input.next_press()).map(name).collect()
    }

    fn presses(&mut self, inputs: &[(Code, f32)]) -> String {
        Vec::from_iter(inputs.iter().flat_map(|&(code, value)| self.set(0, code, value))).join(", ")
    }

    fn set_focus(&mut self, has_focus: bool) {
        self.group.set_focus(has_focus, &self.settings, &mut self.input);
    }
}

/// An input's value, and what it must press.
type Push = (f32, &'static str);

/// One field of a line, read without the parser: its input, that input's value at rest, and its pushes.
fn expectation(field: &str) -> Option<(Code, f32, Vec<Push>)> {
    #[rustfmt::skip]
    let names = [
        ("a", "South"), ("b", "East"), ("x", "West"), ("y", "North"), ("back", "Select"), ("start", "Start"),
        ("guide", "Guide"), ("leftshoulder", "LeftBumper"), ("rightshoulder", "RightBumper"),
        ("lefttrigger", "LeftTrigger"), ("righttrigger", "RightTrigger"), ("leftstick", "LeftStick"),
        ("rightstick", "RightStick"), ("dpleft", "Left"), ("dpright", "Right"), ("dpup", "Up"),
        ("dpdown", "Down"), ("-leftx", "stick left"), ("+leftx", "stick right"), ("leftx", "stick right"),
        ("-lefty", "stick up"), ("+lefty", "stick down"), ("lefty", "stick down"),
    ];
    let (key, input) = field.split_once(':')?;
    let name = names.iter().find(|named| named.0 == key)?.1;
    let number: Code =
        input.trim_matches(|letter: char| !letter.is_ascii_digit()).replace("0.", "").parse().ok()?;
    let axis = ABS + if number < 16 { number } else { number + 8 };
    let end = if input.ends_with('~') { -1.0 } else { 1.0 };
    Some(match (&input[..1], key) {
        ("b", _) => (KEY + 0x120 + number, 0.0, vec![(1.0, name)]),
        ("h", _) => {
            let axis = ABS + if matches!(number, 2 | 8) { 16 } else { 17 };
            (axis, 0.0, vec![(if matches!(number, 1 | 8) { -1.0 } else { 1.0 }, name)])
        }
        ("+", _) => (axis, 0.0, vec![(1.0, name)]),
        ("-", _) => (axis, 0.0, vec![(-1.0, name)]),
        (_, "leftx") => (axis, 0.0, vec![(end, name), (-end, "stick left")]),
        (_, "lefty") => (axis, 0.0, vec![(end, name), (-end, "stick up")]),
        (_, "lefttrigger" | "righttrigger") => (axis, -end, vec![(end, name)]),
        _ => (axis, 0.0, vec![(end, name)]),
    })
}

#[test]
fn every_control_of_every_listed_pad_presses_what_its_line_says_and_lets_go() {
    let text = database::bundled_text();
    let (mappings, mistakes) = mapping::parse(&text);
    assert!(mappings.len() > 700 && mappings.len() == text.lines().count(), "{}", mappings.len());
    assert!(mistakes.is_empty(), "{mistakes:?}");
    assert!(text.lines().filter(|line| line.contains(":-a")).count() > 30);

    for line in text.lines() {
        let pad = hardware(&line[..32], 0x120..0x1FF, (0..18).chain(24..62));
        let mut rig = Rig::new(&[pad], "");
        for field in line.split(',').skip(2) {
            let Some((code, rest, pushes)) = expectation(field) else { continue };
            rig.set(0, code, rest);
            for (value, name) in pushes {
                let pressed = rig.set(0, code, value);
                let bindings_of_input = line.matches(&field[field.find(':').unwrap()..]).count();
                assert!(pressed.iter().any(|pressed| pressed == name), "{field} gave {pressed:?} in {line}");
                assert!(pressed.len() <= bindings_of_input.max(2), "{field} gave {pressed:?} in {line}");
                rig.set(0, code, rest);
                assert_eq!(rig.input.held(), Actions::empty(), "{field} sticks in {line}");
            }
        }
    }
}

#[test]
fn the_middle_of_any_axis_is_exactly_at_rest() {
    assert_eq!([0, 128, 255].map(|value| normalise(value, 0..=255)), [-1.0, 0.0, 1.0]);
    assert_eq!([-1, 0, 1].map(|value| normalise(value, -1..=1)), [-1.0, 0.0, 1.0]);
    assert_eq!([i32::MIN, 0, i32::MAX].map(|value| normalise(value, i32::MIN..=i32::MAX)), [-1.0, 0.0, 1.0]);
    assert_eq!([0, 1].map(|value| normalise(value, 0..=1)), [-1.0, 1.0]);
    assert_eq!(normalise(0, 0..=0), 0.0);
}

#[test]
fn inputs_are_numbered_as_sdl_numbers_them() {
    let pad = hardware(UNLISTED, [0x100, 0x130, 0xAC], [0, 1, 16, 17, 18, 19, 40]);
    let mut rig = Rig::new(&[pad], &format!("{UNLISTED},Odd,a:b0,b:b1,x:b2,y:+a2,start:h1.2"));
    let inputs = [A, KEY + 0xAC, KEY + 0x100, ABS + 40, ABS + 18].map(|code| (code, 1.0));
    assert_eq!(rig.presses(&inputs), "South, East, West, North, Start");
}

#[test]
fn an_unlisted_version_plays_as_its_model_does() {
    let inputs = [KEY + 0x133, KEY + 0x134, ABS + 5, ABS + 16].map(|code| (code, 1.0));
    // A Series pad; a 360 pad next to a clone with its D-pad reversed; and one whose driver renumbers it.
    for guid in [
        "030000005e040000120b000099050000",
        "030000005e0400008e02000002000000",
        "050000005e040000130b000030110000",
        UNLISTED,
    ] {
        assert_eq!(
            Rig::new(&[xpad(guid)], "").presses(&inputs),
            "West, North, RightTrigger, Right",
            "{guid}"
        );
    }
    let by_bluetooth =
        hardware("050000005e040000130b000099050000", 0x130..0x13F, [0, 1, 2, 5, 9, 10, 16, 17]);
    assert_eq!(MappingDatabase::default().find(&by_bluetooth).unwrap().1, MappingOrigin::SameModel);
    let inputs = [KEY + 0x133, ABS + 5, ABS + 9, START].map(|code| (code, 1.0));
    assert_eq!(Rig::new(&[by_bluetooth], "").presses(&inputs), "West, RightTrigger, Start");
}

#[test]
fn an_unlisted_playstation_pad_goes_by_place() {
    let keys = XPAD_KEYS.into_iter().chain([0x138, 0x139]);
    for guid in ["030000004c050000c405000099810000", "030000004c050000ffff000011810000"] {
        let mut rig = Rig::new(&[hardware(guid, keys.clone(), XPAD_AXES)], "");
        assert_eq!(rig.presses(&[(A, 1.0), (KEY + 0x133, 1.0), (KEY + 0x134, 1.0)]), "South, North, West");
    }
}

#[test]
fn the_player_s_line_wins_however_a_tool_wrote_it() {
    for lines in [
        format!("{XBOX_360},Mine,x:b0,platform:Linux,"),
        format!("{XBOX_360},Old,y:b0\n\n# mine\n {} , Mine , X : B0 , # note", XBOX_360.to_uppercase()),
        format!("{XBOX_360},Mine,x:b0\n{XBOX_360},Theirs,y:b0,platform:Windows,"),
        "030081b85e0400008e02000014010000,Mine,crc:b881,x:b0,type:xbox360,sdk>=:29,guide:,".into(),
        "030000005e0400008e02000000000000,Any version,x:b0".into(),
        format!("{XBOX_360},Labels,y:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,"),
        format!("{XBOX_360},Places,x:b0,hint:!SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,"),
    ] {
        assert!(database_of(&lines).errors.is_empty(), "{lines}");
        assert_eq!(Rig::new(&[xpad(XBOX_360)], &lines).presses(&[(A, 1.0)]), "West", "{lines}");
    }
    let by_name = "05000000506164000000000000000000,No vendor,x:b0";
    let pad = xpad("05000000000000000000000000000000");
    assert_eq!(Rig::new(&[pad], by_name).presses(&[(A, 1.0)]), "West");
}

#[test]
fn a_mistake_is_named_and_costs_only_its_field() {
    let lines = format!("0300,Short,a:b0\n{XBOX_360},Mine,strat:b7,b:c1,x:b0\n{XBOX_360},Mine,platform:Linx");
    let errors = Vec::from_iter(database_of(&lines).errors.iter().map(ToString::to_string));
    assert_eq!(
        errors,
        [
            "mine.txt: line 1: `0300` is not a pad's UUID of 32 hexadecimal digits",
            "mine.txt: line 2: unknown control `strat`; did you mean `start`?",
            "mine.txt: line 2: `c1` is not an input such as b0, a1, -a2, a3~ or h0.4",
            "mine.txt: line 3: unknown platform `Linx`; did you mean `Linux`?",
        ]
    );
    assert_eq!(Rig::new(&[xpad(XBOX_360)], &lines).presses(&[(A, 1.0)]), "West");
}

#[test]
fn a_twin_s_presses_count_once_whichever_comes_first() {
    let mut rig = Rig::new(&[xpad(XBOX_360), xpad("03000000de280000ff11000001000000")], "");
    for (code, name) in [(START, "Start"), (ABS + 16, "Right"), (ABS, "stick right")] {
        for [first, second] in [[0, 1], [1, 0], [0, 1]] {
            let steps = [(first, 1.0), (second, 1.0), (first, 0.0), (second, 0.0)];
            assert_eq!(steps.map(|(pad, value)| rig.set(pad, code, value)).concat(), [name]);
            assert_eq!(rig.input.held(), Actions::empty());
        }
    }
    assert_eq!([rig.set(0, A, 1.0), rig.set(1, START, 1.0)].concat(), ["South", "Start"]);
}

#[test]
fn steam_s_variables_hide_the_real_pad_and_keep_the_twin() {
    let shown = |variables: &[(&str, &str)]| {
        let ignored = IgnoreList::new(|name| {
            let found = variables.iter().find(|(key, _)| name == format!("SDL_GAMECONTROLLER_{key}"));
            found.map(|(_, value)| (*value).into())
        });
        [(0x045E, 0x028E), (0x054C, 0x05C4), (0x28DE, 0x11FF)].map(|model| !ignored.contains(model))
    };
    assert_eq!(shown(&[("IGNORE_DEVICES_EXCEPT", "")]), [true, true, true]);
    assert_eq!(shown(&[("IGNORE_DEVICES", "0x1234/0x1, 0x045E/0x028e,")]), [false, true, true]);
    assert_eq!(shown(&[("IGNORE_DEVICES_EXCEPT", "0x054c/0x05c4")]), [false, true, false]);
    let steam = [("IGNORE_DEVICES_EXCEPT", "0xFFFF/0xFFFF"), ("ALLOW_STEAM_VIRTUAL_GAMEPAD", "1")];
    assert_eq!(shown(&steam), [false, false, true]);
}

#[test]
fn presses_meant_for_another_program_are_never_seen() {
    let mut rig = Rig::new(&[xpad(XBOX_360)], "");
    rig.set(0, A, 1.0);
    rig.set_focus(false);
    assert_eq!(rig.presses(&[(START, 1.0), (ABS, 1.0)]), "");
    assert_eq!(rig.input.held(), Actions::empty());
    rig.set(0, ABS, 0.0);
    rig.set_focus(true);
    assert_eq!(rig.presses(&[(ABS + 1, 0.1)]), "");
    assert_eq!(rig.input.held(), Actions::empty());
    assert_eq!(rig.presses(&[(START, 0.0), (START, 1.0)]), "Start");
}

#[test]
fn bindings_are_found_by_uuid_and_by_name() {
    const NIL: &str = "00000000000000000000000000000000";
    let jump_is = |guid: &str, tables: &[(&str, &str)]| {
        let mut rig = Rig::new(&[xpad(guid)], "");
        for (name, button) in tables {
            rig.settings
                .pads
                .entry((*name).into())
                .or_default()
                .rebind(Action::Jump, Rebinding::Replace(button.parse().unwrap()));
        }
        rig.settings.buttons_of(rig.group.identities().next().unwrap()).of(Action::Jump)[0]
    };
    assert_eq!(jump_is(NIL, &[(NIL, "East"), ("Another pad", "North")]), PadButton::East);
    assert_eq!(jump_is(NIL, &[(NIL, "East"), ("Pad", "North")]), PadButton::North);
    assert_eq!(jump_is(UNLISTED, &[(UNLISTED, "East"), ("Pad", "North")]), PadButton::East);
    assert_eq!(jump_is(UNLISTED, &[("Pad", "North")]), PadButton::North);
}

#[test]
fn a_button_that_was_bound_by_number_keeps_its_action_under_a_mapping() {
    let mut rig = Rig::new(&[hardware("03000000830500006020000099090000", 0x120..0x128, [0, 1])], "");
    assert_eq!(rig.presses(&[(KEY + 0x120, 1.0), (KEY + 0x120, 0.0)]), "East");
    rig.settings.buttons.rebind(Action::Lift, Rebinding::Replace("65824".parse().unwrap()));
    rig.set(0, KEY + 0x120, 1.0);
    assert_eq!(rig.input.held(), Action::Lift);
}

impl Rig {
    fn tick(&mut self) -> DeviceInput {
        self.time += Duration::from_millis(100);
        DeviceInput::take(&mut self.input, Layout::unscaled(uvec2(1, 1)))
    }
}

#[test]
fn pads_become_players_in_the_order_of_their_first_press_and_can_then_press_alike() {
    let south_of = |player| Held::Button { player, button: PadButton::South };
    let mut rig = Rig::new(&[xpad(XBOX_360), xpad(XBOX_360), xpad(XBOX_360)], "");
    rig.set(2, A, 1.0);
    // A remapper's copy of that pad, which gives a second button too.
    rig.set(0, A, 1.0);
    rig.set(0, START, 1.0);
    rig.set(0, START, 0.0);
    assert_eq!(rig.tick().held, [south_of(0)]);

    rig.set(1, A, 1.0);
    assert_eq!(rig.tick().held, [south_of(0), south_of(1)]);

    rig.group.unplug(2, &rig.settings, &mut rig.input);
    let tick = rig.tick();
    assert_eq!(tick.held, [south_of(1)]);
    assert_eq!(tick.pads.map(|pad| pad.is_some()), [false, true, false, false]);
    rig.set_focus(false);
    assert_eq!(rig.tick().held, []);
}

#[test]
fn a_late_copy_of_a_trigger_is_no_second_player() {
    let mut rig = Rig::new(&[xpad(XBOX_360), xpad(XBOX_360)], "");
    for pad in 0..2 {
        rig.set(pad, ABS + 5, 1.0);
        assert_eq!(rig.tick().pads.map(|pad| pad.is_some()), [true, false, false, false]);
    }
}

#[test]
fn sticks_and_triggers_rest_in_their_dead_zones_and_have_their_whole_range_outside() {
    for guid in [XBOX_360, UNLISTED] {
        let mut rig = Rig::new(&[xpad(guid)], "");
        rig.presses(&[
            (A, 1.0),
            (ABS, 0.2),
            (ABS + 1, -0.2),
            (ABS + 2, -0.95),
            (ABS + 4, 0.65),
            (ABS + 5, 1.0),
        ]);
        let axes = rig.tick().pads[0].unwrap();
        assert_eq!([axes.stick(0), axes.stick(1)], [Vec2::ZERO, Vec2::Y / 2.0], "{guid}");
        assert_eq!([axes.trigger(0), axes.trigger(1)], [0.0, 1.0], "{guid}");
    }
}

#[test]
fn a_stick_that_eases_back_is_at_rest_only_once_it_holds_no_direction() {
    let mut rig = Rig::new(&[xpad(XBOX_360)], "");
    let seen = [1.0, 0.25, 0.1].map(|push| {
        rig.set(0, ABS, push);
        let tick = rig.tick();
        (tick.actions.contains(Action::Right), tick.pads[0].unwrap().sticks[0].x)
    });
    assert_eq!(seen, [(true, 1000), (true, 1), (false, 0)]);
}
