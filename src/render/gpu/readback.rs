//! Copies from the device, which wait for it.

use glam::UVec2;

use super::context::{Context, device_error};
use crate::base::{Rgb, Screenshot};
use crate::draw::RenderError;

/// Returns the `len` bytes that `copy` puts in the buffer that it is given.
pub fn read_buffer(
    context: &Context,
    len: u64,
    copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<Vec<u8>, RenderError> {
    let readable =
        context.buffer("readback", len, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let mut encoder = context.device.create_command_encoder(&Default::default());
    copy(&mut encoder, &readable);
    context.queue.submit([encoder.finish()]);
    // A failure to map shows below, as a buffer that is not mapped.
    readable.map_async(wgpu::MapMode::Read, .., |_| ());
    context.wait()?;
    Ok(readable.get_mapped_range(..).map_err(device_error)?.to_vec())
}

/// The texture has four bytes a pixel.
pub fn screenshot(context: &Context, texture: &wgpu::Texture) -> Result<Screenshot, RenderError> {
    let size = UVec2::new(texture.width(), texture.height());
    let stride = (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let bytes = read_buffer(context, u64::from(stride) * u64::from(size.y), |encoder, buffer| {
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
    })?;
    let blue_first = texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm;
    let color = |&[first, green, third, _]: &[u8; 4]| {
        if blue_first { Rgb(third, green, first) } else { Rgb(first, green, third) }
    };
    let pixels = bytes.chunks_exact(stride as usize).flat_map(|row| &row.as_chunks().0[..size.x as usize]);
    Ok(Screenshot { size, pixels: pixels.map(color).collect() })
}
