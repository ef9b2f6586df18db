//! The full-screen passes between the scene and the menus: resampling, the filters and a user's shader.
//!
//! [`plan`] lists the passes that a frame needs. All are the same but for their source and size, so one
//! chain of textures runs any list of them.

mod check;
mod pipelines;
mod plan;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use wgpu::{BindingResource, BufferUsages};

use self::pipelines::PostPipelines;
use self::plan::Pass;
use super::context::Context;
use super::pipelines::CORNERS;
use super::uploads::Uploads;
use crate::draw::{Filter, Frame, Layout, RenderError};
use crate::render::crt_beam::CrtBeam;

/// `Screen` in `pass.wgsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct ScreenUniform {
    size: Vec2,
    view: Vec2,
    seconds: f32,
    zoom: f32,
    bend: Vec2,
    strength: f32,
    beam_depth: f32,
    line_pitch: f32,
    mask_pitch: f32,
}

impl ScreenUniform {
    fn of(frame: &Frame) -> Self {
        let layout = frame.layout;
        let lines = match frame.post.filter {
            Filter::Crt(crt) => CrtBeam::new(crt, layout),
            _ => CrtBeam::default(),
        };
        Self {
            size: layout.shown().as_vec2(),
            view: layout.shown_view(),
            seconds: frame.post.seconds,
            zoom: layout.zoom() as f32,
            bend: layout.bend(),
            strength: lines.strength,
            beam_depth: lines.beam_depth,
            line_pitch: lines.line_pitch,
            mask_pitch: lines.mask_pitch as f32,
        }
    }
}

/// A pass with its inputs bound.
pub struct Step {
    pass: Pass,
    bindings: wgpu::BindGroup,
    /// `None` for the last, which draws in the output.
    pub target: Option<wgpu::TextureView>,
}

impl Step {
    pub fn name(&self) -> &'static str {
        self.pass.name()
    }
}

/// The textures for one list of passes at one size.
pub struct Chain {
    layout: Layout,
    /// What the world is drawn into.
    pub scene: wgpu::TextureView,
    pub steps: Vec<Step>,
}

pub struct PostPasses {
    format: wgpu::TextureFormat,
    pipelines: PostPipelines,
    uniform: wgpu::Buffer,
    uploaded_uniform: ScreenUniform,
    /// `None` while frames need no pass.
    pub chain: Option<Chain>,
}

impl PostPasses {
    pub fn new(context: &Context, format: wgpu::TextureFormat) -> Self {
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        Self {
            format,
            pipelines: PostPipelines::new(context, format),
            uniform: context.buffer("screen", size_of::<ScreenUniform>() as u64, usage),
            uploaded_uniform: ScreenUniform::zeroed(),
            chain: None,
        }
    }

    /// Makes whatever pipelines and textures this frame needs and the last one did not.
    pub fn prepare(&mut self, context: &Context, frame: &Frame) -> Result<(), RenderError> {
        self.pipelines.set_shader(context, frame.post.shader.as_ref());
        let passes = plan::passes(frame, self.pipelines.has_shader());
        let is_current = self.chain.as_ref().is_some_and(|chain| {
            chain.layout == frame.layout && chain.steps.iter().map(|step| step.pass).eq(passes.clone())
        });
        if is_current {
            return Ok(());
        }

        self.chain = None;
        let passes = Vec::from_iter(passes);
        if !passes.is_empty() {
            context.check_size(frame.layout.scene())?;
            self.chain = Some(self.build_chain(context, &passes, frame.layout));
        }
        Ok(())
    }

    /// Whether the driver has refused the frame's shader.
    pub fn is_shader_refused(&self) -> bool {
        self.pipelines.is_shader_refused()
    }

    pub fn forget_uploads(&mut self) {
        self.uploaded_uniform = ScreenUniform::zeroed();
    }

    pub fn upload(&mut self, uploads: &mut Uploads, frame: &Frame) {
        let uniform = ScreenUniform::of(frame);
        if self.chain.is_some() && uniform != self.uploaded_uniform {
            uploads.write(&self.uniform, 0, bytemuck::bytes_of(&uniform));
            self.uploaded_uniform = uniform;
        }
    }

    /// Covers the viewport.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, step: &Step) {
        pass.set_pipeline(self.pipelines.of(step.pass));
        pass.set_bind_group(0, &step.bindings, &[]);
        pass.draw(0..CORNERS, 0..1);
    }

    fn build_chain(&mut self, context: &Context, passes: &[Pass], layout: Layout) -> Chain {
        let new_target = |label, size| context.pass_target(label, size, self.format);
        let bilinear = context.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });

        let scene = new_target("scene", layout.scene());
        let mut steps: Vec<Step> = Vec::new();
        for &pass in passes {
            self.pipelines.build(context, pass);
            let picture_of = |pass| steps.iter().find(|step| step.pass == pass)?.target.as_ref();
            let previous = steps.last().and_then(|step| step.target.as_ref()).unwrap_or(&scene);
            let earlier = pass.earlier_input().and_then(picture_of).unwrap_or(&scene);
            let resources = [
                self.uniform.as_entire_binding(),
                BindingResource::Sampler(&bilinear),
                BindingResource::TextureView(previous),
                BindingResource::TextureView(earlier),
            ];
            let bindings = context.bind(&self.pipelines.bindings, &resources);

            let target = match pass.overwrites().and_then(picture_of) {
                _ if passes.last() == Some(&pass) => None,
                Some(spent) => Some(spent.clone()),
                None => Some(new_target(pass.name(), pass.size(layout))),
            };
            steps.push(Step { pass, bindings, target });
        }
        Chain { layout, scene, steps }
    }
}
