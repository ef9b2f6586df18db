//! Gets frames into a window, by either renderer.

use std::num::NonZeroU32;
use std::sync::Arc;

use glam::UVec2;
use winit::window::Window;

use crate::base::Screenshot;
use crate::draw::{Frame, FrameStats, RenderError, Renderer};
use crate::render::gpu::{GpuSurface, Power, SurfaceOptions};
use crate::render::software::{SoftwarePainter, SoftwareRenderer};
use crate::runtime::{Error, RendererKind};

pub enum Screen {
    Gpu(Box<GpuSurface>),
    Software(Box<SoftwarePainter>, softbuffer::Surface<Arc<Window>, Arc<Window>>),
}

impl Screen {
    /// With no kind asked for, it takes a hardware adapter if there is one.
    pub fn open(
        window: &Arc<Window>,
        kind: Option<RendererKind>,
        vsync: bool,
        power: Power,
    ) -> Result<Self, Error> {
        if kind != Some(RendererKind::Software) {
            match GpuSurface::new(
                Arc::clone(window),
                SurfaceOptions { vsync, power, hardware_only: kind.is_none() },
            ) {
                Ok(surface) => return Ok(Self::Gpu(surface.into())),
                Err(RenderError::NoAdapter(_)) if kind.is_none() => {
                    log::warn!("no GPU found; using the software renderer")
                }
                Err(error) if kind.is_none() => log::warn!("{error}; using the software renderer"),
                Err(error) => return Err(error.into()),
            }
        }
        let context = softbuffer::Context::new(Arc::clone(window)).map_err(window_error)?;
        Ok(Self::Software(
            Box::default(),
            softbuffer::Surface::new(&context, Arc::clone(window)).map_err(window_error)?,
        ))
    }

    /// Waits until the window can take another frame.
    pub fn acquire(&mut self, size: UVec2) -> Result<(), Error> {
        match self {
            Self::Gpu(surface) => Ok(surface.acquire(size)?),
            Self::Software(..) => Ok(()),
        }
    }

    /// `None` if the window could not take a frame just now.
    pub fn present(
        &mut self,
        frame: &Frame,
        before_present: impl FnOnce(),
    ) -> Result<Option<FrameStats>, Error> {
        match self {
            Self::Gpu(surface) => Ok(surface.present(frame, before_present)?),
            Self::Software(painter, surface) => {
                let [width, height] = frame
                    .layout
                    .output()
                    .to_array()
                    .map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
                surface.resize(width, height).map_err(window_error)?;
                let mut pixels = surface.buffer_mut().map_err(window_error)?;
                let stats = painter.paint(frame, &mut pixels)?;
                before_present();
                pixels.present().map_err(window_error)?;
                Ok(Some(stats))
            }
        }
    }

    /// It needs no screen, since there is none for a moment after a fault.
    pub fn screenshot(screen: Option<&mut Self>, frame: &Frame) -> Result<Screenshot, RenderError> {
        if let Some(Self::Gpu(surface)) = screen {
            return surface.screenshot(frame);
        }
        let mut renderer = SoftwareRenderer::default();
        renderer.render(frame)?;
        renderer.screenshot()
    }

    pub fn adapter(&self) -> String {
        match self {
            Self::Gpu(surface) => surface.adapter(),
            Self::Software(..) => SoftwareRenderer::default().adapter(),
        }
    }
}

fn window_error(cause: softbuffer::SoftBufferError) -> Error {
    format!("cannot draw in the window: {cause}").into()
}
