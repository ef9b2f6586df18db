//! What every renderer offers, and how it can fail.

use std::time::Duration;

use super::batch::Content;
use super::emitter::EmitterError;
use super::frame::Frame;
use super::limits::Fault;
use super::staging::Staging;
use crate::base::Screenshot;

/// Turns frames into pixels off screen.
pub trait Renderer {
    /// Starts drawing a frame. The work may go on after this returns, for at most two frames at a time.
    fn render(&mut self, frame: &Frame) -> Result<FrameStats, RenderError>;

    /// Waits until the last frame is drawn.
    fn wait(&mut self) -> Result<(), RenderError> {
        Ok(())
    }

    /// Lends its upload memory until the next frame, for [`DrawList::set_staging`](super::DrawList::set_staging).
    /// `None` if it has none.
    fn staging(&mut self) -> Option<Staging> {
        None
    }

    /// Whether the device times the frames that follow, which costs the CPU a little. It does until told not to.
    fn set_timed(&mut self, _is_timed: bool) {}

    /// The device's own timing of the last frame with its uploads, where it offers one.
    fn device_time(&mut self) -> Result<Option<Duration>, RenderError> {
        Ok(None)
    }

    /// The same for each pass of the last frame, in order. It is empty where the device offers no timing.
    fn pass_times(&mut self) -> Result<Vec<PassTime>, RenderError> {
        Ok(Vec::new())
    }

    /// Reads the last frame back.
    fn screenshot(&mut self) -> Result<Screenshot, RenderError>;

    /// The adapter and its driver, for people to read.
    fn adapter(&self) -> String;
}

/// What a frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Sprites, fills and glyphs. A tile map is none of these.
    pub sprites: u64,
    /// The lights that reach into the view.
    pub lights: u32,
    /// The particles of the emitters that were drawn, born yet or not.
    pub particles: u64,
    /// Draw calls, or batches in software.
    pub draw_calls: u32,
    /// One for the world, and one for each step of lighting, resampling, a filter or a shader.
    pub passes: u32,
    /// How many of the smooth filter, the CRT's glow and a shader this renderer could not draw.
    pub effects_left_out: u32,
    /// How many a GPU was given for sprites, tiles, text and particles.
    pub vertices: u64,
    /// The draw calls that cover all of their boxes, and so need no `discard`.
    pub solid_draw_calls: u32,
    /// How many bytes were sent to the GPU.
    pub uploaded_bytes: u64,
}

/// What one pass of a frame took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassTime {
    /// For people to read.
    pub name: &'static str,
    /// By the device's own clock.
    pub time: Duration,
}

/// Why nothing could be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The system has no usable graphics driver.
    #[error(
        "no graphics adapter: {0}. Install a Vulkan driver (on Debian, mesa-vulkan-drivers) or use the software renderer"
    )]
    NoAdapter(String),
    /// The device was lost, ran out of memory or refused something.
    #[error("the graphics device failed: {0}")]
    Device(String),
    /// An embedder's device lacks a limit.
    #[error("the device is unsuitable: {0}")]
    UnsuitableDevice(String),
    /// An embedder's texture or format cannot be drawn in.
    #[error("the target is unsuitable: {0}")]
    UnsuitableTarget(String),
    /// A frame asks for more than a stated limit.
    #[error("{what} is {value}, and the limit is {limit}")]
    #[expect(missing_docs)]
    TooLarge { what: &'static str, value: u64, limit: u64 },
    /// A frame asks for something that has no meaning, such as tiles of no size.
    #[error("{0}")]
    Invalid(&'static str),
    /// The frame's pool was given an emitter that it could not start.
    #[error("particles were refused: {0}")]
    Particles(EmitterError),
    /// A screenshot, or a picture to paint, was asked for before any frame.
    #[error("no frame has been drawn yet")]
    NoFrame,
    /// A picture to paint was asked for after its uploads were lost.
    #[error("an encoder was dropped without being submitted, so prepare another frame before painting")]
    EncoderDropped,
}

impl FrameStats {
    /// The counts that every renderer shares. It fails if the frame is beyond the limits.
    pub(crate) fn of(frame: &Frame) -> Result<Self, RenderError> {
        if let Some(refusal) = frame.pool.refusal() {
            return Err(RenderError::Particles(refusal.clone()));
        }
        let mut stats = Self::default();
        for part in frame.parts() {
            match part.fault {
                Some(Fault::TooLarge { what, value, limit }) => {
                    return Err(RenderError::TooLarge { what, value, limit });
                }
                Some(Fault::Invalid(message)) => return Err(RenderError::Invalid(message)),
                None => {}
            }
            stats.sprites += part.sprite_count;
            stats.draw_calls += part.batches.len() as u32;
            stats.lights += part.lighting.map_or(0, |lighting| lighting.lights.len() as u32);
            for batch in part.batches {
                stats.solid_draw_calls += u32::from(batch.is_solid);
                if let Content::Particles(batch) = &batch.content {
                    stats.particles += batch.run.particles;
                }
            }
        }
        Ok(stats)
    }
}
