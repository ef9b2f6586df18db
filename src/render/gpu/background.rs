//! Paints the background inside a border of another colour, since a pass can only clear all of its target.

use wgpu::{BlendComponent, BlendFactor, BlendState};

use super::pipelines::{self, CORNERS, PipelineSpec, shader};

pub struct BackgroundFill(wgpu::RenderPipeline);

impl BackgroundFill {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = pipelines::module(device, shader!("common", "background"));
        let color = BlendComponent { src_factor: BlendFactor::Constant, ..BlendComponent::REPLACE };
        let blend = Some(BlendState { color, alpha: BlendComponent::REPLACE });
        Self(PipelineSpec { blend, ..PipelineSpec::new(&module) }.build(device, format))
    }

    /// Covers the pass's viewport.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, color: wgpu::Color) {
        pass.set_pipeline(&self.0);
        pass.set_blend_constant(color);
        pass.draw(0..CORNERS, 0..1);
    }
}
