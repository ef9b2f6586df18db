//! A pipeline for each post pass, built when it is first needed.

use std::collections::BTreeMap;

use wgpu::{BindingType, ShaderStages};

use super::plan::{self, Pass};
use crate::draw::Shader;
use crate::render::gpu::context::Context;
use crate::render::gpu::pipelines::{self, PipelineSpec};

pub struct PostPipelines {
    format: wgpu::TextureFormat,
    /// Those of `pass.wgsl`.
    pub bindings: wgpu::BindGroupLayout,
    /// That of [`Pass::User`] is for the last shader that the driver took.
    built: BTreeMap<Pass, wgpu::RenderPipeline>,
    /// The last one that was asked for.
    shader: Option<Shader>,
    is_shader_refused: bool,
}

impl PostPipelines {
    pub fn new(context: &Context, format: wgpu::TextureFormat) -> Self {
        let uniform = pipelines::uniform_binding(false);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let texture = pipelines::texture_binding(wgpu::TextureSampleType::Float { filterable: true });
        let bindings = [uniform, sampler, texture, texture].map(|ty| (ShaderStages::FRAGMENT, ty));
        Self {
            format,
            bindings: pipelines::bind_group_layout(&context.device, &bindings),
            built: BTreeMap::new(),
            shader: None,
            is_shader_refused: false,
        }
    }

    pub fn build(&mut self, context: &Context, pass: Pass) {
        if let Some(source) = pass.source()
            && !self.built.contains_key(&pass)
        {
            self.built.insert(pass, self.compile(context, source));
        }
    }

    /// It must have been built.
    pub fn of(&self, pass: Pass) -> &wgpu::RenderPipeline {
        &self.built[&pass]
    }

    /// A driver may refuse WGSL that has no mistake. The shader before it then stays.
    pub fn set_shader(&mut self, context: &Context, shader: Option<&Shader>) {
        if shader == self.shader.as_ref() {
            return;
        }
        self.shader = shader.cloned();
        self.is_shader_refused = false;
        let Some(shader) = shader else {
            self.built.remove(&Pass::User);
            return;
        };

        match context.catching(|| self.compile(context, &shader.source)) {
            Ok(pipeline) => _ = self.built.insert(Pass::User, pipeline),
            Err(error) => {
                log::warn!("the graphics driver refused a shader: {error}");
                self.is_shader_refused = true;
            }
        }
    }

    pub fn has_shader(&self) -> bool {
        self.built.contains_key(&Pass::User)
    }

    pub fn is_shader_refused(&self) -> bool {
        self.is_shader_refused
    }

    fn compile(&self, context: &Context, source: &str) -> wgpu::RenderPipeline {
        let device = &context.device;
        let module = pipelines::module(device, &(plan::prelude(self.format.has_srgb_suffix()) + source));
        let layout = pipelines::pipeline_layout(device, &self.bindings);
        PipelineSpec { layout: Some(&layout), ..PipelineSpec::new(&module) }.build(device, self.format)
    }
}
