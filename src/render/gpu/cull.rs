//! The compute pass that keeps the hidden part of a crowd of sprites from being drawn, at no cost to the CPU.

use wgpu::{BindingResource, BufferBinding, BufferSize, BufferUsages};

use super::context::Context;
use super::pipelines::CullPipelines;
use crate::draw::{Frame, Quad};

/// Fewer quads seldom lie deep enough to hide each other.
pub const LEAST_QUADS_TO_CULL: usize = 32_768;
/// These two are as in `cull.wgsl`.
const CELL_PX: u32 = 4;
const WORKGROUP_SIZE: usize = 256;

/// The buffers that a frame's world has been uploaded to.
pub struct CullInputs<'a> {
    pub uniform: &'a wgpu::Buffer,
    pub regions: &'a wgpu::Buffer,
    pub quads: &'a wgpu::Buffer,
}

pub struct CullPass {
    pipelines: CullPipelines,
    /// For each cell of the scene, the number of the last quad that covers it.
    cells: wgpu::Buffer,
}

impl CullPass {
    pub fn new(context: &Context) -> Self {
        Self { pipelines: CullPipelines::new(context), cells: Self::create_cells(context, 0) }
    }

    fn create_cells(context: &Context, bytes: u64) -> wgpu::Buffer {
        context.buffer("cells", bytes, BufferUsages::STORAGE | BufferUsages::COPY_DST)
    }

    /// Empties the hidden quads where they lie in their buffer.
    pub fn run(
        &mut self,
        context: &Context,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        inputs: CullInputs,
        timestamp_writes: Option<wgpu::ComputePassTimestampWrites>,
    ) {
        let grid = frame.layout.scene().map(|side| side.div_ceil(CELL_PX * frame.world.zoom));
        let bytes = u64::from(grid.element_product()) * size_of::<u32>() as u64;
        if bytes != self.cells.size() {
            self.cells = Self::create_cells(context, bytes);
        }
        encoder.clear_buffer(&self.cells, 0, None);

        // Any that are beyond what the device can bind are simply drawn.
        let most = context.device.limits().max_storage_buffer_binding_size as usize / size_of::<Quad>();
        let count = frame.world.quads.len().min(most);
        let size = BufferSize::new((count * size_of::<Quad>()) as u64);
        let resources = [
            inputs.uniform.as_entire_binding(),
            inputs.regions.as_entire_binding(),
            BindingResource::Buffer(BufferBinding { buffer: inputs.quads, offset: 0, size }),
            self.cells.as_entire_binding(),
        ];
        let mut pass =
            encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
        pass.set_bind_group(0, &context.bind(&self.pipelines.layout, &resources), &[]);
        for pipeline in [&self.pipelines.cover, &self.pipelines.cull] {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(count.div_ceil(WORKGROUP_SIZE) as u32, 1, 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, uvec2, vec2};
    use wgpu::util::DeviceExt;

    use super::*;
    use crate::base::{IndexedImage, Palette, Transparency};
    use crate::draw::{Blend, FrameBuilder, Layout, Scaling, Sprite};
    use crate::render::gpu::scene::SceneUniform;
    use crate::render::gpu::{context, readback};

    fn disc(side: u32) -> IndexedImage {
        let radius = side as f32 / 2.0;
        IndexedImage::from_fn(UVec2::splat(side), Transparency::Key(0), |x, y| {
            let from_centre = uvec2(x, y).as_vec2() + 0.5 - radius;
            u8::from(from_centre.length() < radius)
        })
    }

    /// The numbers of the quads that the pass empties.
    fn culled(frame: &Frame) -> Vec<usize> {
        let instance = context::instance(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = pollster::block_on(context::request_adapter(&instance, None, context::Power::High));
        let context = pollster::block_on(Context::request(&adapter.unwrap())).unwrap();
        let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let upload = |contents: &[u8]| {
            context.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let uniform = &upload(bytemuck::bytes_of(&SceneUniform::of(&frame.world, frame)));
        let regions = &upload(bytemuck::cast_slice(frame.atlas.regions()));
        let quads = &upload(bytemuck::cast_slice(frame.world.quads));

        let bytes = readback::read_buffer(&context, quads.size(), |encoder, readable| {
            CullPass::new(&context).run(
                &context,
                encoder,
                frame,
                CullInputs { uniform, regions, quads },
                None,
            );
            encoder.copy_buffer_to_buffer(quads, 0, readable, 0, None);
        });
        let quads: Vec<Quad> = bytemuck::pod_collect_to_vec(&bytes.unwrap());
        (0..quads.len()).filter(|&number| quads[number].source == 0).collect()
    }

    #[test]
    fn a_sprite_is_dropped_only_behind_the_solid_core_of_a_later_opaque_one() {
        let mut builder = FrameBuilder::default();
        let group = builder.atlas.group();
        let small = builder.atlas.add(&group, &disc(6)).unwrap();
        let large = builder.atlas.add(&group, &disc(40)).unwrap();
        let list = &mut builder.list;
        list.begin(Layout::new(uvec2(600, 150), uvec2(200, 50), Scaling::Whole), &Palette::default());
        list.sprites([
            Sprite::new(small, vec2(17.0, 17.0)),
            // Behind a corner, a translucent sprite and one that adds light.
            Sprite::new(small, vec2(0.0, 0.0)),
            Sprite::new(small, vec2(67.0, 17.0)),
            Sprite::new(small, vec2(117.0, 17.0)),
            Sprite::new(large, vec2(0.0, 0.0)),
            Sprite::new(large, vec2(50.0, 0.0)).opacity(254),
            Sprite::new(large, vec2(100.0, 0.0)).blend(Blend::Add),
            // In front.
            Sprite::new(small, vec2(17.0, 17.0)),
        ]);
        assert_eq!(culled(&builder.finish()), [0]);
    }
}
