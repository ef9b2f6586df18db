//! Runs a frame's passes into a texture. Windows, screenshots and benchmarks all come through here.

use glam::{UVec2, Vec3};
use wgpu::TextureUsages;
use wgpu::util::StagingBelt;

use super::buffer::{Uploads, staging_belt};
use super::context::Context;
use super::resample::ResamplePass;
use super::scene::ScenePass;
use super::timer::{Timer, Timestamps};
use crate::base::Rgb;
use crate::draw::{Frame, FrameStats, RenderError};

pub struct GpuPainter {
    pub context: Context,
    format: wgpu::TextureFormat,
    belt: StagingBelt,
    scene: ScenePass,
    /// Present while the output is no whole multiple of the view.
    resample: Option<ResamplePass>,
}

impl GpuPainter {
    pub fn new(context: Context, format: wgpu::TextureFormat) -> Self {
        let belt = staging_belt(&context);
        let scene = ScenePass::new(&context, format);
        Self { context, format, belt, scene, resample: None }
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
        self.fit_resample_pass(frame)?;
        let clear = self.clear_color(frame.background);
        let mut timestamps = Timestamps::new(timer);

        let mut uploads = Uploads::new(&self.context, &mut self.belt);
        self.scene.upload(&mut uploads, frame);
        stats.uploaded_bytes = uploads.bytes;
        let encoder = &mut uploads.encoder;

        stats.draw_calls += self.scene.draw_light(encoder, &mut timestamps, frame);

        let draw_scene = |pass: &mut wgpu::RenderPass, frame, corner| {
            self.scene.draw_world(pass, frame, corner);
            self.scene.draw_menus(pass, frame, corner);
        };
        let (corner, size) = frame.layout.placement();
        let output = PassTarget { view: target, corner, size, clear };
        if let Some(resample) = &self.resample {
            let scene = PassTarget { view: &resample.scene, corner: UVec2::ZERO, size: resample.size, clear };
            draw_scene(&mut scene.begin(encoder, timestamps.render_pass()), frame, UVec2::ZERO);
            resample.draw(&mut output.begin(encoder, timestamps.last_render_pass()));
            stats.draw_calls += 1;
        } else {
            draw_scene(&mut output.begin(encoder, timestamps.last_render_pass()), frame, corner);
        }

        uploads.submit();
        self.context.check()?;
        Ok(stats)
    }

    fn fit_resample_pass(&mut self, frame: &Frame) -> Result<(), RenderError> {
        let size = frame.layout.scene();
        if !frame.layout.needs_resampling() {
            self.resample = None;
        } else if self.resample.as_ref().is_none_or(|pass| pass.size != size) {
            self.context.check_size(size)?;
            self.resample = Some(ResamplePass::new(&self.context, self.format, size, self.resample.take()));
        }
        Ok(())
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
struct PassTarget<'a> {
    view: &'a wgpu::TextureView,
    corner: UVec2,
    size: UVec2,
    clear: wgpu::Color,
}

impl PassTarget<'_> {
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
