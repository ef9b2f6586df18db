//! The device's own timing of each pass of a frame, from timestamp queries.

use std::ops::Range;
use std::time::Duration;

use wgpu::BufferUsages;

use super::context::Context;
use super::readback::read_buffer;
use crate::draw::RenderError;

/// More than any frame has. Each has a query for its start and one for its end, after that of the frame's start.
const MAX_PASSES: u32 = 16;
const QUERIES: u32 = 1 + 2 * MAX_PASSES;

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
            count: QUERIES,
        });
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        let resolved = context.buffer("timestamps", (QUERIES * wgpu::QUERY_SIZE).into(), usage);
        Some(Self { queries, resolved })
    }

    /// Call it before a frame's uploads. Few devices take a timestamp outside a pass, so this is an empty one.
    pub fn start(&self, encoder: &mut wgpu::CommandEncoder) {
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: None,
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
    }

    /// Waits for the last frame, and returns when each of its passes ran, from the start of its uploads.
    pub fn read(&self, context: &Context, passes: usize) -> Result<Vec<Range<Duration>>, RenderError> {
        let queries = 1 + 2 * passes as u32;
        let len = u64::from(queries * wgpu::QUERY_SIZE);
        let bytes = read_buffer(context, len, |encoder, readable| {
            encoder.resolve_query_set(&self.queries, 0..queries, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, readable, 0, len);
        })?;
        let stamps: Vec<u64> = bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();

        // Metal may skip an empty pass. The time then runs from the first that draws.
        let first = if (1..=stamps[1]).contains(&stamps[0]) { stamps[0] } else { stamps[1] };
        let nanos_per_tick = f64::from(context.queue.get_timestamp_period());
        let time_of =
            |stamp: u64| Duration::from_nanos((stamp.saturating_sub(first) as f64 * nanos_per_tick) as u64);
        Ok(stamps[1..].as_chunks().0.iter().map(|&[start, end]| time_of(start)..time_of(end)).collect())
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
        let start = 1 + 2 * self.names.len() as u32;
        self.names.push(name);
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.timer?.queries,
            beginning_of_pass_write_index: Some(start),
            end_of_pass_write_index: Some(start + 1),
        })
    }
}
