//! The one place that starts background work.
//!
//! A browser's page has no threads. There the work is done at once, so it must be work that ends by itself.

#[cfg(target_family = "wasm")]
pub use at_once::{Task, spawn};
#[cfg(not(target_family = "wasm"))]
pub use threads::{Task, spawn};

#[cfg(not(target_family = "wasm"))]
mod threads {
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
}

#[cfg(target_family = "wasm")]
mod at_once {
    pub struct Task<T>(T);

    pub fn spawn<T>(_name: &str, work: impl FnOnce() -> T) -> std::io::Result<Task<T>> {
        Ok(Task(work()))
    }

    impl<T> Task<T> {
        pub fn is_finished(&self) -> bool {
            true
        }

        pub fn wait(self) -> Option<T> {
            Some(self.0)
        }
    }
}
