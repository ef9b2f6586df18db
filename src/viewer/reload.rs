//! Reads an artwork again, in the background, when one of its files has been saved.

use std::time::Duration;

use glam::UVec2;

use super::artwork::Artwork;
use super::colors::ColorTable;
use super::files::{Inputs, Request};
use crate::base::task::{self, Task};
use crate::formats::{FormatError, Patch};
use crate::vfs::FileError;

const POLL_INTERVAL: Duration = Duration::from_millis(40);
/// In the midst of a save a file may be missing or half written. An error is told only if it lasts this long.
const PATIENCE: Duration = Duration::from_millis(300);
/// Damage in a frame shows only when it is decoded. So much is decoded at once, and any more as it plays.
const PIXELS_CHECKED: u64 = 16 << 20;

pub struct Loaded {
    pub artwork: Artwork,
    pub table: ColorTable,
}

impl Loaded {
    fn of(mut artwork: Artwork) -> Result<Self, FormatError> {
        let area = artwork.size().as_u64vec2().element_product().max(1);
        let checked = if matches!(artwork, Artwork::Picture(_)) { PIXELS_CHECKED / area } else { 0 };
        for frame in (0..artwork.frame_count()).take(checked as usize) {
            artwork.paint(frame, Patch::pixel(UVec2::ZERO))?;
        }
        Ok(Self { table: ColorTable::of(&mut artwork)?, artwork })
    }
}

type Attempt = (Inputs, Result<Loaded, FileError>);

fn load(request: &Request) -> Attempt {
    let mut inputs = Inputs::default();
    let prepare = |artwork| Loaded::of(artwork).map_err(|cause| FileError::new(&request.path, cause));
    let loaded = request.open(&mut inputs).and_then(prepare);
    (inputs, loaded)
}

pub struct Reloader {
    /// Those of the last attempt, whether or not it succeeded.
    inputs: Inputs,
    task: Option<Task<Attempt>>,
    /// That of the last attempt, until it is told.
    error: Option<FileError>,
    since_poll: Duration,
    since_attempt: Duration,
}

impl Reloader {
    pub fn open(request: &Request) -> Result<(Self, Loaded), FileError> {
        let (inputs, loaded) = load(request);
        let reloader = Self {
            inputs,
            task: None,
            error: None,
            since_poll: Duration::ZERO,
            since_attempt: Duration::ZERO,
        };
        Ok((reloader, loaded?))
    }

    /// `elapsed` is the time since the last call.
    pub fn poll(&mut self, elapsed: Duration, request: &Request) -> Option<Result<Loaded, FileError>> {
        if let Some(task) = self.task.take_if(|task| task.is_finished()) {
            let Some((inputs, loaded)) = task.wait() else {
                self.inputs.refresh();
                return Some(Err(FileError::new(&request.path, "it could not be decoded")));
            };
            self.inputs = inputs;
            self.since_attempt = Duration::ZERO;
            match loaded {
                // What was read while it was still being written is not shown.
                _ if self.inputs.have_changed() => self.since_poll = POLL_INTERVAL,
                Ok(loaded) => return Some(Ok(loaded)),
                Err(error) => self.error = Some(error),
            }
        }

        self.since_poll += elapsed;
        self.since_attempt += elapsed;
        if self.task.is_some() || self.since_poll < POLL_INTERVAL {
            return None;
        }
        self.since_poll = Duration::ZERO;
        if self.inputs.have_changed() {
            let own = request.clone();
            self.error = None;
            match task::spawn("reload", move || load(&own)) {
                Ok(task) => self.task = Some(task),
                Err(cause) => return Some(Err(FileError::new(&request.path, cause))),
            }
        }
        self.error.take_if(|_| self.since_attempt >= PATIENCE).map(Err)
    }
}
