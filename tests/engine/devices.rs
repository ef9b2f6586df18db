//! The real window, keyboard, pad and sound card code, on stand-ins: Xvfb, xdotool, umockdev and an ALSA file.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use palcade::{Rgb, Screenshot};
use serde_json::Value;

use crate::support::claw;
use crate::support::program::{PROGRAM, Sandbox, centre, json_lines, read_png};
use crate::support::reference::difference;

const PLAY: &str = "play claw --size 640x480 --state - --record run.replay";

const MENU_GOLD: Rgb = Rgb(249, 202, 90);

/// These run in real time, so they take turns with the two cores.
static TURN: Mutex<()> = Mutex::new(());

/// The limit only keeps a failure from hanging.
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

struct Desktop {
    sandbox: Sandbox,
    display: String,
    server: Child,
    program: Option<Child>,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    fn new() -> Self {
        let (turn, sandbox) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), Sandbox::new());
        let mut server = sandbox
            .command("Xvfb", "-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset")
            .spawn()
            .expect("Xvfb");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { sandbox, display: format!(":{number}"), server, program: None, _turn: turn }
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.sandbox.command(program, arguments);
        command.env("DISPLAY", &self.display);
        command
    }

    fn xdotool(&self, arguments: &str) -> bool {
        self.command("xdotool", arguments).output().expect("xdotool").status.success()
    }

    /// Returns once the program is drawing and has the keyboard.
    fn open(&mut self, arguments: &str) {
        self.program = Some(self.command(PROGRAM, arguments).spawn().unwrap());
        eventually("the window", || {
            self.xdotool("search --onlyvisible --name ^palcade windowfocus --sync").then_some(())
        });
        self.screenshot();
    }

    fn screenshot(&self) -> Screenshot {
        _ = fs::remove_dir_all(self.sandbox.path("home/screenshots"));
        self.xdotool("key F12");
        eventually("a screenshot", || read_png(&self.sandbox.path("home/screenshots/palcade-0001.png")))
    }

    /// Presses a key, and waits until the picture shows that it was seen.
    fn press(&self, key: &str) {
        let before = self.screenshot();
        self.xdotool(&format!("key {key}"));
        eventually(key, || (self.screenshot() != before).then_some(()));
    }

    fn finish(&mut self) -> Vec<Value> {
        eventually("the program to end", || self.program.as_mut().unwrap().try_wait().unwrap());
        json_lines(&self.program.take().unwrap().wait_with_output().unwrap())
    }

    fn recording(&self) -> String {
        fs::read_to_string(self.sandbox.path("run.replay")).unwrap()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for child in self.program.iter_mut().chain([&mut self.server]) {
            _ = (child.kill(), child.wait());
        }
    }
}

#[test]
fn the_keyboard_plays_and_the_recording_replays_to_the_same_state() {
    for renderer in ["gpu", "software"] {
        let mut desktop = Desktop::new();
        desktop.open(&format!("{PLAY} --classic --renderer {renderer}"));
        desktop.xdotool("keydown Right");
        eventually("the flag", || desktop.sandbox.path("home/saves/claw/1.save").exists().then_some(()));
        desktop.xdotool("keyup Right key --delay 0 x");
        desktop.xdotool("search --name ^palcade windowsize 800 600");
        eventually("the new size", || (desktop.screenshot().size.x == 800).then_some(()));
        desktop.xdotool("key Escape");
        eventually("the menu", || desktop.screenshot().pixels.contains(&MENU_GOLD).then_some(()));
        desktop.press("Up");
        desktop.xdotool("key Return");

        let states = desktop.finish();
        assert!(
            states[0]["hero"]["score"] == 800 && desktop.recording().contains("attack"),
            "{}",
            desktop.recording()
        );
        assert_eq!(desktop.sandbox.run("play claw --headless --replay run.replay --state -", ""), states);
    }
}

#[test]
fn a_replay_in_a_window_ends_on_the_picture_that_it_does_off_screen() {
    let (desktop, options) = (Desktop::new(), "claw --classic --size 700x500");
    desktop.sandbox.write("walk.replay", "40 right\n");
    let mut run = desktop.command(
        PROGRAM,
        &format!("play {options} --renderer gpu --replay walk.replay --screenshot window.png"),
    );
    json_lines(&run.output().unwrap());
    assert_eq!(
        difference(
            &read_png(&desktop.sandbox.path("window.png")).unwrap(),
            &desktop.sandbox.picture(options, "40 right")
        ),
        0
    );
}

#[test]
fn a_saved_palette_shows_in_the_running_game_and_f3_shows_figures() {
    let mut desktop = Desktop::new();
    desktop.sandbox.write("live.hex", "ff0000\n");
    desktop.open(&format!("{PLAY} --classic --palette live.hex"));
    let shows = |color| eventually("the colour", || (centre(&desktop.screenshot()) == color).then_some(()));
    shows(Rgb(255, 0, 0));
    desktop.sandbox.write("live.hex", "half written");
    desktop.sandbox.write("live.hex", "00ff00\n");
    shows(Rgb(0, 255, 0));
    assert!(!desktop.screenshot().pixels.contains(&Rgb::WHITE));
    desktop.xdotool("key F3 key p");
    shows(Rgb(claw::HERO_INDEX, 100, 50));
    assert!(desktop.screenshot().pixels.contains(&Rgb::WHITE));
}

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
        let (name, range) = (
            format!("({axis})").replace("(0)", ""),
            if axis < 16 { "0080FFFFFF7F0000" } else { "FFFFFFFF01000000" },
        );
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
    let (up, down, right) = (((AXIS, 0x11), -1), ((AXIS, 1), 32_767), ((AXIS, 0), 32_767));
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
fn the_mouse_is_recorded_in_game_pixels_and_works_the_menu_after_a_tiny_window() {
    let mut desktop = Desktop::new();
    desktop.open(&format!("{PLAY} --view 320x240"));
    for width in [1, 640] {
        desktop.xdotool(&format!("search --name ^palcade windowsize {width} {}", (width * 3 / 4).max(1)));
        eventually("the new size", || (desktop.screenshot().size.x == width).then_some(()));
    }
    desktop.xdotool("mousemove 420 200 click 1 click 3 key F5");
    eventually("the save", || desktop.sandbox.path("home/saves/claw/quick.save").exists().then_some(()));
    desktop.press("Escape");
    desktop.xdotool("mousemove 60 236 click 1");
    desktop.finish();
    let recording = desktop.recording();
    assert!(recording.contains("click 50 -20") && recording.contains("cancel"), "{recording}");
}

#[test]
fn a_pad_plays_by_stick_d_pad_and_buttons() {
    let (stick, d_pad, south, west) = ((AXIS, 0), (AXIS, 0x10), (KEY, 0x130), (KEY, 0x133));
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
fn music_reaches_the_sound_card() {
    let desktop = Desktop::new();
    desktop.sandbox.write(
        "file.conf",
        r#"pcm.!default { type file; slave.pcm { type null }; file "card.raw"; format "raw" }"#,
    );
    let mut run = desktop.command(PROGRAM, &format!("{PLAY} --ticks 90"));
    json_lines(&run.env("ALSA_CONFIG_PATH", desktop.sandbox.path("file.conf")).output().unwrap());
    let samples: Vec<f32> =
        bytemuck::pod_collect_to_vec(&fs::read(desktop.sandbox.path("card.raw")).unwrap());
    assert!(
        samples.iter().filter(|sample| sample.abs() > 0.01).count() > 1000
            && samples.iter().all(|sample| sample.abs() <= 1.0)
    );
}

#[test]
fn the_benchmark_s_window_changes_workload_by_key() {
    let mut desktop = Desktop::new();
    desktop.open("bench empty --window --renderer software");
    assert_eq!(centre(&desktop.screenshot()), Rgb(16, 16, 32));
    desktop.xdotool("key Left");
    eventually("another workload", || (centre(&desktop.screenshot()) != Rgb(16, 16, 32)).then_some(()));
    desktop.xdotool("key Escape");
    desktop.finish();
}
