//! Being told to end.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};

use super::{Desktop, PLAY, eventually};
use crate::support::program::{PROGRAM, Sandbox};

fn send(signal: &str, program: &Child) {
    let kill = format!("kill -{signal} {}", program.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn end_of(program: &mut Child) -> ExitStatus {
    eventually("the program to end", || program.try_wait().unwrap())
}

/// Returns once the line has been played.
fn feed(program: &mut Child, line: &str) {
    writeln!(program.stdin.as_mut().unwrap(), "{line}").unwrap();
    let mut state = String::new();
    BufReader::new(program.stdout.as_mut().unwrap()).read_line(&mut state).unwrap();
    assert!(state.contains("hero"), "{state}");
}

/// The tests' own runner may have been started with some signals ignored.
fn start(sandbox: &Sandbox, signals: &str, options: &str) -> Child {
    let mut command = sandbox.command("env", signals);
    command.arg(PROGRAM).args(["play", "claw", "--headless"]).args(options.split(' '));
    command.spawn().unwrap()
}

#[test]
fn a_run_that_waits_for_input_writes_its_outputs_on_any_signal() {
    for signals in [&["TERM"][..], &["INT"], &["HUP"], &["TERM", "HUP"]] {
        let sandbox = Sandbox::new();
        let options = "--replay - --state - --record run.replay --audio-out run.wav";
        let mut program = start(&sandbox, "--default-signal", options);
        feed(&mut program, "30 right");
        for signal in signals {
            send(signal, &program);
        }
        assert!(end_of(&mut program).success(), "{signals:?}");
        assert!(fs::read_to_string(sandbox.path("run.replay")).unwrap().contains("30 right"));
        assert_eq!(hound::WavReader::open(sandbox.path("run.wav")).unwrap().duration(), 24_000);
    }
}

#[test]
fn a_replay_that_is_cut_short_writes_its_state_and_does_not_claim_success() {
    let sandbox = Sandbox::new();
    sandbox.write("long.replay", "100000\n".repeat(100));
    let mut program = start(&sandbox, "--default-signal", "--replay long.replay --state end.json");
    eventually("the handlers", || {
        let threads = fs::read_dir(format!("/proc/{}/task", program.id())).unwrap().flatten();
        let mut names = threads.flat_map(|thread| fs::read_to_string(thread.path().join("comm")));
        names.find(|name| name.trim() == "signals")
    });
    send("INT", &program);
    assert_eq!(end_of(&mut program).code(), Some(130));
    assert!(fs::read_to_string(sandbox.path("end.json")).unwrap().contains("hero"));
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let sandbox = Sandbox::new();
    let mut program = start(&sandbox, "--ignore-signal=HUP", "--replay - --state -");
    feed(&mut program, "1");
    send("HUP", &program);
    for _ in 0..20 {
        feed(&mut program, "60");
    }
    drop(program.stdin.take());
    assert!(end_of(&mut program).success());
}

#[test]
fn a_second_signal_ends_a_program_that_is_stuck() {
    let sandbox = Sandbox::new();
    let mut program = start(&sandbox, "--default-signal", "--replay - --state -");
    feed(&mut program, "1");
    // Nobody reads these states, so the pipe fills up.
    program.stdin.as_mut().unwrap().write_all("1\n".repeat(5000).as_bytes()).unwrap();
    eventually("it to block", || {
        let waits_in = fs::read_to_string(format!("/proc/{}/syscall", program.id())).ok()?;
        let first_argument = waits_in.split(' ').nth(1)?;
        (first_argument == "0x1").then_some(())
    });
    send("TERM", &program);
    send("INT", &program);
    assert!(end_of(&mut program).signal().is_some());
}

#[test]
fn a_signal_to_a_window_autosaves_and_is_no_crash() {
    let mut desktop = Desktop::new();
    desktop.open(&format!("{PLAY} --renderer software"));
    eventually("play that is worth saving", || {
        let journal = fs::read_dir(desktop.sandbox.path("home/playing")).ok()?.next()?.ok()?;
        let ticks = fs::read_to_string(journal.path().join("crash.replay")).ok()?.lines().count();
        (ticks > 620).then_some(())
    });
    send("TERM", desktop.program.as_ref().unwrap());
    let states = desktop.finish();
    assert_eq!(desktop.sandbox.run("play claw --headless --replay run.replay --state -", ""), states);
    assert_eq!(desktop.sandbox.play("claw --load auto", "0")[0]["hero"], states[0]["hero"]);
    assert_eq!(fs::read_dir(desktop.sandbox.path("home/playing")).unwrap().count(), 0);
}
