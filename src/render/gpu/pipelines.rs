//! The shaders, and the state that each runs with.

use wgpu::util::DeviceExt;
use wgpu::{BindingType, BufferBindingType, PrimitiveTopology, ShaderStages};

use super::context::Context;
use crate::draw::{BLOCK_SLOTS, Glyph, ParticleBlock, Quad};

/// The source of these files of `shaders/`, one after another.
macro_rules! shader {
    ($($part:literal),+) => { concat!($(include_str!(concat!("../../../shaders/", $part, ".wgsl"))),+) };
}

const SPRITE: &str = shader!("scene", "quad", "sprite");
const CULL: &str = shader!("scene", "quad", "cull");
const TEXT: &str = shader!("scene", "text");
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

const GLYPHS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Glyph>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Sint16x2, 1 => Uint8x4, 2 => Uint32x4, 3 => Uint32x4],
};

const BLOCKS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<ParticleBlock>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Sint32x4, 1 => Uint32x4, 2 => Uint16x4, 3 => Sint16x4, 4 => Uint16x4, 5 => Uint8x4, 6 => Uint32
    ],
};

/// The corners of a particle's two triangles.
const TRIANGLES: [u16; 6] = [0, 1, 2, 2, 1, 3];
pub const INDICES_PER_BLOCK: u32 = TRIANGLES.len() as u32 * BLOCK_SLOTS;

/// One for each type of batch. All share one bind group.
pub struct ScenePipelines {
    pub layout: wgpu::BindGroupLayout,
    pub opaque: wgpu::RenderPipeline,
    pub blended: wgpu::RenderPipeline,
    pub text: wgpu::RenderPipeline,
    pub particles: wgpu::RenderPipeline,
    /// Two triangles for each slot of a block.
    pub block_indices: wgpu::Buffer,
}

/// The ways in which the render pipelines differ.
struct PipelineSpec<'a> {
    module: &'a wgpu::ShaderModule,
    /// The name of the fragment function.
    fragment: &'a str,
    layout: Option<&'a wgpu::PipelineLayout>,
    instances: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    topology: PrimitiveTopology,
    blend: Option<wgpu::BlendState>,
}

impl ScenePipelines {
    pub fn new(context: &Context, format: wgpu::TextureFormat) -> Self {
        let device = &context.device;
        let layout = bind_group_layout(device, &scene_bindings());
        let opaque = PipelineSpec {
            module: &module(device, SPRITE),
            fragment: "opaque",
            layout: Some(&pipeline_layout(device, &layout)),
            instances: &[Some(QUADS)],
            topology: PrimitiveTopology::TriangleStrip,
            blend: None,
        };
        let blended = PipelineSpec {
            fragment: "blended",
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..opaque
        };
        let text = PipelineSpec {
            module: &module(device, TEXT),
            fragment: "fragment",
            instances: &[Some(GLYPHS)],
            ..opaque
        };
        let particles = PipelineSpec {
            module: &module(device, PARTICLE),
            fragment: "fragment",
            instances: &[Some(BLOCKS)],
            topology: PrimitiveTopology::TriangleList,
            ..blended
        };
        Self {
            opaque: opaque.build(device, format),
            blended: blended.build(device, format),
            text: text.build(device, format),
            particles: particles.build(device, format),
            block_indices: block_indices(device),
            layout,
        }
    }
}

fn block_indices(device: &wgpu::Device) -> wgpu::Buffer {
    let slots = 0..BLOCK_SLOTS as u16;
    let indices: Vec<u16> = slots.flat_map(|slot| TRIANGLES.map(|corner| 4 * slot + corner)).collect();
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("block indices"),
        contents: bytemuck::cast_slice(&indices),
        usage: wgpu::BufferUsages::INDEX,
    })
}

pub fn resample(context: &Context, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let spec = PipelineSpec {
        module: &module(&context.device, RESAMPLE),
        fragment: "fragment",
        layout: None,
        instances: &[],
        topology: PrimitiveTopology::TriangleStrip,
        blend: None,
    };
    spec.build(&context.device, format)
}

/// The two steps of `cull.wgsl`, which share one bind group.
pub struct CullPipelines {
    pub layout: wgpu::BindGroupLayout,
    pub cover: wgpu::ComputePipeline,
    pub cull: wgpu::ComputePipeline,
}

impl CullPipelines {
    pub fn new(context: &Context) -> Self {
        let device = &context.device;
        let bindings = [UNIFORM, READ, WRITTEN, WRITTEN].map(|kind| (ShaderStages::COMPUTE, buffer(kind)));
        let layout = bind_group_layout(device, &bindings);
        let shared = wgpu::ComputePipelineDescriptor {
            label: Some("cull"),
            layout: Some(&pipeline_layout(device, &layout)),
            module: &module(device, CULL),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        };
        let [cover, cull] = ["cover", "cull"].map(|entry| {
            let descriptor = wgpu::ComputePipelineDescriptor { entry_point: Some(entry), ..shared.clone() };
            device.create_compute_pipeline(&descriptor)
        });
        Self { layout, cover, cull }
    }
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

/// The uniform, the regions, the palettes, the pages and the sampler.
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

/// The bindings are numbered in order from 0.
fn bind_group_layout(
    device: &wgpu::Device,
    bindings: &[(ShaderStages, BindingType)],
) -> wgpu::BindGroupLayout {
    let mut entries = Vec::new();
    for (binding, &(visibility, ty)) in (0..).zip(bindings) {
        entries.push(wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
    }
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn pipeline_layout(device: &wgpu::Device, group: &wgpu::BindGroupLayout) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(group)],
        ..Default::default()
    })
}

impl PipelineSpec<'_> {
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
