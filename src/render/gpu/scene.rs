//! The pass that draws a frame's batches, and the device's copies of all that it reads.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};
use wgpu::{BindingResource, BufferUsages};

use super::buffer::{GrowingBuffer, Uploads};
use super::context::Context;
use super::cull::CullInputs;
use super::pipelines::{INDICES_PER_BLOCK, ScenePipelines};
use super::textures::{AtlasTexture, PaletteTexture};
use crate::draw::{Batch, Frame, FramePart, Version};

/// A quad or a glyph is a strip of this many vertices.
const CORNERS: u32 = 4;

/// `Scene` in `scene.wgsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SceneUniform {
    camera: IVec2,
    now: i32,
    fraction: i32,
    zoom: i32,
    shift: i32,
    pixel_to_clip: Vec2,
}

impl SceneUniform {
    pub fn of(part: &FramePart, frame: &Frame) -> Self {
        let particles = part.particle_view().unwrap_or_default();
        Self {
            camera: particles.camera,
            now: frame.pool.now(),
            fraction: particles.fraction,
            zoom: part.zoom as i32,
            shift: part.shift,
            pixel_to_clip: 2.0 / frame.layout.scene().as_vec2(),
        }
    }
}

pub struct ScenePass {
    pipelines: ScenePipelines,
    atlas: AtlasTexture,
    particle_blocks: GrowingBuffer,
    pool_version: Version,
    world: PartResources,
    menus: PartResources,
}

impl ScenePass {
    pub fn new(context: &Context, format: wgpu::TextureFormat) -> Self {
        Self {
            pipelines: ScenePipelines::new(context, format),
            atlas: AtlasTexture::new(context),
            particle_blocks: GrowingBuffer::new(context, "particle blocks", BufferUsages::VERTEX),
            pool_version: Version::default(),
            world: PartResources::new(context, format),
            menus: PartResources::new(context, format),
        }
    }

    /// Sends what has changed since the last frame.
    pub fn upload(&mut self, uploads: &mut Uploads, frame: &Frame) {
        if self.atlas.mirror(uploads, frame.atlas) {
            for part in [&mut self.world, &mut self.menus] {
                part.bind(uploads.context, &self.pipelines.layout, &self.atlas);
            }
        }

        let unchanged_blocks = frame.pool.unchanged_since(self.pool_version);
        self.particle_blocks.mirror(uploads, frame.pool.blocks(), unchanged_blocks);
        self.pool_version = frame.pool.version();

        self.world.upload(uploads, &frame.world, frame);
        if let Some(menus) = &frame.menus {
            self.menus.upload(uploads, menus, frame);
        }
    }

    /// Only the world is ever crowded enough to be culled.
    pub fn cull_inputs(&self) -> CullInputs<'_> {
        CullInputs {
            uniform: &self.world.uniform,
            regions: &self.atlas.regions.buffer,
            quads: &self.world.quads.buffer,
        }
    }

    /// The frame must be the one that was last uploaded.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, frame: &Frame) {
        for (part, resources) in frame.parts().zip([&self.world, &self.menus]) {
            pass.set_bind_group(0, resources.bindings.as_ref(), &[]);
            for batch in part.batches {
                self.draw_batch(pass, batch, resources, frame);
            }
        }
    }

    fn draw_batch(&self, pass: &mut wgpu::RenderPass, batch: &Batch, part: &PartResources, frame: &Frame) {
        let pipelines = &self.pipelines;
        match batch {
            Batch::Quads { range, blends } => {
                pass.set_pipeline(if *blends { &pipelines.blended } else { &pipelines.opaque });
                pass.set_vertex_buffer(0, part.quads.buffer.slice(..));
                pass.draw(0..CORNERS, range.start as u32..range.end as u32);
            }
            Batch::Text(range) => {
                pass.set_pipeline(&pipelines.text);
                pass.set_vertex_buffer(0, part.glyphs.buffer.slice(..));
                pass.draw(0..CORNERS, range.start as u32..range.end as u32);
            }
            Batch::Particles(_) => {
                pass.set_pipeline(&pipelines.particles);
                pass.set_vertex_buffer(0, self.particle_blocks.buffer.slice(..));
                pass.set_index_buffer(pipelines.block_indices.slice(..), wgpu::IndexFormat::Uint16);
                pass.draw_indexed(0..INDICES_PER_BLOCK, 0, 0..frame.pool.blocks().len() as u32);
            }
        }
    }
}

/// What each part of a frame has of its own.
struct PartResources {
    uniform: wgpu::Buffer,
    uploaded_uniform: SceneUniform,
    palettes: PaletteTexture,
    quads: GrowingBuffer,
    glyphs: GrowingBuffer,
    /// Made again whenever the atlas changes.
    bindings: Option<wgpu::BindGroup>,
}

impl PartResources {
    fn new(context: &Context, format: wgpu::TextureFormat) -> Self {
        let uniform_usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        Self {
            uniform: context.buffer("scene", size_of::<SceneUniform>() as u64, uniform_usage),
            uploaded_uniform: SceneUniform::zeroed(),
            palettes: PaletteTexture::new(context, format),
            quads: GrowingBuffer::new(context, "quads", BufferUsages::VERTEX | BufferUsages::STORAGE),
            glyphs: GrowingBuffer::new(context, "glyphs", BufferUsages::VERTEX),
            bindings: None,
        }
    }

    fn upload(&mut self, uploads: &mut Uploads, part: &FramePart, frame: &Frame) {
        self.palettes.mirror(uploads, part);
        self.quads.mirror(uploads, part.quads, 0);
        self.glyphs.mirror(uploads, part.glyphs, 0);

        let uniform = SceneUniform::of(part, frame);
        if uniform != self.uploaded_uniform {
            uploads.write(&self.uniform, 0, bytemuck::bytes_of(&uniform));
            self.uploaded_uniform = uniform;
        }
    }

    fn bind(&mut self, context: &Context, layout: &wgpu::BindGroupLayout, atlas: &AtlasTexture) {
        let resources = [
            self.uniform.as_entire_binding(),
            atlas.regions.buffer.as_entire_binding(),
            BindingResource::TextureView(&self.palettes.view()),
            BindingResource::TextureView(&atlas.view()),
            BindingResource::Sampler(&context.device.create_sampler(&Default::default())),
        ];
        self.bindings = Some(context.bind(layout, &resources));
    }
}
