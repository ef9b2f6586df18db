//! The device's copies of what one part of a frame has of its own.

use std::iter::once;

use wgpu::{BindingResource, TextureFormat};

use super::buffer::MirrorBuffer;
use super::context::Context;
use super::instances::InstanceTable;
use super::light::LightPass;
use super::table::TableTexture;
use super::textures::{AtlasTexture, PaletteTexture};
use super::uniforms::{BatchUniform, SceneUniform, UniformBuffer};
use super::uploads::Uploads;
use crate::draw::{Batch, FramePart};

pub struct PartResources {
    pub instances: InstanceTable,
    pub text_tiles: MirrorBuffer,
    pub light: LightPass,
    scene: UniformBuffer<SceneUniform>,
    batches: UniformBuffer<BatchUniform>,
    palettes: PaletteTexture,
    raster_lines: TableTexture,
    tile_cells: TableTexture,
    bound: Option<Bound>,
}

/// A bind group, and those of its resources that are replaced when they grow.
struct Bound {
    group: wgpu::BindGroup,
    batches: wgpu::Buffer,
    textures: [wgpu::TextureView; 8],
}

impl PartResources {
    pub fn new(context: &Context, format: TextureFormat) -> Self {
        Self {
            instances: InstanceTable::new(context),
            text_tiles: MirrorBuffer::new(context, "text"),
            light: LightPass::new(context),
            scene: UniformBuffer::new(context, "scene"),
            batches: UniformBuffer::new(context, "batches"),
            palettes: PaletteTexture::new(context, format),
            raster_lines: TableTexture::new(context, "raster lines", TextureFormat::Rgba32Uint),
            tile_cells: TableTexture::new(context, "tile cells", TextureFormat::Rgba32Uint),
            bound: None,
        }
    }

    pub fn upload(&mut self, uploads: &mut Uploads, part: &FramePart) {
        self.instances.upload(uploads, part);
        self.text_tiles.mirror(uploads, part.text_tiles);
        self.scene.mirror(uploads, once(SceneUniform::of(part)));
        let uniform_of =
            |batch: &Batch| BatchUniform::of(batch, self.instances.span_of(&batch.content), part.zoom);
        self.batches.mirror(uploads, part.batches.iter().map(uniform_of));
        self.palettes.mirror(uploads, part);
        self.raster_lines.mirror(uploads, part.raster_lines);
        self.tile_cells.mirror(uploads, part.tile_cells);
        if let Some(lighting) = &part.lighting {
            self.light.upload(uploads, lighting);
        }
    }

    /// Makes the bind group again if anything in it has been replaced.
    pub fn bind(&mut self, context: &Context, layout: &wgpu::BindGroupLayout, atlas: &AtlasTexture) {
        let textures = [
            &atlas.pages,
            &atlas.regions.view,
            &self.raster_lines.view,
            &self.tile_cells.view,
            &self.light.map,
            &self.light.shade_colors.view,
            &self.light.nearest_indices.view,
            &self.instances.table.view,
        ];
        let is_current =
            |bound: &Bound| bound.batches == self.batches.buffer && bound.textures.each_ref() == textures;
        if self.bound.as_ref().is_some_and(is_current) {
            return;
        }

        let [pages, tables @ ..] = textures.map(BindingResource::TextureView);
        let nearest = context.device.create_sampler(&Default::default());
        let mut resources = vec![
            self.scene.binding(),
            self.batches.binding(),
            BindingResource::TextureView(&self.palettes.view),
            pages,
            BindingResource::Sampler(&nearest),
        ];
        resources.extend(tables);
        self.bound = Some(Bound {
            group: context.bind(layout, &resources),
            batches: self.batches.buffer.clone(),
            textures: textures.map(Clone::clone),
        });
    }

    /// `batch` is the number of one of the part's batches.
    pub fn set_bindings(&self, pass: &mut wgpu::RenderPass, batch: usize) {
        let group = self.bound.as_ref().map(|bound| &bound.group);
        pass.set_bind_group(0, group, &[UniformBuffer::<BatchUniform>::offset_of(batch)]);
    }
}
