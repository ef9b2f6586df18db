//! The pipelines that draw batches. The commonest are made at the start, and others when first needed.

use std::collections::HashMap;

use wgpu::{BindingType, BlendFactor, ShaderStages, TextureSampleType, VertexBufferLayout};

use super::context::Context;
use super::particles;
use super::pipelines::{self, PipelineSpec, instances_of, shader, texture_binding, uniform_binding};
use crate::draw::{Batch, Blending, BlockKind, Content, TextTile};

const TEXT_TILES: &[Option<VertexBufferLayout>] = &[instances_of::<TextTile>(
    &wgpu::vertex_attr_array![0 => Sint16x2, 1 => Uint8x4, 2 => Uint8x4, 3 => Uint32x4, 4 => Uint32x4],
)];

/// With a premultiplied colour, what is behind goes towards its product with that colour.
const MULTIPLY: wgpu::BlendState = wgpu::BlendState {
    color: wgpu::BlendComponent { src_factor: BlendFactor::Dst, ..wgpu::BlendComponent::OVER },
    alpha: wgpu::BlendComponent::OVER,
};

const LINEAR: &str = "@interpolate(linear)";

pub const THRESHOLD_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;

/// What a pass over the batches draws.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Plane {
    Colors,
    /// Those of a fitting's pattern.
    Thresholds,
}

impl Plane {
    pub fn takes(self, batch: &Batch) -> bool {
        self == Self::Colors || batch.may_carry_pattern()
    }
}

/// A shader, and the instances that it reads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Program {
    PlainQuads,
    QuadsWithEffects,
    /// Turned sprites alone.
    PlainShapes,
    Shapes,
    Tiles,
    Text,
    Particles(BlockKind),
}

/// All that tells one pipeline from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    plane: Plane,
    program: Program,
    blending: Blending,
    is_lit: bool,
    has_raster: bool,
    has_effects: bool,
    is_solid: bool,
}

impl Key {
    fn unlit(program: Program, blending: Blending) -> Self {
        let has_effects = program == Program::Particles(BlockKind::Rich);
        Self {
            plane: Plane::Colors,
            program,
            blending,
            is_lit: false,
            has_raster: false,
            has_effects,
            is_solid: false,
        }
    }

    fn for_thresholds(program: Program) -> Self {
        Self { plane: Plane::Thresholds, ..Self::unlit(program, Blending::Opaque) }
    }

    fn of(batch: &Batch, plane: Plane) -> Self {
        let is_plain = batch.is_plain() && plane == Plane::Colors;
        let program = match &batch.content {
            content if content.is_shapes() && is_plain && !batch.has_fills => Program::PlainShapes,
            content if content.is_shapes() => Program::Shapes,
            Content::Quads(_) | Content::Shapes(_) | Content::Staged(_) if is_plain => Program::PlainQuads,
            Content::Quads(_) | Content::Shapes(_) | Content::Staged(_) => Program::QuadsWithEffects,
            Content::Tiles(_) => Program::Tiles,
            Content::Text(_) => Program::Text,
            Content::Particles(batch) => Program::Particles(batch.run.kind),
        };
        let has_raster = batch.state.raster.is_some();
        match plane {
            Plane::Colors => Self {
                plane,
                program,
                blending: batch.blending,
                is_lit: batch.state.is_lit,
                has_raster,
                has_effects: batch.has_effects,
                is_solid: batch.is_solid,
            },
            Plane::Thresholds => Self { has_raster, ..Self::for_thresholds(program) },
        }
    }
}

/// All of them share one bind group.
pub struct ScenePipelines {
    pub bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    format: wgpu::TextureFormat,
    has_linear_interpolation: bool,
    modules: HashMap<Program, wgpu::ShaderModule>,
    made: HashMap<Key, wgpu::RenderPipeline>,
}

impl ScenePipelines {
    pub fn new(context: &Context, format: wgpu::TextureFormat) -> Self {
        let Context { ref device, has_linear_interpolation, .. } = *context;
        let bindings = pipelines::bind_group_layout(device, &scene_bindings());
        let layout = pipelines::pipeline_layout(device, &bindings);
        let mut pipelines = Self {
            bindings,
            layout,
            format,
            has_linear_interpolation,
            modules: HashMap::new(),
            made: HashMap::new(),
        };
        // A driver that cannot compile the shaders fails here, while another adapter can still be tried.
        pipelines.make(device, Key::unlit(Program::PlainQuads, Blending::Opaque));
        pipelines
    }

    #[cfg(feature = "window")]
    pub fn warm_up(&mut self, device: &wgpu::Device) {
        let lit = |program, blending| Key { is_lit: true, ..Key::unlit(program, blending) };
        for key in [
            Key::unlit(Program::PlainQuads, Blending::Alpha),
            Key { is_solid: true, ..Key::unlit(Program::PlainQuads, Blending::Opaque) },
            Key { is_solid: true, ..lit(Program::QuadsWithEffects, Blending::Opaque) },
            Key::unlit(Program::Text, Blending::Opaque),
            Key::unlit(Program::Particles(BlockKind::Plain), Blending::Alpha),
            Key::unlit(Program::Particles(BlockKind::Rich), Blending::Alpha),
            lit(Program::QuadsWithEffects, Blending::Opaque),
            lit(Program::QuadsWithEffects, Blending::Alpha),
            lit(Program::Particles(BlockKind::Plain), Blending::Alpha),
            lit(Program::Particles(BlockKind::Rich), Blending::Alpha),
            Key { has_raster: true, ..lit(Program::QuadsWithEffects, Blending::Opaque) },
            Key { has_raster: true, ..lit(Program::QuadsWithEffects, Blending::Alpha) },
            Key::for_thresholds(Program::QuadsWithEffects),
            Key::for_thresholds(Program::Text),
            Key { has_raster: true, ..Key::for_thresholds(Program::QuadsWithEffects) },
        ] {
            self.make(device, key);
        }
    }

    pub fn prepare(&mut self, device: &wgpu::Device, batch: &Batch, plane: Plane) {
        let key = Key::of(batch, plane);
        if !self.made.contains_key(&key) {
            self.make(device, key);
        }
    }

    /// The batch must have been prepared.
    pub fn for_batch(&self, batch: &Batch, plane: Plane) -> &wgpu::RenderPipeline {
        &self.made[&Key::of(batch, plane)]
    }

    fn make(&mut self, device: &wgpu::Device, key: Key) {
        let module = self.modules.entry(key.program).or_insert_with(|| {
            // Nothing has perspective, so the picture is the same either way. Linear saves each pixel a division.
            let linear = if self.has_linear_interpolation { LINEAR } else { "" };
            pipelines::module(device, &key.program.source().replace(LINEAR, linear))
        });
        let blend = match key.blending {
            Blending::Opaque => None,
            Blending::Alpha => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Blending::Multiply => Some(MULTIPLY),
        };
        let topology = wgpu::PrimitiveTopology::TriangleList;
        let constants = [
            ("DRAWS_THRESHOLDS", (key.plane == Plane::Thresholds).into()),
            ("IS_SOLID", key.is_solid.into()),
            // The rest are in `paint.wgsl`.
            ("IS_LIT", key.is_lit.into()),
            ("HAS_RASTER", key.has_raster.into()),
            ("HAS_EFFECTS", key.has_effects.into()),
        ];
        let layout = Some(&self.layout);
        let painted =
            PipelineSpec { layout, blend, topology, constants: &constants, ..PipelineSpec::new(module) };
        let plain = PipelineSpec { constants: &constants[..2], ..painted };
        let spec = match key.program {
            Program::PlainQuads | Program::PlainShapes => {
                PipelineSpec { fragment: if blend.is_some() { "blended" } else { "opaque" }, ..plain }
            }
            Program::QuadsWithEffects => {
                PipelineSpec { vertex: "quad_vertex", fragment: "quad_fragment", ..painted }
            }
            Program::Shapes => PipelineSpec { vertex: "shape_vertex", fragment: "shape_fragment", ..painted },
            Program::Tiles => painted,
            Program::Text => PipelineSpec { instances: TEXT_TILES, ..plain },
            Program::Particles(kind) => particles::pipeline_spec(kind, painted),
        };
        let format = if key.plane == Plane::Thresholds { THRESHOLD_FORMAT } else { self.format };
        self.made.insert(key, spec.build(device, format));
    }
}

impl Program {
    fn source(self) -> &'static str {
        match self {
            Self::PlainQuads => shader!("common", "scene", "instances", "plain", "sprite"),
            Self::PlainShapes => shader!("common", "scene", "instances", "plain", "turned_sprite"),
            Self::QuadsWithEffects | Self::Shapes => {
                shader!("common", "scene", "instances", "paint", "shape")
            }
            Self::Tiles => shader!("common", "scene", "paint", "tiles"),
            Self::Text => shader!("common", "scene", "text"),
            Self::Particles(kind) => particles::source(kind),
        }
    }
}

/// In the order of `PartResources::bind`, and of the numbers in the shaders.
fn scene_bindings() -> [(ShaderStages, BindingType); 12] {
    let sample_type = TextureSampleType::Float { filterable: false };
    let view_dimension = wgpu::TextureViewDimension::D2Array;
    let table = texture_binding(TextureSampleType::Uint);
    [
        uniform_binding(false),
        uniform_binding(true),
        texture_binding(sample_type),
        BindingType::Texture { sample_type, view_dimension, multisampled: false },
        BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering),
        table,
        table,
        table,
        table,
        table,
        table,
        table,
    ]
    .map(|binding| (ShaderStages::VERTEX_FRAGMENT, binding))
}
