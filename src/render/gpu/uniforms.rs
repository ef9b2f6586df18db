//! The uniforms of a scene, and the buffers that send only those which changed.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};
use wgpu::BufferUsages;

use super::context::Context;
use super::instances::InstanceSpan;
use super::uploads::Uploads;
use crate::draw::{Batch, Content, FramePart, ParticleBatch, Pattern};

/// The alignment of a dynamic offset that every device accepts.
const STRIDE: u64 = 256;

/// The kinds of [`Pattern`], as `scene.wgsl` has them.
const OWN_PATTERN: u32 = 0;
const SHARED_PATTERN: u32 = 1;
const NO_PATTERN: u32 = 2;

/// `Scene` in `scene.wgsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SceneUniform {
    pixel_to_clip: Vec2,
    light_offset: IVec2,
    zoom: i32,
    shift: i32,
    padding: [u32; 2],
}

impl SceneUniform {
    pub fn of(part: &FramePart) -> Self {
        Self {
            pixel_to_clip: 2.0 / part.size.as_vec2(),
            light_offset: part.lighting.map_or(IVec2::ZERO, |lighting| lighting.offset),
            zoom: part.zoom as i32,
            shift: part.shift,
            padding: [0; 2],
        }
    }
}

/// `Batch` in `scene.wgsl`: the fields of the batch's `InstanceSpan`, `RasterTable`, `TileWindow` and `ParticleView`.
/// Those that it does not have are zero. Boxes are left, top, right and bottom, all included.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BatchUniform {
    source_clip: [i32; 4],
    raster_reach: [i32; 4],
    tile_bounds: [i32; 4],
    tile_style: [u32; 4],
    /// Reduced to one period of the dither, which keeps it exact as a float.
    camera: IVec2,
    tile_cells: IVec2,
    tile_size: IVec2,
    tile_corner: IVec2,
    /// 1 along an axis that repeats.
    tile_repeats: IVec2,
    particle_camera: IVec2,
    particle_now: i32,
    particle_fraction: i32,
    first_tile: u32,
    first_line: u32,
    raster_top: i32,
    raster_len: u32,
    pattern_corner: IVec2,
    pattern: u32,
    first_word: u32,
    sprites: u32,
    palette_len: u32,
}

impl BatchUniform {
    pub fn of(batch: &Batch, instances: InstanceSpan, zoom: u32) -> Self {
        let raster = batch.state.raster.unwrap_or_default();
        let (pattern, pattern_corner) = match (batch.state.pattern, &batch.content) {
            (Pattern::Own, Content::Tiles(window)) => (OWN_PATTERN, window.pattern_corner),
            (Pattern::Own, _) => (OWN_PATTERN, IVec2::ZERO),
            (Pattern::Shared(corner), _) => (SHARED_PATTERN, corner),
            (Pattern::Flat, _) => (NO_PATTERN, IVec2::ZERO),
        };
        let shared = Self {
            pattern,
            pattern_corner,
            first_word: instances.first_word,
            sprites: instances.len,
            camera: batch.state.camera_phase(zoom),
            source_clip: batch.state.raster.map_or([0; 4], |_| batch.state.source_clip.into()),
            raster_reach: raster.reach.into(),
            first_line: raster.first,
            raster_top: raster.top,
            raster_len: raster.len,
            ..Self::zeroed()
        };
        match &batch.content {
            Content::Tiles(window) => Self {
                tile_bounds: window.bounds(zoom).into(),
                tile_style: bytemuck::cast::<_, [u8; 4]>(window.style).map(u32::from),
                tile_cells: window.cells,
                tile_size: window.tile_size,
                tile_corner: window.corner,
                tile_repeats: window.repeats.into(),
                first_tile: window.first,
                ..shared
            },
            Content::Particles(ParticleBatch { view, .. }) => Self {
                particle_camera: view.camera,
                particle_now: view.now,
                particle_fraction: view.fraction,
                palette_len: view.palette_len,
                ..shared
            },
            Content::Quads(_) | Content::Shapes(_) | Content::Staged(_) | Content::Text(_) => shared,
        }
    }
}

/// A row of uniforms of one type.
pub struct UniformBuffer<T> {
    label: &'static str,
    pub buffer: wgpu::Buffer,
    /// What each slot holds. A new buffer is all zeros.
    uploaded: Vec<T>,
}

impl<T: Pod + PartialEq> UniformBuffer<T> {
    pub fn new(context: &Context, label: &'static str) -> Self {
        Self::with_slots(context, label, 1)
    }

    fn with_slots(context: &Context, label: &'static str, slots: usize) -> Self {
        let buffer =
            context.buffer(label, slots as u64 * STRIDE, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        Self { label, buffer, uploaded: vec![T::zeroed(); slots] }
    }

    /// Puts one value in each slot, from the first. One copy takes all from the first change to the last.
    pub fn mirror(&mut self, uploads: &mut Uploads, values: impl ExactSizeIterator<Item = T>) {
        if values.len() > self.uploaded.len() {
            *self = Self::with_slots(uploads.context, self.label, values.len().next_power_of_two());
        }
        let mut changed = None;
        for (slot, (value, uploaded)) in values.zip(&mut self.uploaded).enumerate() {
            if value != *uploaded {
                *uploaded = value;
                changed.get_or_insert(slot..slot).end = slot + 1;
            }
        }
        let Some(slots) = changed else { return };

        let stride = STRIDE as usize;
        let len = (slots.len() - 1) * stride + size_of::<T>();
        uploads.write_with(&self.buffer, Self::offset_of(slots.start).into(), len, |mut memory| {
            for (start, value) in (0..).step_by(stride).zip(&self.uploaded[slots]) {
                memory.slice(start..start + size_of::<T>()).copy_from_slice(bytemuck::bytes_of(value));
            }
        });
    }

    pub fn offset_of(slot: usize) -> wgpu::DynamicOffset {
        (slot as u64 * STRIDE) as u32
    }

    /// Binds the first slot. A dynamic offset chooses another.
    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        let size = wgpu::BufferSize::new(size_of::<T>() as u64);
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.buffer, offset: 0, size })
    }
}
