//! The pass that shrinks the scene, which exists only while the output is no whole multiple of the view.

use glam::UVec2;
use wgpu::{BindingResource, TextureUsages};

use super::context::Context;
use super::pipelines::{self, PipelineSpec, shader};

pub struct ResamplePass {
    pub size: UVec2,
    /// What the scene is drawn into, and this pass reads.
    pub scene: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
}

impl ResamplePass {
    /// It takes over the pipeline of an `old` pass of another size.
    pub fn new(context: &Context, format: wgpu::TextureFormat, size: UVec2, old: Option<Self>) -> Self {
        let pipeline = match old {
            Some(old) => old.pipeline,
            None => {
                let module = pipelines::module(&context.device, shader!("resample"));
                PipelineSpec::new(&module).build(&context.device, format)
            }
        };
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let scene = context.texture("scene", size.extend(1), format, usage).create_view(&Default::default());
        let bilinear = context.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let resources = [BindingResource::TextureView(&scene), BindingResource::Sampler(&bilinear)];
        let bindings = context.bind(&pipeline.get_bind_group_layout(0), &resources);
        Self { size, scene, pipeline, bindings }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.draw(0..4, 0..1);
    }
}
