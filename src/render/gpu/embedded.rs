//! The GPU renderer on someone else's device.
//!
//! The painter draws each frame in a texture of its own, and one more draw copies that to the target. So the
//! picture is the same whatever the target's format, sample count and depth.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::uvec2;
use wgpu::{BindingResource, ShaderStages, TextureSampleType};

use super::context::{Context, device_error};
use super::painter::GpuPainter;
use super::pipelines::{self, CORNERS, PipelineSpec, shader};
use super::target::PassTarget;
use super::target_format::TargetFormat;
use crate::draw::{Frame, FrameStats, RenderError};

/// Blending works on its bytes, as it does in the software renderer.
const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Draws on your own wgpu device, into your texture or inside your render pass.
///
/// It leaves the device's error and loss handlers alone, and never waits for the device. Only [`Self::render`]
/// submits anything. `docs/embedding.md` has more, and `examples/embed.rs` is a whole program.
///
/// ```
/// use palcade::draw::{Atlas, DrawList, Layout, ParticlePool};
/// use palcade::glam::uvec2;
/// use palcade::{EmbeddedRenderer, Palette, wgpu};
///
/// # let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
/// # let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
/// # let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
/// # let texture = device.create_texture(&wgpu::TextureDescriptor {
/// #     label: None,
/// #     size: wgpu::Extent3d { width: 320, height: 180, depth_or_array_layers: 1 },
/// #     mip_level_count: 1,
/// #     sample_count: 1,
/// #     dimension: wgpu::TextureDimension::D2,
/// #     format: wgpu::TextureFormat::Rgba8UnormSrgb,
/// #     usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
/// #     view_formats: &[],
/// #     texture_binding_view_dimension: None,
/// # });
/// let mut renderer = EmbeddedRenderer::new(&device, &queue, texture.format())?;
///
/// let mut list = DrawList::default();
/// list.begin(Layout::unscaled(uvec2(texture.width(), texture.height())), &Palette::default());
/// let view = texture.create_view(&Default::default());
/// renderer.render(&list.finish(&Atlas::default(), &ParticlePool::default()), &view)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct EmbeddedRenderer {
    painter: GpuPainter,
    target: TargetFormat,
    layout: wgpu::BindGroupLayout,
    /// For the embedder's passes, and for the renderer's own, which have no depth.
    pass_pipeline: wgpu::RenderPipeline,
    view_pipeline: wgpu::RenderPipeline,
    prepared: Option<PreparedFrame>,
    /// The painter uploads only what changes, so it must send everything again if any of its commands never ran.
    has_lost_uploads: Arc<AtomicBool>,
    /// After an error of the device, any of the painter's pipelines and textures may be unusable.
    needs_new_painter: bool,
}

/// The texture that a frame is drawn in.
#[derive(Clone)]
struct PreparedFrame {
    view: wgpu::TextureView,
    bindings: wgpu::BindGroup,
}

impl EmbeddedRenderer {
    /// The least that a device must have, which is what WebGL2 offers. It needs no [`wgpu::Features`].
    pub fn required_limits() -> wgpu::Limits {
        Context::required_limits()
    }

    /// `target` is a [`TargetFormat`], or just a [`wgpu::TextureFormat`].
    ///
    /// # Errors
    /// If the device lacks [the limits](Self::required_limits), or cannot draw colours in such a target.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        target: impl Into<TargetFormat>,
    ) -> Result<Self, RenderError> {
        let target = target.into();
        target.check()?;
        let context = Context::adopt(device, queue)?;
        let painter =
            context.catching(|| GpuPainter::new(context.clone(), PICTURE_FORMAT)).map_err(device_error)??;

        let picture = pipelines::texture_binding(TextureSampleType::Float { filterable: false });
        let layout = pipelines::bind_group_layout(device, &[(ShaderStages::FRAGMENT, picture)]);
        let build = || {
            let source = pipelines::full_screen_prelude(target.takes_linear_light()) + shader!("present");
            let module = pipelines::module(device, &source);
            let layout = pipelines::pipeline_layout(device, &layout);
            let spec =
                PipelineSpec { layout: Some(&layout), samples: target.samples, ..PipelineSpec::new(&module) };
            [target.depth, None].map(|depth| PipelineSpec { depth, ..spec }.build(device, target.color))
        };
        let [pass_pipeline, view_pipeline] =
            context.catching(build).map_err(|cause| RenderError::UnsuitableTarget(cause.to_string()))?;
        Ok(Self {
            painter,
            target,
            layout,
            pass_pipeline,
            view_pipeline,
            prepared: None,
            has_lost_uploads: Arc::default(),
            needs_new_painter: false,
        })
    }

    /// Draws a frame over all of a view, and submits that to the queue.
    ///
    /// # Errors
    /// As for [`Self::encode`].
    pub fn render(&mut self, frame: &Frame, view: &wgpu::TextureView) -> Result<FrameStats, RenderError> {
        let context = self.painter.context.clone();
        let mut encoder = context.device.create_command_encoder(&Default::default());
        let stats = self.encode(&mut encoder, frame, view)?;
        let commands = context
            .catching(|| encoder.finish())
            .map_err(|cause| RenderError::UnsuitableTarget(cause.to_string()))?;
        context.catching(|| context.queue.submit([commands])).map_err(device_error)?;
        Ok(stats)
    }

    /// Records the drawing of a frame over all of a view, for you to submit.
    ///
    /// # Errors
    /// If the view's texture is not of the renderer's [`TargetFormat`], and as for [`Self::prepare`].
    pub fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        view: &wgpu::TextureView,
    ) -> Result<FrameStats, RenderError> {
        self.target.check_texture(view.texture())?;
        let stats = self.prepare(encoder, frame)?;
        let mut pass = PassTarget::begin_whole(encoder, view, wgpu::Color::BLACK, None);
        self.copy_picture(&mut pass, &self.view_pipeline)?;
        Ok(stats)
    }

    /// Records a frame's uploads and passes, so that [`Self::paint`] can show it in any later pass.
    /// Submit encoders in the order in which they were prepared.
    ///
    /// A frame builds on the uploads of those before it. So if you drop an encoder, also drop any that are
    /// already prepared after it. The next frame that you prepare uploads everything again.
    ///
    /// # Errors
    /// If the frame is beyond the limits, or the device is lost or out of memory. A frame that is beyond the
    /// limits leaves the last picture as it was.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
    ) -> Result<FrameStats, RenderError> {
        let context = self.painter.context.clone();
        let outcome = context.catching(|| self.record(encoder, frame)).map_err(device_error).flatten();
        if let Err(RenderError::Device(_)) = outcome {
            self.needs_new_painter = true;
            self.prepared = None;
        }
        outcome
    }

    /// Draws the frame that was last prepared over the pass's viewport, within its scissor.
    /// It changes the pass's pipeline and its bind group 0.
    ///
    /// # Errors
    /// If no frame has been prepared, or none since an encoder was dropped or the device failed.
    pub fn paint(&self, pass: &mut wgpu::RenderPass) -> Result<(), RenderError> {
        if self.has_lost_uploads.load(Ordering::Relaxed) {
            return Err(RenderError::EncoderDropped);
        }
        self.copy_picture(pass, &self.pass_pipeline)
    }

    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
    ) -> Result<FrameStats, RenderError> {
        self.painter.context.probe()?;
        // A frame that is refused must not cost a texture first.
        FrameStats::of(frame)?;
        if std::mem::take(&mut self.needs_new_painter) {
            self.painter = GpuPainter::new(self.painter.context.clone(), PICTURE_FORMAT)?;
        }
        if self.has_lost_uploads.swap(false, Ordering::Relaxed) {
            self.painter.forget_uploads();
            self.prepared = None;
        }
        let prepared = self.texture_for(frame)?;
        let stats = self.painter.record(encoder, frame, &prepared.view, None)?;
        self.prepared = Some(prepared);
        self.painter.memory.trim(&self.painter.context);

        let watch = SubmissionWatch(Some(Arc::clone(&self.has_lost_uploads)));
        encoder.on_submitted_work_done(move || watch.dismiss());
        Ok(stats)
    }

    fn texture_for(&self, frame: &Frame) -> Result<PreparedFrame, RenderError> {
        let size = frame.layout.output();
        if let Some(prepared @ PreparedFrame { view, .. }) = &self.prepared
            && size == uvec2(view.texture().width(), view.texture().height())
        {
            return Ok(prepared.clone());
        }
        let context = &self.painter.context;
        context.check_size(size)?;
        let view = context.pass_target("picture", size, PICTURE_FORMAT);
        let bindings = context.bind(&self.layout, &[BindingResource::TextureView(&view)]);
        Ok(PreparedFrame { view, bindings })
    }

    fn copy_picture(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
    ) -> Result<(), RenderError> {
        let prepared = self.prepared.as_ref().ok_or(RenderError::NoFrame)?;
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &prepared.bindings, &[]);
        pass.draw(0..CORNERS, 0..1);
        Ok(())
    }
}

/// Travels with an encoder, and sets its flag if that is dropped without having run.
struct SubmissionWatch(Option<Arc<AtomicBool>>);

impl SubmissionWatch {
    fn dismiss(mut self) {
        self.0 = None;
    }
}

impl Drop for SubmissionWatch {
    fn drop(&mut self) {
        if let Some(flag) = &self.0 {
            flag.store(true, Ordering::Relaxed);
        }
    }
}
