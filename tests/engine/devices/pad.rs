//! A virtual pad that is pressed and unplugged.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::{Desktop, MENU_GOLD, PLAY, eventually};
use crate::support::program::{PROGRAM, Sandbox, json_lines};

/// An Xbox 360 pad, as udev and evdev describe it.
fn describe_pad(sandbox: &Sandbox) {
    let node = "P: /devices/virtual/input/input9/event9\nN: input/event9\nE: DEVNAME=/dev/input/event9\n";
    sandbox
        .write("pad.umockdev", format!("{node}E: SUBSYSTEM=input\nE: ID_INPUT_JOYSTICK=1\nA: dev=13:73\n"));
    let zeros = |bytes: usize| "00".repeat(bytes);
    let mut ioctls =
        format!("@DEV /dev/input/event9\nEVIOCGID 0 03005E048E021401\nEVIOCGNAME 4 506164{}\n", zeros(125));
    ioctls += &format!("EVIOCGBIT(1) 96 {}DB7C{}\nEVIOCGBIT(3) 8 3F00030000000000\n", zeros(38), zeros(56));
    for axis in [0, 1, 2, 3, 4, 5, 16, 17] {
        let name = format!("({axis})").replace("(0)", "");
        let range = if axis < 16 { "0080FFFFFF7F0000" } else { "FFFFFFFF01000000" };
        ioctls += &format!("EVIOCGABS{name} 0 {}{range}{}\n", zeros(4), zeros(12));
    }
    sandbox.write("pad.ioctl", ioctls);
}

const KEY: u16 = 1;
const AXIS: u16 = 3;

/// The command that runs the program with that pad. Each event is a kind and a code, and a value.
fn with_pad(desktop: &Desktop, interval: f64, events: impl Iterator<Item = ((u16, u16), i32)>) -> Command {
    let events = (1..).zip(events).map(|(step, ((kind, code), value))| {
        let time = f64::from(step) * interval;
        format!("E: {time:.6} {kind:04x} {code:04x} {value}\nE: {time:.6} 0000 0000 0\n")
    });
    describe_pad(&desktop.sandbox);
    desktop.sandbox.write("pad.events", events.collect::<String>());
    let mut command = desktop.command(
        "umockdev-run",
        "-d pad.umockdev -i /dev/input/event9=pad.ioctl -e /dev/input/event9=pad.events --",
    );
    command.arg(PROGRAM);
    command
}

#[test]
fn a_pad_alone_goes_from_the_launcher_through_rebinding_to_play() {
    let up = ((AXIS, 0x11), -1);
    let down = ((AXIS, 1), 32_767);
    let right = ((AXIS, 0), 32_767);
    let [south, east, north] = [0x130, 0x131, 0x134].map(|code| ((KEY, code), 1));
    let to_the_pad_s_buttons = [up, up, south, down, down, south, south];
    let quick_save_on_north = [up, up, up, up, up, south, south, north];
    let to_a_new_game = [east, east, east, down, down, south, south];
    let presses = [&to_the_pad_s_buttons[..], &quick_save_on_north, &to_a_new_game].concat();
    let presses = presses.into_iter().chain([south, right, right, north].into_iter().cycle().take(800));

    let mut desktop = Desktop::new();
    let mut launcher =
        with_pad(&desktop, 0.08, presses.flat_map(|(control, value)| [(control, value), (control, 0)]));
    desktop.program = Some(launcher.spawn().expect("umockdev-run"));
    let start = desktop.sandbox.play("saltwind --level 1", "0")[0]["hero"]["x"].as_i64();
    eventually("a quick save further on", || {
        desktop.sandbox.path("home/saves/saltwind/quick.save").exists().then_some(())?;
        (desktop.sandbox.play("saltwind --load quick", "0")[0]["hero"]["x"].as_i64() > start).then_some(())
    });
    let settings = fs::read_to_string(desktop.sandbox.path("home/settings.toml")).unwrap();
    let (_, of_this_pad) = settings.split_once("[pads.030000005e0400008e02000014010000]").expect(&settings);
    assert!(of_this_pad.contains("quick-save = [\"North\"]"), "{settings}");
}

#[test]
fn a_pad_plays_by_stick_d_pad_and_buttons() {
    let stick = (AXIS, 0);
    let d_pad = (AXIS, 0x10);
    let south = (KEY, 0x130);
    let west = (KEY, 0x133);
    let drift_up = ((AXIS, 1), -9000);
    let script = [
        drift_up,
        (stick, 32_767),
        (stick, 0),
        (d_pad, -1),
        (d_pad, 0),
        (south, 1),
        (south, 0),
        (west, 1),
        (west, 0),
    ];
    // It repeats, so that a slow start misses nothing.
    let desktop = Desktop::new();
    let mut mocked = with_pad(&desktop, 0.2, script.into_iter().cycle().take(900));
    json_lines(&mocked.args(PLAY.split(' ')).args(["--ticks", "300"]).output().expect("umockdev-run"));

    let recording = desktop.recording();
    assert!(
        ["right", "left", "jump", "attack"].iter().all(|action| recording.contains(action)),
        "{recording}"
    );
    assert!(!recording.contains("up"), "{recording}");
}

#[test]
fn unplugging_pauses_and_lets_go_and_the_pad_plays_again_when_it_returns() {
    let stick = (AXIS, 0);
    let south = (KEY, 0x130);
    let script = [(stick, -32_767), (south, 1), (stick, -32_000), (south, 0)];
    let mut desktop = Desktop::new();
    let mut mocked = with_pad(&desktop, 0.1, script.into_iter().cycle().take(1800));
    // Without udev, gilrs learns of pads from their files.
    mocked.args(PLAY.split(' ')).args(["--classic"]).env("GILRS_DISABLE_UDEV", "1");
    desktop.open_by(mocked.env("TMPDIR", desktop.sandbox.path("")));
    let standing = desktop.screenshot();
    eventually("the pad to be used", || (desktop.screenshot() != standing).then_some(()));

    let folders = fs::read_dir(desktop.sandbox.path("")).unwrap().map(|entry| entry.unwrap().path());
    let node = folders.map(|folder| folder.join("dev/input/event9")).find(|node| node.exists());
    let node: PathBuf = node.unwrap();
    let drawer = desktop.sandbox.path("unplugged");
    fs::rename(&node, &drawer).unwrap();
    desktop.wait_for_menu();
    desktop.press("Return");
    desktop.xdotool("key F5");
    eventually("the save", || desktop.sandbox.path("home/saves/claw/quick.save").exists().then_some(()));
    desktop.press("Escape");

    fs::rename(&drawer, &node).unwrap();
    eventually("the pad to resume", || (!desktop.screenshot().pixels.contains(&MENU_GOLD)).then_some(()));
    // Or its button would close the menu before the keys could choose.
    fs::rename(&node, &drawer).unwrap();
    desktop.quit_from_menu();
    let recording = desktop.recording();
    assert!(
        recording.contains(" left")
            && recording.lines().any(|line| line.ends_with(" quick-save") && !line.contains("left")),
        "{recording}"
    );
}

#[test]
fn doctor_says_which_mapping_a_pad_has_and_why_one_is_hidden() {
    let desktop = Desktop::new();
    let report = |variables: &[(&str, &str)]| {
        let mut doctor = with_pad(&desktop, 1.0, std::iter::once(((KEY, 0x130), 0)));
        let output = doctor.arg("doctor").envs(variables.iter().copied()).output().expect("umockdev-run");
        String::from_utf8(output.stdout).unwrap()
    };
    let line = |name| format!("030000005e0400008e02000014010000,{name},a:b0,strat:b7\r\n");
    assert!(report(&[]).contains("Xbox 360 Controller (Xbox layout"));

    let utf16 = format!("\u{FEFF}{}", line("From the file"));
    desktop
        .sandbox
        .write("home/gamecontrollerdb.txt", Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)));
    let found = report(&[]);
    assert!(found.contains("From the file") && found.contains("line 1: unknown control `strat`"), "{found}");
    assert!(
        report(&[("SDL_GAMECONTROLLERCONFIG", &line("From the variable"))]).contains("From the variable")
    );

    let found = report(&[("SDL_GAMECONTROLLER_IGNORE_DEVICES", "0x045e/0x028e")]);
    assert!(found.contains("hidden pad   Pad") && !found.contains("From the file"), "{found}");
}
