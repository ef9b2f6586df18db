//! The GPU's copies of the atlas and the palettes, kept in step by uploading what changed.

use wgpu::{TextureFormat, TextureUsages};

use super::buffer::{GrowingBuffer, Uploads};
use super::context::Context;
use crate::base::{Palette, Rgb};
use crate::draw::{Atlas, PAGE_SIDE};

const SAMPLED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

pub struct AtlasTexture {
    /// Layer 0 holds the ramp that fills sample. The atlas's pages follow.
    texture: wgpu::Texture,
    pub regions: GrowingBuffer,
    version: (u64, u64),
}

impl AtlasTexture {
    pub fn new(context: &Context) -> Self {
        let regions = GrowingBuffer::new(context, "atlas regions", wgpu::BufferUsages::STORAGE);
        Self { texture: Self::allocate(context, 0), regions, version: (0, 0) }
    }

    fn allocate(context: &Context, pages: usize) -> wgpu::Texture {
        context.texture(
            "atlas",
            [PAGE_SIDE, PAGE_SIDE, Self::layers_for(pages)],
            TextureFormat::R8Unorm,
            SAMPLED,
        )
    }

    /// OpenGL guesses a texture's kind from its size: one layer is no array, and a multiple of six is a cube.
    fn layers_for(pages: usize) -> u32 {
        let layers = pages.max(1) as u32 + 1;
        layers + u32::from(layers.is_multiple_of(6))
    }

    pub fn view(&self) -> wgpu::TextureView {
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        self.texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }

    /// Returns whether anything changed, in which case it must be bound again.
    pub fn mirror(&mut self, uploads: &mut Uploads, atlas: &Atlas) -> bool {
        if self.version == atlas.version() {
            return false;
        }
        let resized = Self::layers_for(atlas.pages().len()) != self.texture.depth_or_array_layers();
        if resized {
            self.texture = Self::allocate(uploads.context, atlas.pages().len());
        }
        let known = if resized || self.version.0 != atlas.version().0 { 0 } else { self.version.1 };
        if known == 0 {
            uploads.write_rows(
                &self.texture,
                0,
                0,
                256,
                &std::array::from_fn::<_, 256, _>(|index| index as u8),
            );
        }
        for (layer, page) in (1..).zip(atlas.pages()) {
            if let Some(page) = page
                && let Some((top, end)) = page.rows_changed_since(known)
            {
                let rows = &page.texels[(top * PAGE_SIDE) as usize..(end * PAGE_SIDE) as usize];
                uploads.write_rows(&self.texture, layer, top, PAGE_SIDE, rows);
            }
        }
        self.regions.mirror(uploads, atlas.regions(), 0);
        self.version = atlas.version();
        true
    }
}

pub struct PaletteTexture {
    texture: wgpu::Texture,
    uploaded: Vec<Palette>,
}

impl PaletteTexture {
    /// An sRGB target encodes what it is given. Decoding the palette as it is sampled cancels that, so
    /// a colour's bytes reach either kind of target unchanged.
    pub fn new(context: &Context, target: TextureFormat) -> Self {
        let format =
            if target.has_srgb_suffix() { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
        Self { texture: context.texture("palettes", [256, 256, 1], format, SAMPLED), uploaded: Vec::new() }
    }

    pub fn view(&self) -> wgpu::TextureView {
        self.texture.create_view(&Default::default())
    }

    pub fn mirror(&mut self, uploads: &mut Uploads, palettes: &[Palette]) {
        for (row, palette) in palettes.iter().enumerate() {
            match self.uploaded.get_mut(row) {
                Some(uploaded) if uploaded == palette => continue,
                Some(uploaded) => uploaded.clone_from(palette),
                None => self.uploaded.push(palette.clone()),
            }
            let texels = palette.colors().map(|Rgb(red, green, blue)| [red, green, blue, u8::MAX]);
            uploads.write_rows(&self.texture, 0, row as u32, 1024, texels.as_flattened());
        }
    }
}
