//! The shaders, and the state that each runs with.

use wgpu::util::DeviceExt;
use wgpu::{BindingType, PrimitiveTopology, ShaderStages};

use super::context::Context;
use crate::draw::{BLOCK_SLOTS, Block, Quad};

const SPRITE: &str =
    concat!(include_str!("../../shaders/scene.wgsl"), include_str!("../../shaders/sprite.wgsl"));
const PARTICLE: &str =
    concat!(include_str!("../../shaders/scene.wgsl"), include_str!("../../shaders/particle.wgsl"));
const RESAMPLE: &str = include_str!("../../shaders/resample.wgsl");

const QUADS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Quad>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Sint16x2, 1 => Uint32, 2 => Uint8x4],
};

const BLOCKS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Block>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Sint32x4, 1 => Uint32x4, 2 => Uint16x4, 3 => Sint16x4, 4 => Uint16x4, 5 => Uint8x4, 6 => Uint32
    ],
};

pub struct Pipelines {
    pub scene_layout: wgpu::BindGroupLayout,
    pub solid: wgpu::RenderPipeline,
    pub blended: wgpu::RenderPipeline,
    pub particles: wgpu::RenderPipeline,
    /// Two triangles for each slot of a block.
    pub block_indices: wgpu::Buffer,
}

struct Recipe<'a> {
    module: &'a wgpu::ShaderModule,
    fragment: &'a str,
    layout: Option<&'a wgpu::PipelineLayout>,
    instances: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    topology: PrimitiveTopology,
    blend: Option<wgpu::BlendState>,
}

impl Pipelines {
    pub fn new(context: &Context, format: wgpu::TextureFormat) -> Self {
        let device = &context.device;
        let scene_layout = scene_layout(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&scene_layout)],
            ..Default::default()
        });
        let solid = Recipe {
            module: &module(device, SPRITE),
            fragment: "solid",
            layout: Some(&layout),
            instances: &[Some(QUADS)],
            topology: PrimitiveTopology::TriangleStrip,
            blend: None,
        };
        let blended = Recipe {
            fragment: "blended",
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..solid
        };
        let particles = Recipe {
            module: &module(device, PARTICLE),
            fragment: "fragment",
            instances: &[Some(BLOCKS)],
            topology: PrimitiveTopology::TriangleList,
            ..blended
        };
        let slots = 0..BLOCK_SLOTS as u16;
        let indices: Vec<u16> =
            slots.flat_map(|slot| [0, 1, 2, 2, 1, 3].map(|corner| 4 * slot + corner)).collect();
        Self {
            solid: solid.build(device, format),
            blended: blended.build(device, format),
            particles: particles.build(device, format),
            block_indices: device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("block indices"),
                contents: bytemuck::cast_slice(&indices),
                usage: wgpu::BufferUsages::INDEX,
            }),
            scene_layout,
        }
    }
}

pub fn resample(context: &Context, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &module(&context.device, RESAMPLE);
    let topology = PrimitiveTopology::TriangleStrip;
    Recipe { module, fragment: "fragment", layout: None, instances: &[], topology, blend: None }
        .build(&context.device, format)
}

fn module(device: &wgpu::Device, source: &str) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

fn scene_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let sample_type = wgpu::TextureSampleType::Float { filterable: false };
    let texture = |view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
    let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("scene"),
        entries: &[
            entry(0, ShaderStages::VERTEX, buffer(wgpu::BufferBindingType::Uniform)),
            entry(1, ShaderStages::VERTEX_FRAGMENT, texture(wgpu::TextureViewDimension::D2)),
            entry(2, ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering)),
            entry(3, ShaderStages::FRAGMENT, texture(wgpu::TextureViewDimension::D2Array)),
            entry(4, ShaderStages::VERTEX, buffer(wgpu::BufferBindingType::Storage { read_only: true })),
        ],
    })
}

impl Recipe<'_> {
    fn build(&self, device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.fragment),
            layout: self.layout,
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: self.instances,
            },
            fragment: Some(wgpu::FragmentState {
                module: self.module,
                entry_point: Some(self.fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend: self.blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
