//! What every pass makes its pipelines with.

use wgpu::{BindingType, ShaderStages};

/// The source of these files of `shaders/`, one after another.
macro_rules! shader {
    ($($part:literal),+) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $part, ".wgsl"))),+)
    };
}
pub(super) use shader;

/// What comes before the source of a pass that has only a `shade` function.
pub fn full_screen_prelude(is_srgb: bool) -> String {
    format!("const POST_IS_SRGB = {is_srgb};\n{}", shader!("post/full_screen"))
}

/// A quad is a strip of this many vertices.
pub const CORNERS: u32 = 4;

/// The ways in which render pipelines differ.
#[derive(Clone, Copy)]
pub struct PipelineSpec<'a> {
    pub module: &'a wgpu::ShaderModule,
    /// The names of the two entry points.
    pub vertex: &'a str,
    pub fragment: &'a str,
    /// The values of the module's `override` declarations.
    pub constants: &'a [(&'a str, f64)],
    /// With none, it is taken from the module.
    pub layout: Option<&'a wgpu::PipelineLayout>,
    pub instances: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub topology: wgpu::PrimitiveTopology,
    pub blend: Option<wgpu::BlendState>,
    pub samples: u32,
    /// The format of the pass's depth or stencil attachment, which is left alone.
    pub depth: Option<wgpu::TextureFormat>,
}

impl<'a> PipelineSpec<'a> {
    /// Draws strips with `vertex` and `fragment`, from no buffer and with no blending.
    pub fn new(module: &'a wgpu::ShaderModule) -> Self {
        Self {
            module,
            vertex: "vertex",
            fragment: "fragment",
            constants: &[],
            layout: None,
            instances: &[],
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            blend: None,
            samples: 1,
            depth: None,
        }
    }

    pub fn build(&self, device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let options = wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.fragment),
            layout: self.layout,
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex),
                compilation_options: options.clone(),
                buffers: self.instances,
            },
            fragment: Some(wgpu::FragmentState {
                module: self.module,
                entry_point: Some(self.fragment),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend: self.blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: self.depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: None,
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

pub fn module(device: &wgpu::Device, source: &str) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

/// A buffer with one `T` for each instance.
pub const fn instances_of<T>(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    })
}

pub const fn uniform_binding(has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset, min_binding_size: None }
}

pub const fn texture_binding(sample_type: wgpu::TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

/// The bindings are numbered in order from 0.
pub fn bind_group_layout(
    device: &wgpu::Device,
    bindings: &[(ShaderStages, BindingType)],
) -> wgpu::BindGroupLayout {
    let mut entries = Vec::new();
    for (binding, &(visibility, ty)) in (0..).zip(bindings) {
        entries.push(wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
    }
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

pub fn pipeline_layout(device: &wgpu::Device, group: &wgpu::BindGroupLayout) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(group)],
        ..Default::default()
    })
}
