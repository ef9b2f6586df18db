//! Runs a game: the one loop, and the window, devices, settings and saves around it.
//!
//! A [`Session`] is a running game. A [`Playthrough`] adds saves and replays to one. The [`GameLoop`] steps
//! either, for a [`window`] or for a [`headless`] run.

mod clip;
mod clock;
pub mod console;
#[cfg(feature = "cli")]
pub mod crash;
mod device_recorder;
mod devices;
mod file_stamp;
#[cfg(test)]
mod fuzz;
mod game_loop;
pub mod headless;
pub mod home;
mod notices;
mod output_check;
pub mod pads;
pub mod palettes;
#[cfg(feature = "cli")]
pub mod playthrough;
pub mod quit;
pub mod saves;
mod session;
pub mod settings;
mod shader_file;
pub mod terminal;
pub mod thumbnail;
mod view;
mod watcher;
pub mod window;

pub use clip::ClipRecorder;
pub use device_recorder::{DeviceRecorder, DeviceReplayInput, Recorded};
pub use devices::{ActiveDevice, Devices};
pub use file_stamp::FileStamp;
pub use game_loop::{GameLoop, Playable, RunMode, Step, Stop};
pub use home::Home;
pub use notices::{EFFECTS_LEFT_OUT, Notices};
pub use output_check::check_outputs;
#[cfg(feature = "cli")]
pub use playthrough::Playthrough;
pub use session::Session;
pub use settings::{Settings, SettingsFile};
pub use shader_file::ShaderFile;
pub use watcher::Watcher;

/// A number that differs from run to run, for a seed or an id.
pub fn entropy() -> u64 {
    use std::hash::{BuildHasher, RandomState};

    // In a browser, a `RandomState` is the same in every run.
    RandomState::new().hash_one(crate::base::time::wall_clock())
}
