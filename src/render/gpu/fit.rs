//! The pass that puts the scene into the palette of a [`Fitting`].

use std::iter::once;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use wgpu::{BindingResource, ShaderStages, TextureFormat, TextureSampleType};

use super::context::Context;
use super::pipelines::{self, CORNERS, PipelineSpec, shader, texture_binding, uniform_binding};
use super::scene_pipelines::THRESHOLD_FORMAT;
use super::table::TableTexture;
use super::uniforms::UniformBuffer;
use super::uploads::Uploads;
use crate::base::Rgb;
use crate::draw::{Fitting, Frame};

/// `Fit` in `fit.wgsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct FitUniform {
    is_on: [u32; 2],
    old_share: u32,
    zoom: u32,
}

/// What the world is drawn into before it is fitted.
pub struct FitInputs {
    size: UVec2,
    pub scene: wgpu::TextureView,
    pub thresholds: wgpu::TextureView,
    bindings: wgpu::BindGroup,
}

/// The device's copy of a frame's fittings.
struct FitData {
    uniform: UniformBuffer<FitUniform>,
    /// The new fitting's and the old one's.
    pairs: [TableTexture; 2],
    colors: TableTexture,
}

impl FitData {
    fn new(context: &Context) -> Self {
        let table = |label| TableTexture::new(context, label, TextureFormat::Rgba8Uint);
        Self {
            uniform: UniformBuffer::new(context, "fit"),
            pairs: ["new pairs", "old pairs"].map(table),
            colors: table("fitted colours"),
        }
    }
}

pub struct FitPass {
    format: TextureFormat,
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    data: FitData,
    /// `None` while frames have no fitting.
    pub inputs: Option<FitInputs>,
}

impl FitPass {
    pub fn new(context: &Context, format: TextureFormat) -> Self {
        let device = &context.device;
        let picture = texture_binding(TextureSampleType::Float { filterable: false });
        let table = texture_binding(TextureSampleType::Uint);
        let bindings = [uniform_binding(false), picture, picture, table, table, table];
        let layout = pipelines::bind_group_layout(device, &bindings.map(|ty| (ShaderStages::FRAGMENT, ty)));

        let source = pipelines::full_screen_prelude(format.has_srgb_suffix()) + shader!("common", "fit");
        let module = pipelines::module(device, &source);
        let pipeline_layout = pipelines::pipeline_layout(device, &layout);
        let pipeline = PipelineSpec { layout: Some(&pipeline_layout), ..PipelineSpec::new(&module) };
        Self {
            format,
            layout,
            pipeline: pipeline.build(device, format),
            data: FitData::new(context),
            inputs: None,
        }
    }

    pub fn forget_uploads(&mut self, context: &Context) {
        self.data = FitData::new(context);
        self.inputs = None;
    }

    pub fn upload(&mut self, uploads: &mut Uploads, frame: &Frame) {
        if !frame.fittings.is_on() {
            self.inputs = None;
            return;
        }
        let fittings = [&frame.fittings.new, &frame.fittings.old].map(Option::as_ref);
        let uniform = FitUniform {
            is_on: fittings.map(|fitting| fitting.is_some().into()),
            old_share: frame.fittings.old_share.into(),
            zoom: frame.layout.zoom(),
        };
        self.data.uniform.mirror(uploads, once(uniform));
        self.data.colors.mirror(uploads, &fittings.map(texels_of));

        let views_before = self.data.pairs.each_ref().map(|table| table.view.clone());
        for (table, fitting) in self.data.pairs.iter_mut().zip(fittings) {
            if let Some(fitting) = fitting {
                table.mirror(uploads, &fitting.pairs[..]);
            }
        }
        let has_grown = self.data.pairs.each_ref().map(|table| &table.view) != views_before.each_ref();
        let size = frame.layout.scene();
        if has_grown || self.inputs.as_ref().is_none_or(|inputs| inputs.size != size) {
            self.inputs = Some(self.new_inputs(uploads.context, size));
        }
    }

    /// Covers the viewport.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, inputs: &FitInputs) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &inputs.bindings, &[]);
        pass.draw(0..CORNERS, 0..1);
    }

    fn new_inputs(&self, context: &Context, size: UVec2) -> FitInputs {
        let scene = context.pass_target("unfitted scene", size, self.format);
        let thresholds = context.pass_target("thresholds", size, THRESHOLD_FORMAT);
        let textures =
            [&scene, &thresholds, &self.data.pairs[0].view, &self.data.pairs[1].view, &self.data.colors.view];
        let resources = Vec::from_iter(
            once(self.data.uniform.binding()).chain(textures.map(BindingResource::TextureView)),
        );
        let bindings = context.bind(&self.layout, &resources);
        FitInputs { size, scene, thresholds, bindings }
    }
}

fn texels_of(fitting: Option<&Fitting>) -> [[u8; 4]; 256] {
    let texel = |Rgb(red, green, blue)| [red, green, blue, u8::MAX];
    fitting.map_or([[0; 4]; _], |fitting| fitting.colors.colors().map(texel))
}
