//! Runs a frame's passes into a texture. Windows, screenshots and benchmarks all come through here.

use glam::{UVec2, Vec3};
use wgpu::TextureUsages;
use wgpu::util::StagingBelt;

use super::buffer::{Uploads, staging_belt};
use super::context::Context;
use super::post::PostPasses;
use super::scene::ScenePass;
use super::timer::{PassLog, Timer};
use crate::base::Rgb;
use crate::draw::{Frame, FrameStats, RenderError};

pub struct GpuPainter {
    pub context: Context,
    /// The names of the last frame's passes, in order.
    pub passes: Vec<&'static str>,
    format: wgpu::TextureFormat,
    belt: StagingBelt,
    scene: ScenePass,
    post: PostPasses,
}

impl GpuPainter {
    /// Fails if the device refuses a pipeline.
    pub fn new(context: Context, format: wgpu::TextureFormat) -> Result<Self, RenderError> {
        let belt = staging_belt(&context);
        let scene = ScenePass::new(&context, format);
        let post = PostPasses::new(&context, format);
        context.check()?;
        Ok(Self { context, passes: Vec::new(), format, belt, scene, post })
    }

    /// A texture that this can paint and then read back.
    pub fn create_target(&self, size: UVec2) -> Result<wgpu::TextureView, RenderError> {
        self.context.check_size(size)?;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let texture = self.context.texture("output", size.extend(1), self.format, usage);
        Ok(texture.create_view(&Default::default()))
    }

    pub fn paint(
        &mut self,
        frame: &Frame,
        target: &wgpu::TextureView,
        timer: Option<&Timer>,
    ) -> Result<FrameStats, RenderError> {
        let mut stats = FrameStats::of(frame)?;
        self.post.prepare(&self.context, frame)?;
        let clear = self.clear_color(frame.background);
        let mut log = PassLog::new(&mut self.passes, timer);

        let mut uploads = Uploads::new(&self.context, &mut self.belt);
        self.scene.upload(&mut uploads, frame);
        self.post.upload(&mut uploads, frame);
        stats.uploaded_bytes = uploads.bytes;
        let encoder = &mut uploads.encoder;

        stats.draw_calls += self.scene.draw_light(encoder, &mut log, frame);

        // Whichever pass is the last draws in the output, and the menus join it there.
        let (corner, size) = frame.layout.placement();
        let output = PassTarget { view: target, corner, size, clear };
        let chain = self.post.chain.as_ref();
        let world = chain.map_or(output, |chain| PassTarget::all_of(&chain.scene, clear));
        let mut pass = world.begin(encoder, log.begin("world"));
        self.scene.draw_world(&mut pass, frame, world.corner);
        for step in chain.iter().flat_map(|chain| &chain.steps) {
            drop(pass);
            let target = step.target.as_ref().map_or(output, |view| PassTarget::all_of(view, clear));
            pass = target.begin(encoder, log.begin(step.name()));
            self.post.draw(&mut pass, step);
            stats.draw_calls += 1;
        }
        self.scene.draw_menus(&mut pass, frame, corner);
        drop(pass);

        uploads.submit();
        self.context.check()?;
        stats.passes = self.passes.len() as u32;
        stats.effects_left_out = self.post.is_shader_refused().into();
        Ok(stats)
    }

    fn clear_color(&self, color: Rgb) -> wgpu::Color {
        let channels = if self.format.has_srgb_suffix() {
            color.linear()
        } else {
            Vec3::new(color.0.into(), color.1.into(), color.2.into()) / 255.0
        };
        wgpu::Color { r: channels.x.into(), g: channels.y.into(), b: channels.z.into(), a: 1.0 }
    }
}

/// A pass clears all of the view, and then draws only in the box with this corner and size.
#[derive(Clone, Copy)]
struct PassTarget<'a> {
    view: &'a wgpu::TextureView,
    corner: UVec2,
    size: UVec2,
    clear: wgpu::Color,
}

impl<'view> PassTarget<'view> {
    fn all_of(view: &'view wgpu::TextureView, clear: wgpu::Color) -> Self {
        let size = UVec2::new(view.texture().width(), view.texture().height());
        Self { view, corner: UVec2::ZERO, size, clear }
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> wgpu::RenderPass<'a> {
        let attachment = wgpu::RenderPassColorAttachment {
            view: self.view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(self.clear), store: wgpu::StoreOp::Store },
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            timestamp_writes,
            ..Default::default()
        });
        let Self { corner, size, .. } = *self;
        pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        pass
    }
}
