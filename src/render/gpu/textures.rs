//! The GPU's copies of the atlas and the palettes, kept in step by uploading what changed.

use glam::{uvec2, uvec3};
use wgpu::TextureFormat;

use super::context::Context;
use super::table::{SAMPLED, TableTexture};
use super::uploads::{Texels, Uploads};
use crate::base::{Palette, Rect, Rgb};
use crate::draw::{Atlas, FramePart, PAGE_SIDE, PaletteRow, Version};

/// The layer that starts with the indices 0 to 255, which fills sample. The atlas's pages follow it.
const RAMP_LAYER: u32 = 0;
/// More new images than this on a page may be sent as one box.
const MOST_IMAGES_APART: usize = 16;
/// A copy of its own is taken to cost as much as this many more texels. It is an estimate.
const TEXELS_PER_COPY: i64 = 8192;

pub struct AtlasTexture {
    pub pages: wgpu::TextureView,
    pub regions: TableTexture,
    version: Version,
}

impl AtlasTexture {
    pub fn new(context: &Context) -> Self {
        Self {
            pages: Self::allocate(context, Self::layers_for(0)),
            regions: TableTexture::new(context, "atlas regions", TextureFormat::Rgba32Uint),
            version: Version::default(),
        }
    }

    fn allocate(context: &Context, layers: u32) -> wgpu::TextureView {
        let size = uvec3(PAGE_SIDE, PAGE_SIDE, layers);
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        let texture =
            context.texture("atlas", size, TextureFormat::R8Unorm, SAMPLED | wgpu::TextureUsages::COPY_SRC);
        texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }

    /// OpenGL guesses a texture's kind from its size: one layer is no array, and a multiple of six is a cube.
    fn layers_for(pages: usize) -> u32 {
        let layers = pages.max(1) as u32 + 1;
        if layers.is_multiple_of(6) { layers + 1 } else { layers }
    }

    pub fn mirror(&mut self, uploads: &mut Uploads, atlas: &Atlas) {
        if self.version == atlas.version() {
            return;
        }
        let known_revision = self.version.revision_shared_with(atlas.version());
        self.resize(uploads, Self::layers_for(atlas.pages().len()), known_revision > 0);
        let texture = self.pages.texture();
        if known_revision == 0 {
            let ramp: [u8; 256] = std::array::from_fn(|index| index as u8);
            uploads.write_texels(
                Texels { texture, corner: uvec3(0, 0, RAMP_LAYER), size: uvec2(256, 1) },
                [&ramp[..]],
            );
        }

        for (layer, page) in (RAMP_LAYER + 1..).zip(atlas.pages()) {
            let Some(page) = page else { continue };
            let areas = page.areas_changed_since(known_revision);
            let all_together = box_worth_sending(areas.clone());
            for area in areas.take_while(|_| all_together.is_none()).chain(all_together) {
                let corner = area.min().as_uvec2();
                let size = area.size().as_uvec2();
                let rows =
                    page.texels[(corner.y * PAGE_SIDE + corner.x) as usize..].chunks(PAGE_SIDE as usize);
                let target = Texels { texture, corner: corner.extend(layer), size };
                uploads.write_texels(target, rows.take(size.y as usize).map(|row| &row[..size.x as usize]));
            }
        }
        self.regions.mirror(uploads, atlas.regions());
        self.version = atlas.version();
    }

    /// The device copies the layers that it `keeps` for itself, so a new page costs no upload of the others.
    fn resize(&mut self, uploads: &mut Uploads, layers: u32, keeps: bool) {
        let old_layers = self.pages.texture().depth_or_array_layers();
        if layers == old_layers {
            return;
        }
        let old = std::mem::replace(&mut self.pages, Self::allocate(uploads.context, layers));
        let kept = if keeps { layers.min(old_layers) } else { 0 };
        // OpenGL copies one layer at a time.
        for z in 0..kept {
            let origin = wgpu::Origin3d { x: 0, y: 0, z };
            uploads.encoder.copy_texture_to_texture(
                wgpu::TexelCopyTextureInfo { origin, ..old.texture().as_image_copy() },
                wgpu::TexelCopyTextureInfo { origin, ..self.pages.texture().as_image_copy() },
                wgpu::Extent3d { width: PAGE_SIDE, height: PAGE_SIDE, depth_or_array_layers: 1 },
            );
        }
    }
}

/// The box round many images, unless they are scattered among older ones.
fn box_worth_sending(areas: impl Iterator<Item = Rect> + Clone) -> Option<Rect> {
    areas.clone().nth(MOST_IMAGES_APART)?;
    let texels = |area: Rect| area.size().as_i64vec2().element_product();
    let cost_apart: i64 = areas.clone().map(|area| texels(area) + TEXELS_PER_COPY).sum();
    areas.reduce(Rect::union).filter(|&all| texels(all) <= cost_apart)
}

/// 256 colours across, and one palette a row.
pub struct PaletteTexture {
    pub view: wgpu::TextureView,
    /// The leading rows that have ever been uploaded.
    uploaded: Vec<Palette>,
    /// It starts black, as a new texture does.
    uploaded_ui: Palette,
}

impl PaletteTexture {
    /// An sRGB target encodes what it is given. Decoding the palette as it is sampled cancels that, so
    /// a colour's bytes reach either kind of target unchanged.
    pub fn new(context: &Context, target: TextureFormat) -> Self {
        let format =
            if target.has_srgb_suffix() { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
        Self {
            view: context
                .texture("palettes", uvec3(256, 256, 1), format, SAMPLED)
                .create_view(&Default::default()),
            uploaded: Vec::new(),
            uploaded_ui: Palette::new(&[]),
        }
    }

    pub fn mirror(&mut self, uploads: &mut Uploads, part: &FramePart) {
        for (row, palette) in part.palettes.iter().enumerate() {
            match self.uploaded.get_mut(row) {
                Some(uploaded) if uploaded == palette => continue,
                Some(uploaded) => uploaded.clone_from(palette),
                None => self.uploaded.push(palette.clone()),
            }
            self.write_row(uploads, row as u32, palette);
        }
        if self.uploaded_ui != *part.ui_palette {
            self.uploaded_ui.clone_from(part.ui_palette);
            self.write_row(uploads, PaletteRow::UI.0.into(), part.ui_palette);
        }
    }

    fn write_row(&self, uploads: &mut Uploads, row: u32, palette: &Palette) {
        let texels = palette.colors().map(|Rgb(red, green, blue)| [red, green, blue, u8::MAX]);
        let target = Texels { texture: self.view.texture(), corner: uvec3(0, row, 0), size: uvec2(256, 1) };
        uploads.write_texels(target, [texels.as_flattened()]);
    }
}
