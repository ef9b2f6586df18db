//! The program in a window, worked by key.

use std::fs::{self, File};

use palcade::Rgb;

use super::{Daemon, Desktop, PLAY, eventually};
use crate::support::claw;
use crate::support::program::{PROGRAM, centre, json_lines, read_png};
use crate::support::reference::difference;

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

        let states = desktop.quit();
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
    let desktop = Desktop::new();
    let options = "claw --classic --size 700x500";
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
    desktop.xdotool("mousemove 60 276 click 1");
    desktop.finish();
    let recording = desktop.recording();
    assert!(recording.contains("click 50 -20") && recording.contains("cancel"), "{recording}");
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

#[test]
fn a_path_in_place_of_a_command_is_played() {
    let mut desktop = Desktop::new();
    desktop.sandbox.write("try.txt", include_bytes!("../../../assets/saltwind/levels/example.txt"));
    desktop.open("try.txt");
    desktop.xdotool("key F5");
    eventually("its save", || {
        desktop.sandbox.path("home/saves/saltwind/try.txt/quick.save").exists().then_some(())
    });
}

#[test]
fn alt_and_enter_switch_full_screen_and_confirm_nothing() {
    let mut desktop = Desktop::new();
    desktop.open(&format!("{PLAY} --renderer software"));
    assert!(desktop.xdotool("search --class ^palcade$"));
    desktop.xdotool("key alt+Return");
    eventually("the setting", || {
        let settings = fs::read_to_string(desktop.sandbox.path("home/settings.toml")).ok()?;
        settings.contains("fullscreen = true").then_some(())
    });
    desktop.quit();
    assert!(!desktop.recording().contains("confirm"));
}

#[test]
fn play_asks_the_desktop_to_keep_the_screen_on() {
    let mut desktop = Desktop::new();
    let address = format!("unix:path={}", desktop.sandbox.path("bus").display());
    let start = |program, arguments: &str, output| {
        let mut command = desktop.command(program, arguments);
        Daemon(command.stdout(File::create(desktop.sandbox.path(output)).unwrap()).spawn().expect(program))
    };
    let shows = |desktop: &Desktop, output, text: &str| {
        eventually(text, || {
            fs::read_to_string(desktop.sandbox.path(output)).unwrap().contains(text).then_some(())
        });
    };
    let policy =
        r#"<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/></policy>"#;
    desktop.sandbox.write("bus.conf", format!("<busconfig><listen>{address}</listen>{policy}</busconfig>"));
    let _bus = start("dbus-daemon", "--config-file bus.conf --print-address", "bus.log");
    shows(&desktop, "bus.log", "unix:");
    let _monitor = start("dbus-monitor", &format!("--address {address}"), "calls.log");
    shows(&desktop, "calls.log", "NameLost");

    desktop.open_by(desktop.command(PROGRAM, PLAY).env("DBUS_SESSION_BUS_ADDRESS", &address));
    shows(&desktop, "calls.log", "interface=org.freedesktop.ScreenSaver; member=Inhibit");
}
