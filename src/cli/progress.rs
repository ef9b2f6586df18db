use std::io::Write;
use std::time::{Duration, Instant};

use crate::runtime::terminal;

/// A line on stderr that is rewritten on a terminal, and repeated now and then in a log.
pub struct ProgressLine {
    is_terminal: bool,
    shown: Instant,
}

impl ProgressLine {
    pub fn new() -> Self {
        Self { is_terminal: terminal::err().is_terminal(), shown: Instant::now() }
    }

    pub fn show(&mut self, text: std::fmt::Arguments) {
        if self.is_terminal {
            _ = terminal::err().clear_line();
            _ = write!(terminal::err(), "{text}");
        } else if self.shown.elapsed() > Duration::from_secs(5) {
            self.shown = Instant::now();
            _ = writeln!(terminal::err(), "{text}");
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.is_terminal {
            self.show(format_args!(""));
        }
    }
}
