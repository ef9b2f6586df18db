use std::time::Duration;

use super::context::{self, Context, Power};
use super::painter::Painter;
use super::readback;
use super::timer::Timer;
use crate::base::Screenshot;
use crate::draw::{Frame, FrameStats, RenderError, Renderer};

/// How a target stores colour. Palette colours reach both kinds unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TargetEncoding {
    /// Bytes as written. Blending works on the bytes, as it did in the games' day.
    #[default]
    Plain,
    /// sRGB, which is all that some windows offer. Blending works on light.
    Srgb,
}

/// Draws on the GPU, off screen.
pub struct GpuRenderer {
    painter: Painter,
    timer: Option<Timer>,
    target: Option<wgpu::TextureView>,
}

impl GpuRenderer {
    /// Opens the fastest adapter, which may be a software one.
    ///
    /// # Errors
    /// If there is none, or it refuses a device.
    pub fn new(encoding: TargetEncoding) -> Result<Self, RenderError> {
        Self::with_power(encoding, Power::High)
    }

    pub(crate) fn with_power(encoding: TargetEncoding, power: Power) -> Result<Self, RenderError> {
        let instance = context::instance(wgpu::InstanceDescriptor::new_without_display_handle());
        let context = Context::new(&context::adapter(&instance, None, power)?)?;
        // Blue first is what windows use, and Mesa's software rasteriser is much faster on it.
        let format = match encoding {
            TargetEncoding::Plain => wgpu::TextureFormat::Bgra8Unorm,
            TargetEncoding::Srgb => wgpu::TextureFormat::Bgra8UnormSrgb,
        };
        Ok(Self { timer: Timer::new(&context), painter: Painter::new(context, format), target: None })
    }
}

impl Renderer for GpuRenderer {
    fn render(&mut self, frame: &Frame) -> Result<FrameStats, RenderError> {
        let size = frame.layout.output();
        let fits =
            |target: &wgpu::TextureView| size == (target.texture().width(), target.texture().height()).into();
        let target = match self.target.take().filter(fits) {
            Some(target) => target,
            None => self.painter.target(size)?,
        };
        self.painter.paint(frame, self.target.insert(target), self.timer.as_ref())
    }

    fn wait(&mut self) -> Result<(), RenderError> {
        self.painter.context.wait()
    }

    fn device_time(&mut self) -> Result<Option<Duration>, RenderError> {
        self.target.as_ref().ok_or(RenderError::NoFrame)?;
        self.timer.as_ref().map(|timer| timer.read(&self.painter.context)).transpose()
    }

    fn screenshot(&mut self) -> Result<Screenshot, RenderError> {
        readback::screenshot(
            &self.painter.context,
            self.target.as_ref().ok_or(RenderError::NoFrame)?.texture(),
        )
    }

    fn adapter(&self) -> String {
        self.painter.context.describe()
    }
}
