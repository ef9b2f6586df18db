//! The GPU's copies of the atlas and the palettes, kept in step by uploading what changed.

use glam::uvec3;
use wgpu::TextureFormat;

use super::buffer::Uploads;
use super::context::Context;
use super::table::{SAMPLED, TableTexture};
use crate::base::{Palette, Rgb};
use crate::draw::{Atlas, FramePart, PAGE_SIDE, PaletteRow, Version};

/// The layer that starts with the indices 0 to 255, which fills sample. The atlas's pages follow it.
const RAMP_LAYER: u32 = 0;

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
        let texture = context.texture("atlas", size, TextureFormat::R8Unorm, SAMPLED);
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
        let layers = Self::layers_for(atlas.pages().len());
        if layers != self.pages.texture().depth_or_array_layers() {
            self.pages = Self::allocate(uploads.context, layers);
            self.version = Version::default();
        }

        let known_revision = self.version.revision_shared_with(atlas.version());
        if known_revision == 0 {
            let ramp: [u8; 256] = std::array::from_fn(|index| index as u8);
            uploads.write_rows(self.pages.texture(), RAMP_LAYER, 0, ramp.len() as u32, &ramp);
        }
        for (layer, page) in (RAMP_LAYER + 1..).zip(atlas.pages()) {
            if let Some(page) = page
                && let Some(rows) = page.rows_changed_since(known_revision)
            {
                let texels = &page.texels[(rows.start * PAGE_SIDE) as usize..(rows.end * PAGE_SIDE) as usize];
                uploads.write_rows(self.pages.texture(), layer, rows.start, PAGE_SIDE, texels);
            }
        }
        self.regions.mirror(uploads, atlas.regions());
        self.version = atlas.version();
    }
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
        let bytes = texels.as_flattened();
        uploads.write_rows(self.view.texture(), 0, row, bytes.len() as u32, bytes);
    }
}
