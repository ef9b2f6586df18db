//! A line on standard error that says how a long command is getting on.

use std::io::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::base::time::{self, Instant};
use crate::runtime::terminal;

const LOG_INTERVAL: Duration = Duration::from_secs(5);

/// It is rewritten on a terminal, and cleared when it is dropped. In a log it is repeated now and then.
pub struct ProgressLine {
    bar: ProgressBar,
    last_logged: Instant,
}

impl ProgressLine {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, last_logged: time::now() }
    }

    pub fn show(&mut self, text: std::fmt::Arguments) {
        if !self.bar.is_hidden() {
            self.bar.set_message(terminal::escaped(&text.to_string()));
        } else if time::since(self.last_logged) > LOG_INTERVAL {
            self.last_logged = time::now();
            _ = writeln!(terminal::err(), "{text}");
        }
    }
}
