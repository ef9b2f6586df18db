//! Draws a frame into a texture. Windows, screenshots and benchmarks all come through here.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3};
use wgpu::util::StagingBelt;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use super::buffer::{GrowingBuffer, Uploads, staging_belt};
use super::context::Context;
use super::cull::{CROWD, Culler, Uploaded};
use super::pipelines::Pipelines;
use super::resample::Resampler;
use super::textures::{AtlasTexture, PaletteTexture};
use super::timer::Timer;
use crate::base::Rgb;
use crate::draw::{BLOCK_SLOTS, Batch, Frame, FrameStats, ParticleView, RenderError};

/// `Scene` in `scene.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SceneUniform {
    particles: ParticleView,
    padding: u32,
    pixel_to_clip: Vec2,
}

impl SceneUniform {
    pub fn of(frame: &Frame) -> Self {
        Self {
            particles: frame.particle_view,
            padding: 0,
            pixel_to_clip: 2.0 / frame.layout.scene().as_vec2(),
        }
    }
}

pub struct Painter {
    pub context: Context,
    format: wgpu::TextureFormat,
    belt: StagingBelt,
    scene: Scene,
    resampler: Option<Resampler>,
    /// Made for the first crowd.
    culler: Option<Culler>,
}

/// Everything that the first pass reads.
struct Scene {
    pipelines: Pipelines,
    uniform: wgpu::Buffer,
    uploaded_uniform: SceneUniform,
    atlas: AtlasTexture,
    palettes: PaletteTexture,
    quads: GrowingBuffer,
    blocks: GrowingBuffer,
    pool_version: (u64, u64),
    bindings: Option<wgpu::BindGroup>,
}

impl Painter {
    pub fn new(context: Context, format: wgpu::TextureFormat) -> Self {
        let uniform_usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let scene = Scene {
            pipelines: Pipelines::new(&context, format),
            uniform: context.buffer("scene", size_of::<SceneUniform>() as u64, uniform_usage),
            uploaded_uniform: SceneUniform::zeroed(),
            atlas: AtlasTexture::new(&context),
            palettes: PaletteTexture::new(&context, format),
            quads: GrowingBuffer::new(&context, "quads", BufferUsages::VERTEX | BufferUsages::STORAGE),
            blocks: GrowingBuffer::new(&context, "particle blocks", BufferUsages::VERTEX),
            pool_version: (0, 0),
            bindings: None,
        };
        Self { belt: staging_belt(&context), context, format, scene, resampler: None, culler: None }
    }

    /// A texture that this can paint and then read back.
    pub fn target(&self, size: UVec2) -> Result<wgpu::TextureView, RenderError> {
        self.context.check_size(size)?;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        Ok(self
            .context
            .texture("output", [size.x, size.y, 1], self.format, usage)
            .create_view(&Default::default()))
    }

    pub fn paint(
        &mut self,
        frame: &Frame,
        target: &wgpu::TextureView,
        timer: Option<&Timer>,
    ) -> Result<FrameStats, RenderError> {
        let mut stats = frame.checked_stats()?;
        self.fit_resampler(frame)?;
        let clear = self.clear_color(frame.background);
        let mut uploads = Uploads::new(&self.context, &mut self.belt);
        self.scene.upload(&mut uploads, frame);
        stats.uploaded_bytes = uploads.bytes;

        let encoder = &mut uploads.encoder;
        let is_crowded = frame.quads.len() >= CROWD;
        if is_crowded {
            let culler = self.culler.get_or_insert_with(|| Culler::new(&self.context));
            culler.cull(&self.context, encoder, (frame, self.scene.uploaded()), timer.map(Timer::start));
        }
        let marks = |first: bool, last| timer?.marks(first && !is_crowded, last);
        let placement = frame.layout.placement();
        if let Some(resampler) = &self.resampler {
            let whole = (UVec2::ZERO, resampler.size);
            self.scene
                .draw(&mut begin_pass(encoder, &resampler.scene, whole, clear, marks(true, false)), frame);
            resampler.draw(&mut begin_pass(encoder, target, placement, clear, marks(false, true)));
            stats.draw_calls += 1;
        } else {
            self.scene.draw(&mut begin_pass(encoder, target, placement, clear, marks(true, true)), frame);
        }
        uploads.submit();
        self.context.check().map(|()| stats)
    }

    fn fit_resampler(&mut self, frame: &Frame) -> Result<(), RenderError> {
        let size = frame.layout.scene();
        if !frame.layout.needs_resampling() {
            self.resampler = None;
        } else if self.resampler.as_ref().is_none_or(|resampler| resampler.size != size) {
            self.context.check_size(size)?;
            self.resampler = Some(Resampler::new(&self.context, self.format, size, self.resampler.take()));
        }
        Ok(())
    }

    fn clear_color(&self, color: Rgb) -> wgpu::Color {
        let plain = Vec3::new(color.0.into(), color.1.into(), color.2.into()) / 255.0;
        let [r, g, b] = if self.format.has_srgb_suffix() { color.linear() } else { plain }.as_dvec3().into();
        wgpu::Color { r, g, b, a: 1.0 }
    }
}

impl Scene {
    fn upload(&mut self, uploads: &mut Uploads, frame: &Frame) {
        if self.atlas.mirror(uploads, frame.atlas) {
            self.bindings = Some(self.bind(uploads.context));
        }
        self.palettes.mirror(uploads, frame.palettes);
        self.quads.mirror(uploads, frame.quads, 0);
        self.blocks.mirror(uploads, frame.pool.blocks(), frame.pool.unchanged_since(self.pool_version));
        self.pool_version = frame.pool.version();

        let uniform = SceneUniform::of(frame);
        if bytemuck::bytes_of(&uniform) != bytemuck::bytes_of(&self.uploaded_uniform) {
            uploads.write(&self.uniform, 0, bytemuck::bytes_of(&uniform));
            self.uploaded_uniform = uniform;
        }
    }

    fn uploaded(&self) -> Uploaded<'_> {
        Uploaded { scene: &self.uniform, regions: &self.atlas.regions.buffer, quads: &self.quads.buffer }
    }

    fn bind(&self, context: &Context) -> wgpu::BindGroup {
        let resources = [
            self.uniform.as_entire_binding(),
            self.atlas.regions.buffer.as_entire_binding(),
            BindingResource::TextureView(&self.palettes.view()),
            BindingResource::TextureView(&self.atlas.view()),
            BindingResource::Sampler(&context.device.create_sampler(&Default::default())),
        ];
        context.bind(&self.pipelines.scene_layout, &resources)
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, frame: &Frame) {
        pass.set_bind_group(0, self.bindings.as_ref(), &[]);
        for batch in frame.batches {
            match batch {
                Batch::Quads { range, blends } => {
                    pass.set_pipeline(if *blends { &self.pipelines.blended } else { &self.pipelines.solid });
                    pass.set_vertex_buffer(0, self.quads.buffer.slice(..));
                    pass.draw(0..4, range.clone());
                }
                Batch::Particles => {
                    pass.set_pipeline(&self.pipelines.particles);
                    pass.set_vertex_buffer(0, self.blocks.buffer.slice(..));
                    pass.set_index_buffer(self.pipelines.block_indices.slice(..), wgpu::IndexFormat::Uint16);
                    pass.draw_indexed(0..6 * BLOCK_SLOTS, 0, 0..frame.pool.blocks().len() as u32);
                }
            }
        }
    }
}

/// Clears all of `target`, and confines drawing to the box with this corner and size.
fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    (corner, size): (UVec2, UVec2),
    clear: wgpu::Color,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        timestamp_writes,
        ..Default::default()
    });
    pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
    pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
    pass
}
