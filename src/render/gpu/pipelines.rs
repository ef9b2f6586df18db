//! The shaders, and the state that each runs with.

use wgpu::util::DeviceExt;
use wgpu::{BindingType, BufferBindingType, PrimitiveTopology, ShaderStages};

use super::context::Context;
use crate::draw::{BLOCK_SLOTS, Block, Quad};

macro_rules! shader {
    ($($part:literal),+) => { concat!($(include_str!(concat!("../../../shaders/", $part, ".wgsl"))),+) };
}

const SPRITE: &str = shader!("scene", "quad", "sprite");
const CULL: &str = shader!("scene", "quad", "cull");
const PARTICLE: &str = shader!("scene", "particle");
const RESAMPLE: &str = shader!("resample");

const UNIFORM: BufferBindingType = BufferBindingType::Uniform;
const READ: BufferBindingType = BufferBindingType::Storage { read_only: true };
const WRITTEN: BufferBindingType = BufferBindingType::Storage { read_only: false };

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
        let (scene_layout, layout) = layouts(device, &scene_bindings());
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

pub fn cull(context: &Context) -> (wgpu::BindGroupLayout, [wgpu::ComputePipeline; 2]) {
    let bindings = [UNIFORM, READ, WRITTEN, WRITTEN].map(|kind| (ShaderStages::COMPUTE, buffer(kind)));
    let ((group, layout), module) = (layouts(&context.device, &bindings), module(&context.device, CULL));
    let pass = |entry| {
        context.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: Some(&layout),
            module: &module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            cache: None,
        })
    };
    (group, ["cover", "cull"].map(pass))
}

fn module(device: &wgpu::Device, source: &str) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

fn buffer(ty: BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

fn scene_bindings() -> [(ShaderStages, BindingType); 5] {
    let sample_type = wgpu::TextureSampleType::Float { filterable: false };
    let texture = |view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
    [
        (ShaderStages::VERTEX, buffer(UNIFORM)),
        (ShaderStages::VERTEX, buffer(READ)),
        (ShaderStages::VERTEX_FRAGMENT, texture(wgpu::TextureViewDimension::D2)),
        (ShaderStages::FRAGMENT, texture(wgpu::TextureViewDimension::D2Array)),
        (ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering)),
    ]
}

/// Of one group, bound in order from 0.
fn layouts(
    device: &wgpu::Device,
    bindings: &[(ShaderStages, BindingType)],
) -> (wgpu::BindGroupLayout, wgpu::PipelineLayout) {
    let entry =
        |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = &Vec::from_iter((0..).zip(bindings).map(entry));
    let group = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&group)],
        ..Default::default()
    });
    (group, layout)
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
