//! Inputs that come from a replay rather than from a player.

use std::io::BufRead;
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};

use super::{Error, Session, Stage};
use crate::game::Actions;
use crate::replay::{self, Header, Hold};
use crate::vfs::FileError;

const STDIN: &str = "standard input";

type Line = Result<Hold, FileError>;

enum Source {
    File(std::vec::IntoIter<Hold>),
    /// Read on a thread of its own, so that a window stays alive while it waits.
    Stdin(Receiver<Line>),
}

pub struct Feed {
    source: Source,
    current: Option<Hold>,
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
        Self { source: Source::File(holds.into_iter()), current: None, reports: false }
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
                if sender
                    .send(line.map(|hold| hold.unwrap_or(Hold { ticks: 0, actions: Actions::NONE })))
                    .is_err()
                {
                    return;
                }
            }
        });
        Self { source: Source::Stdin(lines), current: None, reports }
    }

    /// Plays one tick, if there is one to be had. With `wait`, it blocks until it knows.
    pub fn play(&mut self, session: &mut Session, stage: &mut Stage, wait: bool) -> Result<Fed, Error> {
        loop {
            let mut hold = match (self.current.take(), &mut self.source) {
                (Some(hold), _) => hold,
                (None, Source::File(holds)) => match holds.next() {
                    Some(hold) => hold,
                    None => return Ok(Fed::Ended),
                },
                (None, Source::Stdin(lines)) => {
                    match if wait { lines.recv().map_err(Into::into) } else { lines.try_recv() } {
                        Ok(line) => line?,
                        Err(TryRecvError::Empty) => return Ok(Fed::Waiting),
                        Err(TryRecvError::Disconnected) => return Ok(Fed::Ended),
                    }
                }
            };
            let has_tick = hold.ticks > 0;
            if has_tick {
                session.step(hold.actions, stage)?;
                hold.ticks -= 1;
            }
            if hold.ticks > 0 {
                self.current = Some(hold);
            } else if self.reports {
                session.print_state()?;
            }
            if has_tick {
                return Ok(Fed::Tick);
            }
        }
    }
}
