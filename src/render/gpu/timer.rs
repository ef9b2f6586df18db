//! The device's own timing of a frame, from timestamp queries.

use std::time::Duration;

use wgpu::BufferUsages;

use super::context::Context;
use super::readback::read_buffer;
use crate::draw::RenderError;

const RESULT_BYTES: u64 = 2 * size_of::<u64>() as u64;

pub struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
}

impl Timer {
    /// `None` where the adapter offers no timestamps.
    pub fn new(context: &Context) -> Option<Self> {
        context.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: context.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("frame"),
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: context.buffer(
                "timestamps",
                RESULT_BYTES,
                BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC,
            ),
        })
    }

    /// For a frame that begins with computing.
    pub fn start(&self) -> wgpu::ComputePassTimestampWrites<'_> {
        wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: None,
        }
    }

    pub fn marks(&self, first_pass: bool, last_pass: bool) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        (first_pass || last_pass).then(|| wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: first_pass.then_some(0),
            end_of_pass_write_index: last_pass.then_some(1),
        })
    }

    pub fn read(&self, context: &Context) -> Result<Duration, RenderError> {
        let bytes = read_buffer(context, RESULT_BYTES, |encoder, readable| {
            encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, readable, 0, RESULT_BYTES);
        })?;
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
        let nanos = end.saturating_sub(start) as f64 * f64::from(context.queue.get_timestamp_period());
        Ok(Duration::from_nanos(nanos as u64))
    }
}
