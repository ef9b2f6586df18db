//! A window's surface, and the renderer that draws on it.

use std::num::NonZeroU32;
use std::sync::Arc;

use glam::UVec2;
use softbuffer::SoftBufferError;
use winit::window::Window;

use super::WindowError;
use crate::draw::{Frame, FrameStats, RenderError, Renderer};
use crate::render::RendererKind;
use crate::render::gpu::{GpuSurface, SurfaceOptions};
use crate::render::software::{SoftwarePainter, SoftwareRenderer};

pub enum Screen {
    Gpu(Box<GpuSurface>),
    Software { painter: Box<SoftwarePainter>, surface: softbuffer::Surface<Arc<Window>, Arc<Window>> },
}

impl Screen {
    /// With no kind asked for, it takes a hardware adapter if there is one, and software if not.
    pub async fn open(
        window: Arc<Window>,
        kind: Option<RendererKind>,
        options: SurfaceOptions,
    ) -> Result<Self, WindowError> {
        if kind != Some(RendererKind::Software) {
            let may_fall_back = kind.is_none();
            match GpuSurface::request(Arc::clone(&window), options).await {
                Ok(surface) => return Ok(Self::Gpu(surface.into())),
                Err(error) if !may_fall_back => return Err(error.into()),
                Err(RenderError::NoAdapter(_)) => log::warn!("no GPU found; using the software renderer"),
                Err(error) => log::warn!("{error}; using the software renderer"),
            }
        }
        let context = softbuffer::Context::new(Arc::clone(&window))?;
        Ok(Self::Software { painter: Box::default(), surface: softbuffer::Surface::new(&context, window)? })
    }

    /// Waits until the window can take another frame.
    pub fn acquire(&mut self, size: UVec2) -> Result<(), WindowError> {
        match self {
            Self::Gpu(surface) => Ok(surface.acquire(size)?),
            Self::Software { .. } => Ok(()),
        }
    }

    /// `None` if the window could not take a frame just now.
    pub fn present(
        &mut self,
        frame: &Frame,
        before_present: impl FnOnce(),
    ) -> Result<Option<FrameStats>, WindowError> {
        match self {
            Self::Gpu(surface) => Ok(surface.present(frame, before_present)?),
            Self::Software { painter, surface } => {
                let size = frame.layout.output();
                let non_zero = |side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN);
                surface.resize(non_zero(size.x), non_zero(size.y))?;
                let mut pixels = surface.buffer_mut()?;
                let stats = painter.paint(frame, &mut pixels)?;
                before_present();
                pixels.present()?;
                Ok(Some(stats))
            }
        }
    }

    pub fn adapter(&self) -> String {
        match self {
            Self::Gpu(surface) => surface.adapter(),
            Self::Software { .. } => SoftwareRenderer::default().adapter(),
        }
    }
}

impl From<SoftBufferError> for WindowError {
    fn from(cause: SoftBufferError) -> Self {
        Self::Software(cause.to_string())
    }
}
