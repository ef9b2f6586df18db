//! The real window, keyboard, pad and sound card code, on stand-ins: Xvfb, xdotool, umockdev, a sound
//! server of their own and an ALSA file.
#![cfg(target_os = "linux")]

mod downloads;
mod faults;
mod faulty_driver;
mod pad;
mod signals;
mod sound;
mod window;
mod wine;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use palcade::{Rgb, Screenshot};
use serde_json::Value;

use crate::support::program::{PROGRAM, Sandbox, json_lines, read_png};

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

/// A program that ends with the test.
struct Daemon(Child);

impl Drop for Daemon {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

struct Desktop {
    sandbox: Sandbox,
    /// Where the program is expected to keep the player's files.
    home: PathBuf,
    display: String,
    server: Child,
    program: Option<Child>,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    fn new() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let sandbox = Sandbox::new();
        let mut server = sandbox
            .command("Xvfb", "-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset")
            .spawn()
            .expect("Xvfb");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let home = sandbox.path("home");
        Self { sandbox, home, display: format!(":{number}"), server, program: None, _turn: turn }
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.sandbox.command(program, arguments);
        command.env("DISPLAY", &self.display).env_remove("DBUS_SESSION_BUS_ADDRESS");
        command
    }

    fn xdotool(&self, arguments: &str) -> bool {
        self.command("xdotool", arguments).output().expect("xdotool").status.success()
    }

    /// Returns once the program is drawing and has the keyboard.
    fn open(&mut self, arguments: &str) {
        self.open_by(&mut self.command(PROGRAM, arguments));
    }

    fn open_by(&mut self, command: &mut Command) {
        self.program = Some(command.spawn().unwrap());
        eventually("the window", || {
            self.xdotool("search --onlyvisible --name ^palcade windowfocus --sync").then_some(())
        });
        self.screenshot();
    }

    fn screenshot(&self) -> Screenshot {
        _ = fs::remove_dir_all(self.home.join("screenshots"));
        self.xdotool("key F12");
        eventually("a screenshot", || read_png(&self.home.join("screenshots/palcade-0001.png")))
    }

    /// Presses a key, and waits until the picture shows that it was seen.
    fn press(&self, key: &str) {
        let before = self.screenshot();
        self.xdotool(&format!("key {key}"));
        eventually(key, || (self.screenshot() != before).then_some(()));
    }

    fn wait_for_menu(&self) {
        eventually("the menu", || self.screenshot().pixels.contains(&MENU_GOLD).then_some(()));
    }

    /// From play, by way of the pause menu.
    fn quit(&mut self) -> Vec<Value> {
        self.xdotool("key Escape");
        self.quit_from_menu()
    }

    fn quit_from_menu(&mut self) -> Vec<Value> {
        self.wait_for_menu();
        self.press("Up");
        self.xdotool("key Return");
        self.finish()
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
