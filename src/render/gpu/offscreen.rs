//! The GPU renderer with no window.

use std::time::Duration;

use glam::uvec2;

use super::context::{self, Context, Power};
use super::painter::GpuPainter;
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
    painter: GpuPainter,
    timer: Option<Timer>,
    target: Option<wgpu::TextureView>,
}

impl GpuRenderer {
    pub(crate) async fn request(encoding: TargetEncoding, power: Power) -> Result<Self, RenderError> {
        let instance = context::instance(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = context::request_adapter(&instance, None, power).await?;
        let context = Context::request(&adapter).await?;
        // Blue first is what windows use, and Mesa's software rasteriser is much faster on it.
        let format = match encoding {
            TargetEncoding::Plain => wgpu::TextureFormat::Bgra8Unorm,
            TargetEncoding::Srgb => wgpu::TextureFormat::Bgra8UnormSrgb,
        };
        Ok(Self { timer: Timer::new(&context), painter: GpuPainter::new(context, format), target: None })
    }

    fn last_frame(&self) -> Result<&wgpu::Texture, RenderError> {
        Ok(self.target.as_ref().ok_or(RenderError::NoFrame)?.texture())
    }
}

impl Renderer for GpuRenderer {
    fn render(&mut self, frame: &Frame) -> Result<FrameStats, RenderError> {
        let size = frame.layout.output();
        let target = match self.target.take() {
            Some(target) if size == uvec2(target.texture().width(), target.texture().height()) => target,
            _ => self.painter.create_target(size)?,
        };
        self.painter.paint(frame, self.target.insert(target), self.timer.as_ref())
    }

    fn wait(&mut self) -> Result<(), RenderError> {
        self.painter.context.wait()
    }

    fn device_time(&mut self) -> Result<Option<Duration>, RenderError> {
        self.last_frame()?;
        self.timer.as_ref().map(|timer| timer.read(&self.painter.context)).transpose()
    }

    fn screenshot(&mut self) -> Result<Screenshot, RenderError> {
        readback::screenshot(&self.painter.context, self.last_frame()?)
    }

    fn adapter(&self) -> String {
        self.painter.context.describe()
    }
}
