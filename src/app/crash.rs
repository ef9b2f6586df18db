//! What a panic leaves behind: a log, and the inputs so far as a replay.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::io::Write;

use super::home::{self, Home};
use crate::replay::Replay;

pub fn leave_log_on_panic(home: Home) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        let (version, command) = (env!("CARGO_PKG_VERSION"), Vec::from_iter(std::env::args_os()));
        let log = format!(
            "palcade {version} on {OS} {ARCH}\n{command:?}\n{panic}\n\n{}",
            Backtrace::force_capture()
        );
        leave(&home, "crash.log", &log);
    }));
}

pub fn leave_replay(home: &Home, replay: &Replay) {
    leave(home, "crash.replay", &replay.to_string());
}

fn leave(home: &Home, name: &str, text: &str) {
    let path = home.path().join(name);
    _ = match home::replace(&path, text.as_bytes(), None) {
        Ok(()) => writeln!(std::io::stderr(), "palcade: please send {} with a report", path.display()),
        Err(error) => writeln!(std::io::stderr(), "palcade: {error}"),
    };
}
