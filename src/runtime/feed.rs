//! Inputs that come from a replay rather than from a player.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use super::{Error, ReplayMismatch, Session, Stage, quit};

use crate::formats::{FormatError, text};
use crate::game::replay::{self, Hold, ReplayHeader};
use crate::vfs::FileError;

const STDIN: &str = "standard input";

type Line = std::io::Result<Vec<u8>>;

pub struct Feed {
    /// What is left of the file, or of the last line.
    holds: VecDeque<Hold>,
    stdin: Option<Stdin>,
}

struct Stdin {
    /// Read on a thread of their own, so that a window stays alive while it waits.
    lines: Receiver<Line>,
    line_number: usize,
    /// Prints the state after each line, for a program that drives the game.
    reports: bool,
    /// What the command line says of the start, which overrides the header.
    options: ReplayHeader,
    /// As far as it has been read, and as far as the session has been started with it.
    header: ReplayHeader,
    applied: ReplayHeader,
    has_ticked: bool,
}

impl Stdin {
    fn parse(&mut self, line: Line) -> Result<Vec<Hold>, FileError> {
        self.line_number += 1;
        let line = text::decode(&line.map_err(|cause| FileError::new(STDIN, cause))?);
        let holds = replay::parse_line(self.line_number, &line, &mut self.header)
            .map_err(|cause| FileError::new(STDIN, cause))?;
        if self.has_ticked && holds.is_empty() && self.header != self.applied {
            let cause = "how the game starts must come before the first tick".into();
            return Err(FileError::new(STDIN, FormatError::Line { line: self.line_number, cause }));
        }
        Ok(holds)
    }

    /// The game starts before its header has come, since the writer may wait for a report after each line.
    fn apply_header(&mut self, session: &mut Session, stage: &mut Stage) -> Result<(), Error> {
        if !self.has_ticked && self.header != self.applied {
            self.applied = self.header.clone();
            let header = self.options.clone().or(self.header.clone());
            session.restart(header, stage).map_err(|error| ReplayMismatch::blame(error, STDIN.as_ref()))?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fed {
    Tick,
    Waiting,
    Ended,
}

impl Feed {
    pub fn of(holds: Vec<Hold>) -> Self {
        Self { holds: holds.into(), stdin: None }
    }

    pub fn from_stdin(options: ReplayHeader, reports: bool) -> Self {
        let (sender, lines) = sync_channel(64);
        std::thread::spawn(move || {
            for line in std::io::stdin().lock().split(b'\n') {
                if sender.send(line).is_err() {
                    return;
                }
            }
        });
        let stdin = Stdin {
            lines,
            line_number: 0,
            reports,
            options,
            header: ReplayHeader::default(),
            applied: ReplayHeader::default(),
            has_ticked: false,
        };
        Self { holds: VecDeque::new(), stdin: Some(stdin) }
    }

    /// Plays one tick, if there is one to be had. With `wait`, it blocks for a moment if there is none yet.
    pub fn play(&mut self, session: &mut Session, stage: &mut Stage, wait: bool) -> Result<Fed, Error> {
        loop {
            if self.holds.is_empty() {
                let Some(stdin) = &mut self.stdin else { return Ok(Fed::Ended) };
                match stdin.lines.recv_timeout(if wait { quit::POLL_INTERVAL } else { Duration::ZERO }) {
                    Ok(line) => self.holds = stdin.parse(line)?.into(),
                    Err(RecvTimeoutError::Timeout) => return Ok(Fed::Waiting),
                    Err(RecvTimeoutError::Disconnected) => {
                        stdin.apply_header(session, stage)?;
                        return Ok(Fed::Ended);
                    }
                }
                if stdin.reports || !self.holds.is_empty() {
                    stdin.apply_header(session, stage)?;
                }
                stdin.has_ticked |= self.holds.iter().any(|hold| hold.ticks > 0);
            }
            let due = self.holds.front_mut().filter(|hold| hold.ticks > 0);
            let has_tick = due.is_some();
            if let Some(hold) = due {
                session.step(hold.input.actions, hold.input.gesture, stage)?;
                hold.ticks -= 1;
            }
            self.holds.pop_front_if(|hold| hold.ticks == 0);
            if self.holds.is_empty() && self.stdin.as_ref().is_some_and(|stdin| stdin.reports) {
                session.print_state()?;
            }
            if has_tick {
                return Ok(Fed::Tick);
            }
        }
    }
}
