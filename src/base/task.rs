//! The one place that starts background work, so that another platform has one file to replace.

use std::io;
use std::thread::{self, JoinHandle};

/// Work that runs beside the game loop. Dropping the handle lets the work go on.
pub struct Task<T>(JoinHandle<T>);

/// Starts the work. `name` appears in debuggers and in the report of a panic.
pub fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Task<T>> {
    thread::Builder::new().name(name.into()).spawn(work).map(Task)
}

impl<T> Task<T> {
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Blocks until the work has ended. `None` if it panicked.
    pub fn wait(self) -> Option<T> {
        self.0.join().ok()
    }
}
