//! Inputs that come from a replay rather than from a player.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use super::{Error, Session, Stage, quit};

use crate::replay::{self, Header, Hold};
use crate::vfs::FileError;

const STDIN: &str = "standard input";

type Line = Result<Vec<Hold>, FileError>;

pub struct Feed {
    /// What is left of the file, or of the last line.
    holds: VecDeque<Hold>,
    /// Read on a thread of its own, so that a window stays alive while it waits.
    stdin: Option<Receiver<Line>>,
    /// Prints the state after each line, for a program that drives the game.
    reports: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fed {
    Tick,
    Waiting,
    Ended,
}

impl Feed {
    pub fn of(holds: Vec<Hold>) -> Self {
        Self { holds: holds.into(), stdin: None, reports: false }
    }

    pub fn from_stdin(reports: bool) -> Self {
        let (sender, lines) = sync_channel(64);
        std::thread::spawn(move || {
            for (number, bytes) in (1..).zip(std::io::stdin().lock().split(b'\n')) {
                let line = bytes.map_err(|cause| FileError::new(STDIN, cause)).and_then(|bytes| {
                    let hold =
                        replay::parse_line(number, &String::from_utf8_lossy(&bytes), &mut Header::default());
                    hold.map_err(|cause| FileError::new(STDIN, cause))
                });
                if sender.send(line).is_err() {
                    return;
                }
            }
        });
        Self { holds: VecDeque::new(), stdin: Some(lines), reports }
    }

    /// Plays one tick, if there is one to be had. With `wait`, it blocks for a moment if there is none yet.
    pub fn play(&mut self, session: &mut Session, stage: &mut Stage, wait: bool) -> Result<Fed, Error> {
        loop {
            if self.holds.is_empty() {
                let Some(lines) = &self.stdin else { return Ok(Fed::Ended) };
                match lines.recv_timeout(if wait { quit::POLL_INTERVAL } else { Duration::ZERO }) {
                    Ok(line) => self.holds = line?.into(),
                    Err(RecvTimeoutError::Timeout) => return Ok(Fed::Waiting),
                    Err(RecvTimeoutError::Disconnected) => return Ok(Fed::Ended),
                }
            }
            let due = self.holds.front_mut().filter(|hold| hold.ticks > 0);
            let has_tick = due.is_some();
            if let Some(hold) = due {
                session.step(hold.actions, hold.gesture, stage)?;
                hold.ticks -= 1;
            }
            self.holds.pop_front_if(|hold| hold.ticks == 0);
            if self.reports && self.holds.is_empty() {
                session.print_state()?;
            }
            if has_tick {
                return Ok(Fed::Tick);
            }
        }
    }
}
