//! Vertex buffers that grow, and finding what a copy on the device lacks.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::BufferUsages;

use super::context::Context;
use super::uploads::Uploads;

const FIRST_BUFFER_BYTES: u64 = 1 << 16;

/// A buffer that is replaced by a larger one when it is too small.
pub struct GrowingBuffer {
    label: &'static str,
    pub buffer: wgpu::Buffer,
}

impl GrowingBuffer {
    pub fn new(context: &Context, label: &'static str) -> Self {
        let usage = BufferUsages::VERTEX | BufferUsages::COPY_DST;
        Self { label, buffer: context.buffer(label, FIRST_BUFFER_BYTES, usage) }
    }

    /// Makes the buffer equal `items`, of which it lacks only those that have `changed`.
    pub fn update<T: Pod>(
        &mut self,
        uploads: &mut Uploads,
        items: &[T],
        changed: impl IntoIterator<Item = Range<usize>>,
    ) {
        if size_of_val(items) as u64 > self.buffer.size() {
            let size = size_of_val(items).next_power_of_two() as u64;
            self.buffer = uploads.context.buffer(self.label, size, self.buffer.usage());
            return uploads.write(&self.buffer, 0, bytemuck::cast_slice(items));
        }
        for range in changed {
            uploads.write(
                &self.buffer,
                (range.start * size_of::<T>()) as u64,
                bytemuck::cast_slice(&items[range]),
            );
        }
    }
}

/// A [`GrowingBuffer`] that finds for itself what has changed.
pub struct MirrorBuffer {
    buffer: GrowingBuffer,
    uploaded: Uploaded,
}

impl MirrorBuffer {
    pub fn new(context: &Context, label: &'static str) -> Self {
        Self { buffer: GrowingBuffer::new(context, label), uploaded: Uploaded::default() }
    }

    pub fn mirror<T: Pod>(&mut self, uploads: &mut Uploads, items: &[T]) {
        let changed = self.uploaded.replace(bytemuck::cast_slice(items), size_of::<T>());
        self.buffer.update(uploads, items, changed);
    }

    pub fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.buffer.slice(..)
    }
}

/// What the start of a buffer or a texture holds.
#[derive(Default)]
pub struct Uploaded(Vec<u8>);

impl Uploaded {
    /// Takes new bytes, and returns the items from the first that differs to the last.
    pub fn replace(&mut self, bytes: &[u8], item_bytes: usize) -> Option<Range<usize>> {
        // Long comparisons are the quick ones, so it narrows the span in two steps.
        let span = self.narrow(0..bytes.len(), 256 * item_bytes, bytes)?;
        let span = self.narrow(span, item_bytes, bytes)?;
        self.0.resize(bytes.len(), 0);
        self.0[span.clone()].copy_from_slice(&bytes[span.clone()]);
        Some(span.start / item_bytes..span.end.div_ceil(item_bytes))
    }

    fn narrow(&self, span: Range<usize>, step: usize, bytes: &[u8]) -> Option<Range<usize>> {
        let pieces = span.clone().step_by(step).map(|start| start..span.end.min(start + step));
        let mut changed = pieces.filter(|piece| self.0.get(piece.clone()) != bytes.get(piece.clone()));
        let first = changed.next()?;
        Some(first.start..changed.next_back().unwrap_or(first).end)
    }
}
