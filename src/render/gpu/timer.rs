//! The device's own timing of each pass of a frame, from timestamp queries.

use std::ops::Range;
use std::time::Duration;

use wgpu::BufferUsages;

use super::context::Context;
use super::readback::read_buffer;
use crate::draw::RenderError;

/// More than any frame has. Each has a query for its start and one for its end.
const MAX_PASSES: u32 = 16;
const BYTES_PER_PASS: u64 = size_of::<[u64; 2]>() as u64;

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
            label: Some("passes"),
            ty: wgpu::QueryType::Timestamp,
            count: 2 * MAX_PASSES,
        });
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        let resolved = context.buffer("timestamps", u64::from(MAX_PASSES) * BYTES_PER_PASS, usage);
        Some(Self { queries, resolved })
    }

    /// Waits for the last frame, and returns when each of its passes ran, by the device's clock.
    pub fn read(&self, context: &Context, passes: usize) -> Result<Vec<Range<Duration>>, RenderError> {
        let len = passes as u64 * BYTES_PER_PASS;
        let bytes = read_buffer(context, len, |encoder, readable| {
            encoder.resolve_query_set(&self.queries, 0..2 * passes as u32, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, readable, 0, len);
        })?;
        let stamps: Vec<[u64; 2]> =
            bytes.chunks(BYTES_PER_PASS as usize).map(bytemuck::pod_read_unaligned).collect();

        let first = stamps.first().map_or(0, |&[start, _]| start);
        let nanos_per_tick = f64::from(context.queue.get_timestamp_period());
        let time_of =
            |stamp: u64| Duration::from_nanos((stamp.saturating_sub(first) as f64 * nanos_per_tick) as u64);
        Ok(stamps.iter().map(|&[start, end]| time_of(start)..time_of(end)).collect())
    }
}

/// Lists a frame's passes as they begin, and tells each which timestamps to write.
pub struct PassLog<'a> {
    names: &'a mut Vec<&'static str>,
    /// `None` if the frame is not timed.
    timer: Option<&'a Timer>,
}

impl<'a> PassLog<'a> {
    pub fn new(names: &'a mut Vec<&'static str>, timer: Option<&'a Timer>) -> Self {
        names.clear();
        Self { names, timer }
    }

    pub fn begin(&mut self, name: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'a>> {
        let start = 2 * self.names.len() as u32;
        self.names.push(name);
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.timer?.queries,
            beginning_of_pass_write_index: Some(start),
            end_of_pass_write_index: Some(start + 1),
        })
    }
}
