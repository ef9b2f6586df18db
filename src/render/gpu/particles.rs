//! The device's copy of a particle pool, and the draw calls that evaluate it.

use bytemuck::Pod;
use wgpu::{VertexAttribute, VertexBufferLayout};

use super::buffer::GrowingBuffer;
use super::context::Context;
use super::instances::draw_blocks;
use super::pipelines::{PipelineSpec, instances_of, shader};
use super::uploads::Uploads;
use crate::draw::{BlockKind, BlockList, ParticleBatch, ParticleBlock, ParticlePool, RichBlock, Version};

/// Those of a rich block, which begins with a plain one.
const ATTRIBUTES: &[VertexAttribute] = &wgpu::vertex_attr_array![
    0 => Sint32x4, 1 => Uint32x4, 2 => Uint16x4, 3 => Sint16x4, 4 => Uint16x4, 5 => Uint8x4, 6 => Uint32,
    7 => Uint16x4, 8 => Sint16x4, 9 => Uint16x4, 10 => Sint16x4, 11 => Uint16x4, 12 => Uint32x3,
    13 => Uint32x4, 14 => Uint32x4,
];
const PLAIN_ATTRIBUTES: usize = 7;
const PLAIN_BLOCKS: &[Option<VertexBufferLayout>] =
    &[instances_of::<ParticleBlock>(ATTRIBUTES.split_at(PLAIN_ATTRIBUTES).0)];
const RICH_BLOCKS: &[Option<VertexBufferLayout>] = &[instances_of::<RichBlock>(ATTRIBUTES)];

pub fn source(kind: BlockKind) -> &'static str {
    match kind {
        BlockKind::Plain => shader!("common", "scene", "paint", "particle", "particle_plain"),
        BlockKind::Rich => {
            shader!(
                "common",
                "scene",
                "instances",
                "paint",
                "shape",
                "particle",
                "particle_motion",
                "particle_rich"
            )
        }
    }
}

pub fn pipeline_spec(kind: BlockKind, shared: PipelineSpec) -> PipelineSpec {
    match kind {
        BlockKind::Plain => PipelineSpec { instances: PLAIN_BLOCKS, ..shared },
        BlockKind::Rich => PipelineSpec {
            vertex: "rich_particle",
            fragment: "shape_fragment",
            instances: RICH_BLOCKS,
            ..shared
        },
    }
}

pub struct ParticleBuffers {
    plain: BlockBuffer,
    rich: BlockBuffer,
}

impl ParticleBuffers {
    pub fn new(context: &Context) -> Self {
        Self {
            plain: BlockBuffer::new(context, "plain particle blocks"),
            rich: BlockBuffer::new(context, "rich particle blocks"),
        }
    }

    pub fn mirror(&mut self, uploads: &mut Uploads, pool: &ParticlePool) {
        self.plain.mirror(uploads, pool.plain());
        self.rich.mirror(uploads, pool.rich());
    }

    /// Returns the number of vertices.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, ParticleBatch { run, .. }: &ParticleBatch) -> u64 {
        let source = match run.kind {
            BlockKind::Plain => &self.plain,
            BlockKind::Rich => &self.rich,
        };
        pass.set_vertex_buffer(0, source.blocks.buffer.slice(..));
        draw_blocks(pass, run.slots, run.places.start as u32..run.places.end as u32)
    }
}

/// The device's copy of one list.
struct BlockBuffer {
    blocks: GrowingBuffer,
    version: Version,
}

impl BlockBuffer {
    fn new(context: &Context, label: &'static str) -> Self {
        Self { blocks: GrowingBuffer::new(context, label), version: Version::default() }
    }

    fn mirror<T: Pod>(&mut self, uploads: &mut Uploads, list: &BlockList<T>) {
        self.blocks.update(uploads, list.blocks(), list.changed_since(self.version));
        self.version = list.version();
    }
}
