//! Runs a game, in a window or without one.

mod clock;
pub mod config;
pub mod crash;
mod feed;
pub mod headless;
mod home;
pub mod library;
pub mod mods;
mod palettes;
mod pick;
mod player;
pub mod quit;
mod saves;
mod session;
mod stage;
mod tape;
pub mod terminal;
#[cfg(test)]
mod tests;
mod thumbnail;
mod view;
mod watcher;
pub mod window;

pub use clock::Accumulator;
pub use config::{Config, ConfigFile};
pub use feed::Feed;
pub use home::Home;
pub use palettes::Palettes;
pub use player::Player;

pub use session::{ReplayMismatch, Session};
pub use stage::Stage;
pub use tape::Tape;

use crate::draw::{RenderError, Renderer};
use crate::gpu::{GpuRenderer, TargetEncoding};
use crate::software::SoftwareRenderer;

/// Whatever ends a run. Its message names the file or device and the cause.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RendererKind {
    Gpu,
    Software,
}

impl RendererKind {
    pub fn offscreen(self) -> Result<Box<dyn Renderer>, RenderError> {
        Ok(match self {
            Self::Gpu => Box::new(GpuRenderer::new(TargetEncoding::Plain)?),
            Self::Software => Box::new(SoftwareRenderer::default()),
        })
    }
}
