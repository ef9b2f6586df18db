//! Draws a frame's batches.

use glam::UVec2;

use super::context::Context;
use super::instances::{BlockIndices, draw_blocks};
use super::part::PartResources;
use super::particles::ParticleBuffers;
use super::scene_pipelines::{Plane, ScenePipelines};
use super::textures::AtlasTexture;
use super::timer::PassLog;
use super::uploads::Uploads;
use crate::draw::{Content, Frame, FramePart, RenderError};

/// Each of its `draw` methods must be given the frame that was last uploaded. Those of the world and the menus
/// return the number of vertices.
pub struct ScenePass {
    pipelines: ScenePipelines,
    indices: BlockIndices,
    atlas: AtlasTexture,
    particles: ParticleBuffers,
    world: PartResources,
    menus: PartResources,
}

impl ScenePass {
    pub fn new(context: &Context, format: wgpu::TextureFormat) -> Self {
        Self {
            pipelines: ScenePipelines::new(context, format),
            indices: BlockIndices::new(context),
            atlas: AtlasTexture::new(context),
            particles: ParticleBuffers::new(context),
            world: PartResources::new(context, format),
            menus: PartResources::new(context, format),
        }
    }

    #[cfg(feature = "window")]
    pub fn warm_up(&mut self, device: &wgpu::Device) {
        self.pipelines.warm_up(device);
        self.world.light.build_steps(device);
    }

    pub fn forget_uploads(&mut self, context: &Context, format: wgpu::TextureFormat) {
        self.atlas = AtlasTexture::new(context);
        self.particles = ParticleBuffers::new(context);
        for resources in [&mut self.world, &mut self.menus] {
            let old = std::mem::replace(resources, PartResources::new(context, format));
            resources.light.keep_pipelines_of(old.light);
        }
    }

    /// Fails if the device has no room for the frame's sprites.
    pub fn prepare(&mut self, context: &Context, frame: &Frame) -> Result<(), RenderError> {
        for (part, resources) in frame.parts().zip([&mut self.world, &mut self.menus]) {
            resources.instances.lay_out(context, part)?;
        }
        Ok(())
    }

    /// Sends what has changed since the last frame. The frame must have been prepared.
    pub fn upload(&mut self, uploads: &mut Uploads, frame: &Frame) {
        self.atlas.mirror(uploads, frame.atlas);
        self.particles.mirror(uploads, frame.pool);
        for (part, resources) in frame.parts().zip([&mut self.world, &mut self.menus]) {
            resources.upload(uploads, part);
            resources.bind(uploads.context, &self.pipelines.bindings, &self.atlas);
            for batch in part.batches {
                self.pipelines.prepare(&uploads.context.device, batch, Plane::Colors);
            }
        }
        if frame.fittings.is_on() {
            for batch in frame.world.batches.iter().filter(|batch| Plane::Thresholds.takes(batch)) {
                self.pipelines.prepare(&uploads.context.device, batch, Plane::Thresholds);
            }
        }
    }

    /// Makes the light maps, and returns how many passes that took. A frame with no light takes none.
    pub fn draw_light(&self, encoder: &mut wgpu::CommandEncoder, log: &mut PassLog, frame: &Frame) -> u32 {
        let mut passes = 0;
        for (part, resources) in frame.parts().zip([&self.world, &self.menus]) {
            if let Some(lighting) = &part.lighting {
                passes += resources.light.draw(encoder, log, lighting);
            }
        }
        passes
    }

    /// `corner` is that of the pass's viewport.
    pub fn draw_world(&self, pass: &mut wgpu::RenderPass, frame: &Frame, plane: Plane, corner: UVec2) -> u64 {
        self.draw_part(pass, &frame.world, &self.world, plane, corner)
    }

    pub fn draw_menus(&self, pass: &mut wgpu::RenderPass, frame: &Frame, corner: UVec2) -> u64 {
        frame
            .menus
            .as_ref()
            .map_or(0, |menus| self.draw_part(pass, menus, &self.menus, Plane::Colors, corner))
    }

    fn draw_part(
        &self,
        pass: &mut wgpu::RenderPass,
        part: &FramePart,
        resources: &PartResources,
        plane: Plane,
        corner: UVec2,
    ) -> u64 {
        let mut vertices = 0;
        self.indices.bind(pass);
        for (number, batch) in part.batches.iter().enumerate() {
            let clip = batch.state.clip.intersection(part.visible());
            if clip.is_empty() || !plane.takes(batch) {
                continue;
            }
            let start = corner + (clip.min() - part.corner()).as_uvec2();
            let size = clip.size().as_uvec2();
            pass.set_scissor_rect(start.x, start.y, size.x, size.y);
            pass.set_pipeline(self.pipelines.for_batch(batch, plane));
            resources.set_bindings(pass, number);

            vertices += match &batch.content {
                Content::Quads(_) | Content::Shapes(_) | Content::Staged(_) => {
                    resources.instances.span_of(&batch.content).draw(pass)
                }
                Content::Text(text_tiles) => {
                    pass.set_vertex_buffer(0, resources.text_tiles.slice());
                    draw_blocks(pass, 1, text_tiles.start as u32..text_tiles.end as u32)
                }
                Content::Tiles(_) => draw_blocks(pass, 1, 0..1),
                Content::Particles(batch) => self.particles.draw(pass, batch),
            };
        }
        vertices
    }
}
