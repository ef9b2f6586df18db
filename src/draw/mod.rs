//! What a frame is made of, as plain data that any renderer can take.
//!
//! ```
//! use palcade::draw::{Atlas, DrawList, Layout, ParticlePool, Renderer, Sprite};
//! use palcade::glam::{uvec2, vec2};
//! use palcade::{IndexedImage, Palette, Rgb, SoftwareRenderer, Transparency};
//!
//! let mut atlas = Atlas::default();
//! let group = atlas.group();
//! let dot = atlas.add(&group, &IndexedImage::new(uvec2(1, 1), vec![1], Transparency::Opaque))?;
//!
//! let mut list = DrawList::default();
//! list.begin(Layout::unscaled(uvec2(4, 1)), &Palette::new(&[Rgb::BLACK, Rgb(255, 128, 0)]));
//! list.sprite(Sprite::new(dot, vec2(2.0, 0.0)));
//!
//! let mut renderer = SoftwareRenderer::default();
//! renderer.render(&list.finish(&atlas, &ParticlePool::default()))?;
//! assert_eq!(renderer.screenshot()?.pixels[2], Rgb(255, 128, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod batch;
#[cfg(feature = "window")]
mod builder;
mod crowd;
mod cube;
mod direction;
mod emitter;
mod fill;
mod filter;
mod fitting;
mod frame;
mod grid;
mod instances;
mod layout;
mod light;
mod limits;
mod list;
mod needs;
mod palettes;
mod particles;
mod raster;
mod renderer;
mod runs;
mod shades;
mod shape;
mod sprite;
mod staging;
mod style;
mod text;
mod tile_map;
mod version;

pub use atlas::{Atlas, AtlasError, ImageGroup, ImageId};
pub(crate) use atlas::{PAGE_SIDE, Region};
pub(crate) use batch::{Batch, BatchState, Content, Pattern};
#[cfg(feature = "window")]
pub(crate) use builder::FrameBuilder;
pub use emitter::{
    Animation, Coloring, Emitter, EmitterError, Fade, ParticleGroup, Picture, PictureName, ShortList, Timing,
};
pub use fill::Fill;
pub use filter::{Crt, Filter, Shader, ShaderError};
pub use fitting::Fitting;
pub(crate) use fitting::{Fittings, Grain};
pub use frame::Frame;
pub(crate) use frame::FramePart;
pub(crate) use grid::DITHER_PERIOD_PX;
pub use layout::{Layout, Scaling};
pub(crate) use light::{LIGHT_SAMPLE_PX, LightInstance, Lighting, WallGrid};
pub use light::{Light, Walls};
pub use list::DrawList;
pub(crate) use needs::Blending;
pub use particles::ParticlePool;
pub(crate) use particles::{
    BLOCK_SLOTS, BlockKind, BlockList, ParticleBatch, ParticleBlock, ParticleView, RichBlock,
};
pub(crate) use raster::RasterLine;
pub use raster::{Raster, Scanline};
pub use renderer::{FrameStats, PassTime, RenderError, Renderer};
pub(crate) use shades::Shades;
pub(crate) use shape::Shape;
pub(crate) use sprite::Quad;
pub use sprite::{Sprite, Transform};
pub use staging::Staging;
pub(crate) use staging::{ByteSink, StagedCrowd, StagedId, StagingMemory};
pub(crate) use style::Style;
pub use style::{Blend, PaletteRow};
pub(crate) use text::TextTile;
pub use text::{Align, Text};
pub use tile_map::{Tile, TileMap};
pub(crate) use tile_map::{TileCell, TileWindow};
pub(crate) use version::Version;

#[cfg(feature = "window")]
pub use crate::formats::font::FontGrid;
pub use crate::text::{Font, FontError};
