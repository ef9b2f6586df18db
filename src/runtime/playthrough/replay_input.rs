//! Input that comes from a replay and not from a player: a whole file, or standard input a line at a time.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::base::task;
use crate::formats::{FormatError, text};
use crate::game::replay::{self, Hold, ReplayHeader};
use crate::input::TickInput;
use crate::vfs::FileError;

pub const STDIN: &str = "standard input";
const LINES_READ_AHEAD: usize = 64;

/// What to do next.
pub enum Next {
    Tick(TickInput),
    /// Start the game again with this header. The game first starts before its header has come, since the
    /// writer may wait for a report after each line.
    Restart(Box<ReplayHeader>),
    /// Print the game's state, because a line has been played.
    Report,
    /// No line has come yet.
    Waiting,
    Ended,
}

pub struct ReplayInput {
    /// What is left of the file, or of the last line. None of them has 0 ticks.
    holds: VecDeque<Hold>,
    stdin: Option<StdinReplay>,
}

struct StdinReplay {
    /// They are read in the background, so that a window stays alive while it waits.
    lines: Receiver<io::Result<Vec<u8>>>,
    line_number: usize,
    timeout: Duration,
    reports: bool,
    owes_report: bool,
    /// What the command line says of the start. It overrides the header.
    overrides: ReplayHeader,
    /// As far as it has been read.
    header: ReplayHeader,
    /// As it was when the game was last started.
    started_with: ReplayHeader,
    has_ticked: bool,
}

impl ReplayInput {
    pub fn of(holds: Vec<Hold>) -> Self {
        Self { holds: holds.into_iter().filter(|hold| hold.ticks > 0).collect(), stdin: None }
    }

    /// With `reports`, the state is printed after each line, for a program that drives the game. `timeout`
    /// is the longest that one step waits for a line.
    pub fn from_stdin(overrides: ReplayHeader, reports: bool, timeout: Duration) -> io::Result<Self> {
        let (sender, lines) = sync_channel(LINES_READ_AHEAD);
        task::spawn("stdin", move || {
            for line in io::stdin().lock().split(b'\n') {
                if sender.send(line).is_err() {
                    return;
                }
            }
        })?;
        let stdin = StdinReplay {
            lines,
            line_number: 0,
            timeout,
            reports,
            owes_report: false,
            overrides,
            header: ReplayHeader::default(),
            started_with: ReplayHeader::default(),
            has_ticked: false,
        };
        Ok(Self { holds: VecDeque::new(), stdin: Some(stdin) })
    }

    pub(super) fn next(&mut self) -> Result<Next, FileError> {
        loop {
            if let Some(input) = self.take_tick() {
                return Ok(Next::Tick(input));
            }
            if self.take_report() {
                return Ok(Next::Report);
            }
            let Some(stdin) = &mut self.stdin else { return Ok(Next::Ended) };
            let holds = match stdin.lines.recv_timeout(stdin.timeout) {
                Ok(line) => stdin.parse(line)?,
                Err(RecvTimeoutError::Timeout) => return Ok(Next::Waiting),
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(stdin.take_restart().unwrap_or(Next::Ended));
                }
            };

            // Starting is slow, so it waits until the game's state is about to matter.
            let restart = if stdin.reports || !holds.is_empty() { stdin.take_restart() } else { None };
            self.holds.extend(holds.into_iter().filter(|hold| hold.ticks > 0));
            stdin.has_ticked |= !self.holds.is_empty();
            stdin.owes_report = stdin.reports;
            if let Some(restart) = restart {
                return Ok(restart);
            }
        }
    }

    fn take_tick(&mut self) -> Option<TickInput> {
        let hold = self.holds.front_mut()?;
        hold.ticks -= 1;
        let input = hold.input;
        self.holds.pop_front_if(|hold| hold.ticks == 0);
        Some(input)
    }

    /// True once for each line whose state is to be printed, when all of its ticks have been taken.
    pub(super) fn take_report(&mut self) -> bool {
        match &mut self.stdin {
            Some(stdin) if self.holds.is_empty() => std::mem::take(&mut stdin.owes_report),
            _ => false,
        }
    }
}

impl StdinReplay {
    fn parse(&mut self, line: io::Result<Vec<u8>>) -> Result<Vec<Hold>, FileError> {
        self.line_number += 1;
        let line = line.map_err(|cause| FileError::new(STDIN, cause))?;
        let holds = replay::parse_line(self.line_number, &text::decode(&line), &mut self.header)
            .map_err(|cause| FileError::new(STDIN, cause))?;
        if self.has_ticked && self.header != self.started_with {
            let cause = "how the game starts must come before the first tick";
            return Err(FileError::new(STDIN, FormatError::at_line(self.line_number, cause)));
        }
        Ok(holds)
    }

    /// `None` if the header has not changed since the game was started.
    fn take_restart(&mut self) -> Option<Next> {
        if self.header == self.started_with {
            return None;
        }
        self.started_with = self.header.clone();
        Some(Next::Restart(self.overrides.clone().or(self.header.clone()).into()))
    }
}
