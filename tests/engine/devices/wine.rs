//! The Windows program under Wine, in a folder with a space and Chinese in its name.
//!
//! `./dev test windows` runs these on the zip in `dist`, or on the `palcade.exe` that `PALCADE_EXE` names.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use super::downloads::{GAMES, assert_same_replays, unpack_windows};
use super::{Desktop, PLAY, eventually};
use crate::support::claw;
use crate::support::program::{PROGRAM, json_lines, read_png};
use crate::support::reference::difference;

struct Wine {
    desktop: Desktop,
    /// It has the program.
    folder: PathBuf,
}

impl Wine {
    fn new() -> Self {
        let desktop = Desktop::new();
        let folder = match env::var_os("PALCADE_EXE") {
            Some(program) => copy_program(program.as_ref(), desktop.sandbox.path(GAMES)),
            None => unpack_windows(&desktop.sandbox),
        };
        let wine = Self { desktop, folder };
        // Wine's services would otherwise start with the first program, and hold its pipes open.
        for (program, arguments) in [("wineserver", "--persistent"), ("wine", "wineboot")] {
            let mut command = wine.tool(program, arguments);
            assert!(command.stdout(Stdio::null()).stderr(Stdio::null()).status().expect(program).success());
        }
        wine
    }

    fn tool(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.desktop.command(program, arguments);
        command.env("WINEPREFIX", env::var_os("WINEPREFIX").expect("the prefix of `./dev test windows`"));
        command.env("WINEPATH", on_windows(&self.folder)).env("PALCADE_HOME", on_windows(&self.desktop.home));
        command
    }

    fn palcade(&self, arguments: &str) -> Command {
        let mut command = self.tool("wine", "");
        command.arg(self.folder.join("palcade.exe")).args(arguments.split_whitespace());
        command
    }

    /// Starts it as Explorer does: by the shell, from a program that has no console and gives it no streams.
    fn double_click(&self, arguments: &str) -> Command {
        let script = format!(r#"CreateObject("WScript.Shell").Run "palcade.exe {arguments}", 1, True"#);
        self.desktop.sandbox.write("click.vbs", script);
        self.tool("wine", "wscript click.vbs")
    }

    /// What a batch file shows in a console. Wine makes one of the terminal that `script` gives it.
    fn in_console(&self, batch: &str) -> String {
        self.desktop.sandbox.write("run.bat", format!("@echo off\n{batch}\n").replace('\n', "\r\n"));
        let mut script = self.tool("script", "--quiet /dev/null --command");
        let mut script = script.arg("stty cols 200 rows 50; wine cmd /c run.bat").spawn().expect("script");
        // The end of its input would close the terminal.
        let _input = script.stdin.take();
        let shown = String::from_utf8(script.wait_with_output().unwrap().stdout).unwrap();
        // Each control sequence ends at its first letter.
        let after_sequences = shown.split("\x1B[").skip(1);
        after_sequences.map(|text| text.split_once(char::is_alphabetic).unwrap().1).collect()
    }

    fn window_titles(&self) -> Vec<String> {
        let mut search = self.desktop.command("xdotool", "search --onlyvisible --name . getwindowname %@");
        String::from_utf8_lossy(&search.output().unwrap().stdout).lines().map(String::from).collect()
    }
}

impl Drop for Wine {
    /// Its services are tied to this test's display.
    fn drop(&mut self) {
        _ = (self.tool("wineserver", "--kill").status(), self.tool("wineserver", "--wait").status());
    }
}

fn copy_program(program: &Path, folder: PathBuf) -> PathBuf {
    fs::create_dir(&folder).unwrap();
    for extension in ["exe", "com"] {
        let source = program.with_extension(extension);
        fs::copy(&source, folder.join("palcade").with_extension(extension))
            .unwrap_or_else(|cause| panic!("{}: {cause}", source.display()));
    }
    folder
}

fn on_windows(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

#[test]
#[ignore = "needs Wine"]
fn replays_end_in_the_same_hash_and_picture_as_on_linux() {
    let wine = Wine::new();
    let sandbox = &wine.desktop.sandbox;
    assert_same_replays(sandbox, |arguments| wine.palcade(arguments));
    for renderer in ["gpu", "software"] {
        let options = format!("saltwind --level 1 --size 640x360 --ticks 120 --renderer {renderer}");
        json_lines(
            &wine.palcade(&format!("play {options} --headless --screenshot wine.png")).output().unwrap(),
        );
        let seen = read_png(&sandbox.path("wine.png")).unwrap();
        assert_eq!(difference(&seen, &sandbox.picture(&options, "120")), 0, "{renderer}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn the_keyboard_plays_in_a_window_and_linux_replays_the_recording() {
    for renderer in ["gpu", "software"] {
        let mut wine = Wine::new();
        let mut play = wine.palcade(&format!("{PLAY} --classic --renderer {renderer}"));
        let desktop = &mut wine.desktop;
        desktop.open_by(&mut play);
        desktop.xdotool("keydown Right");
        eventually("the flag", || desktop.home.join("saves/claw/1.save").exists().then_some(()));
        desktop.xdotool("keyup Right key x");
        desktop.xdotool("search --name ^palcade windowsize 800 600");
        eventually("the new size", || (desktop.screenshot().size.x > 640).then_some(()));

        let states = desktop.quit();
        assert!(states[0]["hero"]["score"] == 800 && desktop.recording().contains("attack"), "{states:?}");
        assert_eq!(desktop.sandbox.run("play claw --headless --replay run.replay --state -", ""), states);
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_save_under_chinese_names_loads_again_there_and_on_linux() {
    let mut wine = Wine::new();
    let game = wine.desktop.sandbox.path("虎胆 神猫");
    fs::rename(wine.desktop.sandbox.path("claw"), &game).unwrap();
    wine.desktop.home = wine.desktop.sandbox.path("我的 存档");
    let save = wine.desktop.home.join("saves/claw/quick.save");

    let mut play = wine.palcade("play --size 640x480 --renderer software");
    wine.desktop.open_by(play.arg(on_windows(&game)));
    // The second save takes the place of the first.
    for file in [save.clone(), save.with_added_extension("bak")] {
        wine.desktop.xdotool("keydown Right sleep 0.5 keyup Right key F5");
        eventually("the save", || file.exists().then_some(()));
    }
    wine.desktop.quit();

    let load = "play --headless --load quick --ticks 1 --state -";
    let loaded = json_lines(&wine.palcade(load).arg(on_windows(&game)).output().unwrap());
    assert!(loaded[0]["hero"]["x"].as_i64().unwrap() > claw::START[0].into(), "{loaded:?}");
    wine.desktop.sandbox.write("home/saves/claw/quick.save", fs::read(save).unwrap());
    let mut on_linux = wine.desktop.command(PROGRAM, load);
    assert_eq!(json_lines(&on_linux.arg(game).output().unwrap()), loaded);
}

#[test]
#[ignore = "needs Wine"]
fn music_reaches_the_sound_card() {
    let mut wine = Wine::new();
    let card = r#"pcm.!default { type file; slave.pcm { type null }; file "card.raw"; format "raw" }"#;
    wine.desktop.sandbox.write("file.conf", card);
    let mut play = wine.palcade(&format!("{PLAY} --renderer software"));
    wine.desktop.open_by(play.env("ALSA_CONFIG_PATH", wine.desktop.sandbox.path("file.conf")));
    let samples = eventually("sound", || {
        let bytes = fs::read(wine.desktop.sandbox.path("card.raw")).ok()?;
        let samples: Vec<f32> = bytemuck::pod_collect_to_vec(&bytes);
        (samples.iter().filter(|sample| sample.abs() > 0.01).count() > 10_000).then_some(samples)
    });
    assert!(samples.iter().all(|sample| sample.abs() <= 1.0));
    wine.desktop.quit();
}

#[test]
#[ignore = "needs Wine"]
fn a_double_click_opens_the_launcher_alone_and_a_portable_copy_keeps_its_files_beside_it() {
    let mut wine = Wine::new();
    fs::write(wine.folder.join("portable"), "").unwrap();
    wine.desktop.home = wine.folder.clone();
    let mut click = wine.double_click("");
    wine.desktop.open_by(click.env_remove("PALCADE_HOME"));
    assert_eq!(wine.window_titles(), ["palcade"]);
    wine.desktop.wait_for_menu();
    wine.desktop.press("Down");
}

#[test]
#[ignore = "needs Wine"]
fn a_failure_after_a_double_click_is_shown_in_a_box() {
    let wine = Wine::new();
    for arguments in ["play nowhere", "--no-such-option"] {
        let mut click = wine.double_click(arguments).spawn().unwrap();
        eventually("the box", || (wine.window_titles() == ["palcade has stopped"]).then_some(()));
        eventually("the box to close", || {
            wine.desktop.xdotool("search --onlyvisible --name ^palcade windowfocus key Return");
            click.try_wait().unwrap()
        });
    }
}

#[test]
#[ignore = "needs Wine"]
fn the_command_line_prints_to_a_console_a_file_or_a_pipe_and_gives_its_status() {
    let wine = Wine::new();
    let version = concat!("palcade ", env!("CARGO_PKG_VERSION"));
    for program in ["palcade", "palcade.exe"] {
        let shown = wine.in_console(&format!(
            "{program} --version\n{program} --version >{program}.txt\n{program} play nowhere\necho status=%errorlevel%"
        ));
        assert_eq!(shown.matches(env!("CARGO_PKG_VERSION")).count(), 1, "{shown}");
        assert!(shown.contains("nowhere:") && shown.contains("status=1"), "{shown}");
        let written = fs::read_to_string(wine.desktop.sandbox.path(&format!("{program}.txt"))).unwrap();
        assert_eq!(written.trim(), version);
    }
    for program in ["palcade.exe", "palcade.com"] {
        let attempt = |arguments: &[&str]| wine.tool("wine", program).args(arguments).output().unwrap();
        let refused = attempt(&["play", "没有 这个"]);
        assert!(String::from_utf8_lossy(&refused.stderr).contains("没有 这个: "), "{refused:?}");
        let statuses = [attempt(&["--version"]), refused, attempt(&["--wrong"])].map(|run| run.status.code());
        assert_eq!(statuses, [0, 1, 2].map(Some));
    }
}
