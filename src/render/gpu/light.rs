//! The two passes that make a light map, and the tables that shade by it.

use std::iter::once;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, uvec2};
use wgpu::{BindingResource, BlendFactor, TextureFormat};

use super::buffer::MirrorBuffer;
use super::context::Context;
use super::pipelines::{self, CORNERS, PipelineSpec, instances_of, shader};
use super::table::TableTexture;
use super::target::PassTarget;
use super::timer::PassLog;
use super::uniforms::UniformBuffer;
use super::uploads::Uploads;
use crate::draw::{LightInstance, Lighting, Version};

const LIGHTS: &[Option<wgpu::VertexBufferLayout>] =
    &[instances_of::<LightInstance>(&wgpu::vertex_attr_array![0 => Sint16x4, 1 => Uint16x4])];

/// Samples are summed by blending, which an integer format does not have.
const SAMPLE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const MAP_FORMAT: TextureFormat = TextureFormat::Rgba8Uint;
const SUM: wgpu::BlendComponent =
    wgpu::BlendComponent { dst_factor: BlendFactor::One, ..wgpu::BlendComponent::REPLACE };

/// `Lighting` in `light.wgsl`: the fields of a [`Lighting`] and of its walls.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct LightUniform {
    ambient: [u32; 4],
    samples: IVec2,
    wall_size: IVec2,
    wall_corner: IVec2,
    /// 0 if there are no walls.
    wall_columns: i32,
    wall_depth: u32,
}

impl LightUniform {
    fn of(lighting: &Lighting) -> Self {
        let [red, green, blue] = lighting.ambient.map(u32::from);
        let walls = lighting.walls;
        Self {
            ambient: [red, green, blue, 0],
            samples: lighting.samples(),
            wall_size: walls.cell_size,
            wall_corner: walls.corner,
            wall_columns: if walls.cells.is_empty() { 0 } else { walls.columns },
            wall_depth: walls.depth,
        }
    }
}

pub struct LightPass {
    pub map: wgpu::TextureView,
    pub shade_colors: TableTexture,
    pub nearest_indices: TableTexture,
    shades_version: Version,
    samples: wgpu::TextureView,
    uniform: UniformBuffer<LightUniform>,
    lights: MirrorBuffer,
    walls: TableTexture,
    /// Made when first needed.
    steps: Option<LightSteps>,
}

struct LightSteps {
    sum_lights: LightStep,
    make_map: LightStep,
}

/// A pipeline, and its bindings: the uniform and one texture.
struct LightStep {
    pipeline: wgpu::RenderPipeline,
    /// The number of the texture's binding.
    input_binding: u32,
    bound: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl LightPass {
    pub fn new(context: &Context) -> Self {
        Self {
            map: target(context, "light map", IVec2::ONE, MAP_FORMAT),
            shade_colors: TableTexture::new(context, "shade colours", TextureFormat::Rgba8Uint),
            nearest_indices: TableTexture::new(context, "nearest indices", TextureFormat::R8Uint),
            shades_version: Version::default(),
            samples: target(context, "light samples", IVec2::ONE, SAMPLE_FORMAT),
            uniform: UniformBuffer::new(context, "lighting"),
            lights: MirrorBuffer::new(context, "lights"),
            walls: TableTexture::new(context, "walls", TextureFormat::R8Uint),
            steps: None,
        }
    }

    pub fn upload(&mut self, uploads: &mut Uploads, lighting: &Lighting) {
        let context = uploads.context;
        if uvec2(self.map.texture().width(), self.map.texture().height()) != lighting.size.as_uvec2() {
            self.map = target(context, "light map", lighting.size, MAP_FORMAT);
            self.samples = target(context, "light samples", lighting.samples(), SAMPLE_FORMAT);
        }
        if self.shades_version != lighting.shades.version {
            self.shades_version = lighting.shades.version;
            let colors = lighting.shades.entries.map(|entry| {
                let [red, green, blue] = entry.color;
                [red, green, blue, entry.glows.into()]
            });
            self.shade_colors.mirror(uploads, &colors);
            self.nearest_indices.mirror(uploads, &lighting.shades.nearest[..]);
        }
        self.uniform.mirror(uploads, once(LightUniform::of(lighting)));
        self.lights.mirror(uploads, lighting.lights);
        self.walls.mirror(uploads, &lighting.walls.cells);

        self.build_steps(&context.device);
        let Some(steps) = &mut self.steps else { return };
        steps.sum_lights.bind(context, self.uniform.binding(), &self.walls.view);
        steps.make_map.bind(context, self.uniform.binding(), &self.samples);
    }

    /// Each step binds this pass's own textures at its next upload.
    pub fn keep_pipelines_of(&mut self, old: Self) {
        self.steps = old.steps;
    }

    pub fn build_steps(&mut self, device: &wgpu::Device) {
        self.steps.get_or_insert_with(|| LightSteps::new(device));
    }

    /// Returns the number of passes.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, log: &mut PassLog, lighting: &Lighting) -> u32 {
        let Some(steps) = &self.steps else { return 0 };
        let mut pass = steps.sum_lights.begin(encoder, log.begin("sum lights"), &self.samples);
        pass.set_vertex_buffer(0, self.lights.slice());
        pass.draw(0..CORNERS, 0..lighting.lights.len() as u32);
        drop(pass);
        steps.make_map.begin(encoder, log.begin("light map"), &self.map).draw(0..CORNERS, 0..1);
        2
    }
}

fn target(context: &Context, label: &str, size: IVec2, format: TextureFormat) -> wgpu::TextureView {
    context.pass_target(label, size.as_uvec2(), format)
}

impl LightSteps {
    fn new(device: &wgpu::Device) -> Self {
        let module = pipelines::module(device, shader!("common", "light"));
        let make_map =
            PipelineSpec { vertex: "map_vertex", fragment: "map_fragment", ..PipelineSpec::new(&module) };
        let sum_lights = PipelineSpec {
            vertex: "light_vertex",
            fragment: "light_fragment",
            instances: LIGHTS,
            blend: Some(wgpu::BlendState { color: SUM, alpha: SUM }),
            ..make_map
        };
        Self {
            sum_lights: LightStep {
                pipeline: sum_lights.build(device, SAMPLE_FORMAT),
                input_binding: 1,
                bound: None,
            },
            make_map: LightStep {
                pipeline: make_map.build(device, MAP_FORMAT),
                input_binding: 2,
                bound: None,
            },
        }
    }
}

impl LightStep {
    fn bind(&mut self, context: &Context, uniform: BindingResource, input: &wgpu::TextureView) {
        if self.bound.as_ref().is_some_and(|(bound, _)| bound == input) {
            return;
        }
        let group = context.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: uniform },
                wgpu::BindGroupEntry {
                    binding: self.input_binding,
                    resource: BindingResource::TextureView(input),
                },
            ],
        });
        self.bound = Some((input.clone(), group));
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
        target: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'a> {
        let mut pass = PassTarget::all_of(target, wgpu::Color::TRANSPARENT).begin(encoder, timestamp_writes);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, self.bound.as_ref().map(|(_, group)| group), &[]);
        pass
    }
}
