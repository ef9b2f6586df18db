//! The device's copy of a particle pool, and the draw call that evaluates it.

use wgpu::util::DeviceExt;

use super::buffer::{GrowingBuffer, Uploads};
use super::context::Context;
use super::pipelines::{PipelineSpec, instances_of, shader};
use crate::draw::{BLOCK_SLOTS, ParticleBlock, ParticlePool, Version};

pub const SHADER: &str = shader!("common", "scene", "paint", "particle");

const BLOCKS: &[Option<wgpu::VertexBufferLayout>] =
    &[instances_of::<ParticleBlock>(&wgpu::vertex_attr_array![
        0 => Sint32x4, 1 => Uint32x4, 2 => Uint16x4, 3 => Sint16x4, 4 => Uint16x4, 5 => Uint8x4, 6 => Uint32
    ])];

/// The corners of a particle's two triangles.
const TRIANGLES: [u16; 6] = [0, 1, 2, 2, 1, 3];
const INDICES_PER_BLOCK: u32 = TRIANGLES.len() as u32 * BLOCK_SLOTS;

pub fn pipeline_spec(shared: PipelineSpec) -> PipelineSpec {
    PipelineSpec { instances: BLOCKS, topology: wgpu::PrimitiveTopology::TriangleList, ..shared }
}

pub struct ParticleBuffers {
    blocks: GrowingBuffer,
    version: Version,
    /// Two triangles for each slot of a block.
    indices: wgpu::Buffer,
}

impl ParticleBuffers {
    pub fn new(context: &Context) -> Self {
        let slots = 0..BLOCK_SLOTS as u16;
        let indices: Vec<u16> = slots.flat_map(|slot| TRIANGLES.map(|corner| 4 * slot + corner)).collect();
        Self {
            blocks: GrowingBuffer::new(context, "particle blocks", wgpu::BufferUsages::VERTEX),
            version: Version::default(),
            indices: context.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("block indices"),
                contents: bytemuck::cast_slice(&indices),
                usage: wgpu::BufferUsages::INDEX,
            }),
        }
    }

    pub fn mirror(&mut self, uploads: &mut Uploads, pool: &ParticlePool) {
        self.blocks.mirror(uploads, pool.blocks(), pool.unchanged_since(self.version));
        self.version = pool.version();
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, pool: &ParticlePool) {
        pass.set_vertex_buffer(0, self.blocks.buffer.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..INDICES_PER_BLOCK, 0, 0..pool.blocks().len() as u32);
    }
}
