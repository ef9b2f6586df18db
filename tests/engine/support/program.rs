//! Runs the program in a folder of its own, which has the test game in `claw/`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use palcade::internal::formats::{Pixels, png};
use palcade::{Rgb, Screenshot};
use serde_json::Value;
use tempfile::TempDir;

use super::{claw, encode};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_palcade");

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("claw/CLAW.REZ", encode::rez(&claw::files()));
        sandbox.write("silent.conf", "");
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// It has no display and no sound card, whatever the machine has.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("PALCADE_HOME", self.path("home")).env("ALSA_CONFIG_PATH", self.path("silent.conf"));
        command.env("XDG_RUNTIME_DIR", self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        // Nor any games in the usual places.
        command
            .env("HOME", self.0.path())
            .env_remove("WINEPREFIX")
            .env_remove("PULSE_SERVER")
            .env_remove("PULSE_RUNTIME_PATH")
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn attempt(&self, arguments: &str, stdin: &str) -> Output {
        let mut child = self.command(PROGRAM, arguments).spawn().unwrap();
        // The program may rightly end without reading.
        _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        child.wait_with_output().unwrap()
    }

    /// The lines of JSON that it printed.
    pub fn run(&self, arguments: &str, stdin: &str) -> Vec<Value> {
        json_lines(&self.attempt(arguments, stdin))
    }

    /// The state after each line of a replay.
    pub fn play(&self, game_and_options: &str, replay: &str) -> Vec<Value> {
        self.run(&format!("play {game_and_options} --headless --replay - --state -"), replay)
    }

    /// The last line of the message of a run that must be refused.
    pub fn refusal(&self, arguments: &str) -> String {
        let output = self.attempt(arguments, "");
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        message.lines().last().unwrap().into()
    }

    pub fn picture(&self, game_and_options: &str, replay: &str) -> Screenshot {
        self.play(&format!("{game_and_options} --screenshot shot.png"), replay);
        read_png(&self.path("shot.png")).unwrap()
    }
}

/// A path, or a message with one, with this system's separator.
pub fn native(path: &str) -> String {
    path.replace('/', std::path::MAIN_SEPARATOR_STR)
}

pub fn json_lines(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok())
        .collect()
}

pub fn read_png(path: &Path) -> Option<Screenshot> {
    let picture = png::parse(&fs::read(path).ok()?).ok()?;
    let Pixels::True(pixels) = picture.pixels else { return None };
    Some(Screenshot { size: picture.size, pixels })
}

pub fn centre(picture: &Screenshot) -> Rgb {
    picture.pixels[(picture.size.y / 2 * picture.size.x + picture.size.x / 2) as usize]
}
