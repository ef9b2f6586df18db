//! Runs a game, in a window or without one.

pub mod clock;
pub mod crash;
pub mod feed;
pub mod headless;
pub mod home;
pub mod library;
pub mod mods;
pub mod pads;
pub mod palettes;
pub mod quit;
pub mod saves;
pub mod session;
pub mod settings;
mod tape;
pub mod terminal;
#[cfg(test)]
mod tests;
pub mod thumbnail;
pub mod view;
pub mod watcher;
pub mod window;

pub use clock::Accumulator;
pub use feed::Feed;
pub use home::Home;
pub use palettes::Palettes;
pub use settings::{Settings, SettingsFile};

pub use session::{ReplayMismatch, Session};
pub use tape::Tape;

pub(crate) use crate::draw::FrameBuilder as Stage;
use crate::draw::{RenderError, Renderer};
use crate::render::gpu::{GpuRenderer, TargetEncoding};
use crate::render::software::SoftwareRenderer;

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
