//! Keeps the hidden part of a crowd from being drawn, at no cost to the CPU.

use wgpu::{BindingResource, BufferBinding, BufferSize, BufferUsages};

use super::context::Context;
use super::pipelines;
use crate::draw::{Frame, Quad};

/// Fewer quads seldom lie deep enough to hide each other.
pub const CROWD: usize = 32_768;
/// These two are as in `cull.wgsl`.
const CELL: u32 = 4;
const WORKGROUP: usize = 256;

/// The buffers that a frame has been uploaded to.
pub struct Uploaded<'a> {
    pub scene: &'a wgpu::Buffer,
    pub regions: &'a wgpu::Buffer,
    pub quads: &'a wgpu::Buffer,
}

pub struct Culler {
    layout: wgpu::BindGroupLayout,
    passes: [wgpu::ComputePipeline; 2],
    cells: wgpu::Buffer,
}

impl Culler {
    pub fn new(context: &Context) -> Self {
        let (layout, passes) = pipelines::cull(context);
        Self { layout, passes, cells: Self::cells(context, 0) }
    }

    fn cells(context: &Context, bytes: u64) -> wgpu::Buffer {
        context.buffer("cells", bytes, BufferUsages::STORAGE | BufferUsages::COPY_DST)
    }

    /// Changes the uploaded quads in place.
    pub fn cull(
        &mut self,
        context: &Context,
        encoder: &mut wgpu::CommandEncoder,
        (frame, uploaded): (&Frame, Uploaded),
        timestamp_writes: Option<wgpu::ComputePassTimestampWrites>,
    ) {
        let grid = frame.layout.scene().map(|side| side.div_ceil(CELL * frame.layout.zoom()));
        let bytes = u64::from(grid.element_product()) * size_of::<u32>() as u64;
        if bytes != self.cells.size() {
            self.cells = Self::cells(context, bytes);
        }
        encoder.clear_buffer(&self.cells, 0, None);

        // Any that are beyond what the device can bind are simply drawn.
        let most = context.device.limits().max_storage_buffer_binding_size as usize / size_of::<Quad>();
        let count = frame.quads.len().min(most);
        let size = BufferSize::new((count * size_of::<Quad>()) as u64);
        let resources = [
            uploaded.scene.as_entire_binding(),
            uploaded.regions.as_entire_binding(),
            BindingResource::Buffer(BufferBinding { buffer: uploaded.quads, offset: 0, size }),
            self.cells.as_entire_binding(),
        ];
        let mut pass =
            encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
        pass.set_bind_group(0, &context.bind(&self.layout, &resources), &[]);
        for pipeline in &self.passes {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(count.div_ceil(WORKGROUP) as u32, 1, 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, uvec2, vec2};
    use wgpu::util::DeviceExt;

    use super::super::painter::SceneUniform;
    use super::super::{context, readback};
    use super::*;
    use crate::base::{IndexedImage, Palette, Transparency};
    use crate::draw::{Atlas, Blend, DrawList, Layout, ParticlePool, Scaling, Sprite};

    #[test]
    fn a_sprite_is_dropped_only_behind_the_solid_core_of_a_later_opaque_one() {
        let (mut atlas, mut list, pool) = (Atlas::default(), DrawList::default(), ParticlePool::default());
        let group = atlas.group();
        let mut disc = |side: u32| {
            let index = |x, y| {
                u8::from((uvec2(x, y).as_vec2() + 0.5 - side as f32 / 2.0).length() < side as f32 / 2.0)
            };
            atlas.add(&group, &IndexedImage::from_fn([side; 2].into(), Transparency::Key(0), index)).unwrap()
        };
        let (small, large) = (disc(6), disc(40));
        list.begin(Layout::new(uvec2(600, 150), uvec2(200, 50), Scaling::Whole), &Palette::default());
        let lids = [0.0, 50.0, 100.0].map(|x| Sprite::new(large, Vec2::X * x));
        list.sprites(
            [vec2(17.0, 17.0), vec2(0.0, 0.0), vec2(67.0, 17.0), vec2(117.0, 17.0)]
                .map(|at| Sprite::new(small, at)),
        );
        list.sprites([
            lids[0],
            lids[1].opacity(254),
            lids[2].blend(Blend::Add),
            Sprite::new(small, vec2(17.0, 17.0)),
        ]);
        let frame = list.finish(&atlas, &pool);

        let instance = context::instance(wgpu::InstanceDescriptor::new_without_display_handle());
        let context =
            Context::new(&context::adapter(&instance, None, context::Power::High).unwrap()).unwrap();
        let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let uniform = SceneUniform::of(&frame);
        let [scene, regions, quads] = &[
            bytemuck::bytes_of(&uniform),
            bytemuck::cast_slice(atlas.regions()),
            bytemuck::cast_slice(frame.quads),
        ]
        .map(|contents| {
            context.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        });
        let culled = readback::read_buffer(&context, quads.size(), |encoder, readable| {
            Culler::new(&context).cull(&context, encoder, (&frame, Uploaded { scene, regions, quads }), None);
            encoder.copy_buffer_to_buffer(quads, 0, readable, 0, None);
        });
        let culled: Vec<Quad> = bytemuck::pod_collect_to_vec(&culled.unwrap());
        assert_eq!(Vec::from_iter((0..culled.len()).filter(|&at| culled[at].source == 0)), [0]);
    }
}
