//! Buffers that grow, and the staging memory that fills them.

use wgpu::util::StagingBelt;

use super::context::Context;

const STAGING_CHUNK_BYTES: u64 = 1 << 20;
const FIRST_BUFFER_BYTES: u64 = 1 << 16;

/// One frame's commands, with its uploads counted.
pub struct Uploads<'a> {
    pub context: &'a Context,
    pub encoder: wgpu::CommandEncoder,
    belt: &'a mut StagingBelt,
    pub bytes: u64,
}

/// Staging memory that is reused from frame to frame, where `Queue::write_buffer` allocates each time.
pub fn staging_belt(context: &Context) -> StagingBelt {
    StagingBelt::new(context.device.clone(), STAGING_CHUNK_BYTES)
}

impl<'a> Uploads<'a> {
    pub fn new(context: &'a Context, belt: &'a mut StagingBelt) -> Self {
        Self { context, encoder: context.device.create_command_encoder(&Default::default()), belt, bytes: 0 }
    }

    /// Goes in pieces of the belt's own size, so that a count that keeps changing leaves no odd chunks behind.
    pub fn write(&mut self, target: &wgpu::Buffer, mut offset: u64, bytes: &[u8]) {
        for piece in bytes.chunks(STAGING_CHUNK_BYTES as usize) {
            let size = wgpu::BufferSize::new(piece.len() as u64).expect("chunks are not empty");
            self.belt.write_buffer(&mut self.encoder, target, offset, size).copy_from_slice(piece);
            offset += size.get();
        }
        self.bytes += bytes.len() as u64;
    }

    /// Writes whole rows of `row_bytes` each into one layer of a texture.
    pub fn write_rows(
        &mut self,
        texture: &wgpu::Texture,
        layer: u32,
        top: u32,
        row_bytes: u32,
        bytes: &[u8],
    ) {
        let origin = wgpu::Origin3d { x: 0, y: top, z: layer };
        let width = row_bytes / texture.format().block_copy_size(None).unwrap_or(1);
        self.context.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None },
            wgpu::Extent3d { width, height: bytes.len() as u32 / row_bytes, depth_or_array_layers: 1 },
        );
        self.bytes += bytes.len() as u64;
    }

    pub fn submit(self) {
        self.belt.finish_and_recall_on_submit(&self.encoder);
        self.context.queue.submit([self.encoder.finish()]);
    }
}

/// A buffer that is replaced by a larger one when it is too small.
pub struct GrowingBuffer {
    label: &'static str,
    pub buffer: wgpu::Buffer,
}

impl GrowingBuffer {
    pub fn new(context: &Context, label: &'static str, usage: wgpu::BufferUsages) -> Self {
        Self {
            label,
            buffer: context.buffer(label, FIRST_BUFFER_BYTES, usage | wgpu::BufferUsages::COPY_DST),
        }
    }

    /// Makes the buffer equal `items`, of which the first `unchanged` are already there.
    pub fn mirror<T: bytemuck::Pod>(&mut self, uploads: &mut Uploads, items: &[T], unchanged: usize) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let mut start = unchanged * size_of::<T>();
        if bytes.len() as u64 > self.buffer.size() {
            let size = bytes.len().next_power_of_two() as u64;
            self.buffer = uploads.context.buffer(self.label, size, self.buffer.usage());
            start = 0;
        }
        uploads.write(&self.buffer, start as u64, &bytes[start..]);
    }
}
