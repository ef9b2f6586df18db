//! The device's own timing of a frame, from timestamp queries.

use std::time::Duration;

use wgpu::BufferUsages;

use super::context::Context;
use super::readback::read_buffer;
use crate::draw::RenderError;

/// The queries, by number.
const START: u32 = 0;
const END: u32 = 1;
const QUERY_COUNT: u32 = 2;
const RESULT_BYTES: u64 = QUERY_COUNT as u64 * size_of::<u64>() as u64;

pub struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
}

impl Timer {
    /// `None` where the adapter offers no timestamps.
    pub fn new(context: &Context) -> Option<Self> {
        if !context.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return None;
        }
        let queries = context.device.create_query_set(&wgpu::QuerySetDescriptor {
            label: Some("frame"),
            ty: wgpu::QueryType::Timestamp,
            count: QUERY_COUNT,
        });
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        Some(Self { queries, resolved: context.buffer("timestamps", RESULT_BYTES, usage) })
    }

    /// Waits for the last frame, and returns how long its passes took.
    pub fn read(&self, context: &Context) -> Result<Duration, RenderError> {
        let bytes = read_buffer(context, RESULT_BYTES, |encoder, readable| {
            encoder.resolve_query_set(&self.queries, 0..QUERY_COUNT, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, readable, 0, RESULT_BYTES);
        })?;
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
        let nanos = end.saturating_sub(start) as f64 * f64::from(context.queue.get_timestamp_period());
        Ok(Duration::from_nanos(nanos as u64))
    }
}

/// Tells each pass of one frame which timestamps to write. The first to ask writes the start.
pub struct Timestamps<'a> {
    /// `None` if the frame is not timed.
    queries: Option<&'a wgpu::QuerySet>,
    /// `None` once a pass has taken it.
    start: Option<u32>,
}

impl<'a> Timestamps<'a> {
    pub fn new(timer: Option<&'a Timer>) -> Self {
        Self { queries: timer.map(|timer| &timer.queries), start: Some(START) }
    }

    pub fn render_pass(&mut self) -> Option<wgpu::RenderPassTimestampWrites<'a>> {
        let start = self.start.take()?;
        Some(wgpu::RenderPassTimestampWrites {
            query_set: self.queries?,
            beginning_of_pass_write_index: Some(start),
            end_of_pass_write_index: None,
        })
    }

    pub fn last_render_pass(self) -> Option<wgpu::RenderPassTimestampWrites<'a>> {
        Some(wgpu::RenderPassTimestampWrites {
            query_set: self.queries?,
            beginning_of_pass_write_index: self.start,
            end_of_pass_write_index: Some(END),
        })
    }
}
