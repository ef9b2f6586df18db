//! Runs a frame's passes into a texture. Windows, screenshots, benchmarks and embedders all come through here.

use glam::UVec2;
use wgpu::TextureUsages;

use super::background::BackgroundFill;
use super::context::Context;
use super::fit::FitPass;
use super::post::PostPasses;
use super::scene::ScenePass;
use super::scene_pipelines::Plane;
use super::target::PassTarget;
use super::timer::{PassLog, Timer};
use super::uploads::UploadMemory;
use crate::base::Rgb;
use crate::draw::{Frame, FrameStats, RenderError, StagedCrowd};

pub struct GpuPainter {
    pub context: Context,
    /// The names of the last frame's passes, in order.
    pub passes: Vec<&'static str>,
    pub memory: UploadMemory,
    /// That of the last frame.
    pub submission: Option<wgpu::SubmissionIndex>,
    format: wgpu::TextureFormat,
    scene: ScenePass,
    /// `None` until it is needed.
    fit: Option<FitPass>,
    post: PostPasses,
    /// Also `None` until it is needed.
    background: Option<BackgroundFill>,
}

impl GpuPainter {
    /// Fails if the device refuses a pipeline.
    pub fn new(context: Context, format: wgpu::TextureFormat) -> Result<Self, RenderError> {
        let memory = UploadMemory::new(&context);
        let scene = ScenePass::new(&context, format);
        let post = PostPasses::new(&context, format);
        context.check()?;
        Ok(Self {
            context,
            passes: Vec::new(),
            memory,
            submission: None,
            format,
            scene,
            fit: None,
            post,
            background: None,
        })
    }

    /// Builds what light, particles and a fitting need, so that the first use of each does not stall a window.
    #[cfg(feature = "window")]
    pub fn warm_up(&mut self) -> Result<(), RenderError> {
        self.scene.warm_up(&self.context.device);
        self.fit = Some(FitPass::new(&self.context, self.format));
        self.context.check()
    }

    /// Has the next frame upload everything, as after commands that never ran. The pipelines are kept.
    pub fn forget_uploads(&mut self) {
        self.scene.forget_uploads(&self.context, self.format);
        self.post.forget_uploads();
        if let Some(fit) = &mut self.fit {
            fit.forget_uploads(&self.context);
        }
    }

    /// A texture that this can paint and then read back.
    pub fn create_target(&self, size: UVec2) -> Result<wgpu::TextureView, RenderError> {
        self.context.check_size(size)?;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let texture = self.context.texture("output", size.extend(1), self.format, usage);
        Ok(texture.create_view(&Default::default()))
    }

    /// Records a frame and submits it.
    pub fn paint(
        &mut self,
        frame: &Frame,
        target: &wgpu::TextureView,
        timer: Option<&Timer>,
    ) -> Result<FrameStats, RenderError> {
        let mut encoder = self.context.device.create_command_encoder(&Default::default());
        let stats = self.record(&mut encoder, frame, target, timer)?;
        self.submission = self.context.queue.submit([encoder.finish()]);
        self.memory.trim(&self.context);
        self.context.check()?;
        Ok(stats)
    }

    /// It takes for granted that the encoder will be submitted. A frame that is refused records nothing.
    /// After a [`RenderError::Device`], the painter is of no more use.
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        target: &wgpu::TextureView,
        timer: Option<&Timer>,
    ) -> Result<FrameStats, RenderError> {
        let mut stats = FrameStats::of(frame)?;
        for lighting in frame.parts().filter_map(|part| part.lighting) {
            self.context.check_size(lighting.size.as_uvec2())?;
        }
        if frame.parts().flat_map(|part| part.staged_crowds()).any(|crowd| !self.memory.has_crowd(crowd.id)) {
            return Err(RenderError::Invalid(StagedCrowd::MISPLACED));
        }
        self.scene.prepare(&self.context, frame)?;
        self.post.prepare(&self.context, frame)?;
        if frame.fittings.is_on() {
            self.context.check_size(frame.layout.scene())?;
            self.fit.get_or_insert_with(|| FitPass::new(&self.context, self.format));
        }
        let background = self.clear_color(frame.background);
        let clear = self.clear_color(frame.border());
        let mut log = PassLog::new(&mut self.passes, timer);

        let mut uploads = self.memory.begin(&self.context, encoder);
        if let Some(timer) = timer {
            timer.start(uploads.encoder);
        }
        self.scene.upload(&mut uploads, frame);
        if let Some(fit) = &mut self.fit {
            fit.upload(&mut uploads, frame);
        }
        self.post.upload(&mut uploads, frame);
        stats.uploaded_bytes = uploads.bytes;
        // The device's own report names the cause better.
        uploads.finish().or_else(|error| self.context.check().and(Err(error)))?;

        stats.draw_calls += self.scene.draw_light(encoder, &mut log, frame);

        // Whichever pass is the last draws in the output, and the menus join it there.
        let (corner, size) = frame.layout.placement();
        let output = PassTarget { view: target, corner, size, clear };
        let chain = self.post.chain.as_ref();
        let world = chain.map_or(output, |chain| PassTarget::all_of(&chain.scene, background));
        let mut pass;
        if let Some(fit @ FitPass { inputs: Some(inputs), .. }) = &self.fit {
            for (name, plane, target) in [
                ("world", Plane::Colors, PassTarget::all_of(&inputs.scene, background)),
                ("thresholds", Plane::Thresholds, PassTarget::all_of(&inputs.thresholds, wgpu::Color::BLACK)),
            ] {
                stats.vertices += self.scene.draw_world(
                    &mut target.begin(encoder, log.begin(name)),
                    frame,
                    plane,
                    target.corner,
                );
            }
            pass = world.begin(encoder, log.begin("fit"));
            fit.draw(&mut pass, inputs);
            let redrawn = frame.world.batches.iter().filter(|batch| Plane::Thresholds.takes(batch));
            stats.draw_calls += redrawn.count() as u32 + 1;
        } else {
            let has_border = chain.is_none() && size != frame.layout.output();
            let target = if has_border { world } else { PassTarget { clear: background, ..world } };
            pass = target.begin(encoder, log.begin("world"));
            if target.clear != background {
                let fill = self
                    .background
                    .get_or_insert_with(|| BackgroundFill::new(&self.context.device, self.format));
                fill.draw(&mut pass, background);
                stats.draw_calls += 1;
            }
            stats.vertices += self.scene.draw_world(&mut pass, frame, Plane::Colors, world.corner);
        }
        for step in chain.iter().flat_map(|chain| &chain.steps) {
            drop(pass);
            let target = step.target.as_ref().map_or(output, |view| PassTarget::all_of(view, clear));
            pass = target.begin(encoder, log.begin(step.name()));
            self.post.draw(&mut pass, step);
            stats.draw_calls += 1;
        }
        stats.vertices += self.scene.draw_menus(&mut pass, frame, corner);
        drop(pass);

        stats.passes = self.passes.len() as u32;
        stats.effects_left_out = self.post.is_shader_refused().into();
        Ok(stats)
    }

    fn clear_color(&self, color: Rgb) -> wgpu::Color {
        let channels = if self.format.has_srgb_suffix() { color.linear() } else { color.channels() };
        wgpu::Color { r: channels.x.into(), g: channels.y.into(), b: channels.z.into(), a: 1.0 }
    }
}
