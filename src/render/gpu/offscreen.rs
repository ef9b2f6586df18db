//! The GPU renderer with no window.

use std::ops::Range;
use std::time::Duration;

use glam::uvec2;

use super::adapters::{self, Power};
use super::context::Context;
use super::painter::GpuPainter;
use super::readback;
use super::timer::Timer;
use crate::base::Screenshot;
use crate::draw::{Frame, FrameStats, PassTime, RenderError, Renderer, Staging};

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
    is_timed: bool,
    was_last_frame_timed: bool,
    target: Option<wgpu::TextureView>,
    /// That of the frame before the last, unless it is known to be drawn.
    older_submission: Option<wgpu::SubmissionIndex>,
}

impl GpuRenderer {
    pub(crate) async fn request(encoding: TargetEncoding, power: Power) -> Result<Self, RenderError> {
        // Blue first is what windows use, and Mesa's software rasteriser is much faster on it.
        let format = match encoding {
            TargetEncoding::Plain => wgpu::TextureFormat::Bgra8Unorm,
            TargetEncoding::Srgb => wgpu::TextureFormat::Bgra8UnormSrgb,
        };
        let instance = adapters::instance(wgpu::InstanceDescriptor::new_without_display_handle()).await;
        let open = async |adapter: &wgpu::Adapter| GpuPainter::new(Context::request(adapter).await?, format);
        let painter = adapters::open_first_working(&instance, None, power, open).await?;
        Ok(Self {
            timer: Timer::new(&painter.context),
            is_timed: true,
            was_last_frame_timed: false,
            painter,
            target: None,
            older_submission: None,
        })
    }

    fn last_frame(&self) -> Result<&wgpu::Texture, RenderError> {
        Ok(self.target.as_ref().ok_or(RenderError::NoFrame)?.texture())
    }

    /// It is empty where the adapter offers no timestamps.
    fn pass_spans(&self) -> Result<Vec<Range<Duration>>, RenderError> {
        self.last_frame()?;
        match (&self.timer, self.painter.passes.len()) {
            (Some(timer), count @ 1..) if self.was_last_frame_timed => {
                timer.read(&self.painter.context, count)
            }
            _ => Ok(Vec::new()),
        }
    }
}

impl Renderer for GpuRenderer {
    fn render(&mut self, frame: &Frame) -> Result<FrameStats, RenderError> {
        // A frame that is refused must not cost a target first.
        FrameStats::of(frame)?;
        let size = frame.layout.output();
        let target = match self.target.take() {
            Some(target) if size == uvec2(target.texture().width(), target.texture().height()) => target,
            _ => self.painter.create_target(size)?,
        };
        let target = self.target.insert(target);

        // A window's surface limits the frames in flight. Here they would pile up, each with its uploads.
        let oldest = std::mem::replace(&mut self.older_submission, self.painter.submission.take());
        if oldest.is_some() {
            self.painter.context.wait_for(oldest)?;
        }
        self.was_last_frame_timed = self.is_timed;
        self.painter.paint(frame, target, self.timer.as_ref().filter(|_| self.is_timed))
    }

    fn wait(&mut self) -> Result<(), RenderError> {
        self.older_submission = None;
        self.painter.submission = None;
        self.painter.context.wait()
    }

    fn staging(&mut self) -> Option<Staging> {
        self.painter.memory.lend()
    }

    fn set_timed(&mut self, is_timed: bool) {
        self.is_timed = is_timed;
    }

    fn device_time(&mut self) -> Result<Option<Duration>, RenderError> {
        Ok(self.pass_spans()?.last().map(|span| span.end))
    }

    fn pass_times(&mut self) -> Result<Vec<PassTime>, RenderError> {
        let spans = self.pass_spans()?;
        let time_of = |(&name, span): (_, Range<Duration>)| PassTime {
            name,
            time: span.end.saturating_sub(span.start),
        };
        Ok(self.painter.passes.iter().zip(spans).map(time_of).collect())
    }

    fn screenshot(&mut self) -> Result<Screenshot, RenderError> {
        readback::screenshot(&self.painter.context, self.last_frame()?)
    }

    fn adapter(&self) -> String {
        self.painter.context.describe()
    }
}
