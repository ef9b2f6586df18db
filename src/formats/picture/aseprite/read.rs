//! Walks through a file's frames and their chunks.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use aseprite_loader::binary::blend_mode::BlendMode as StoredMode;
use aseprite_loader::binary::chunks::cel::{CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerType, parse_layer_chunk};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::parse_tileset_chunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use glam::{UVec2, ivec2, uvec2};

use super::cel::{Cel, ColorMode, Stored, TileFormat, Tileset};
use super::palette::ChangingPalette;
use super::{Contents, Frame, LayerStyle, Sprite, damaged};
use crate::formats::bitmap::{MAX_AREA_PX, area, checked_size};
use crate::formats::cycle::Direction;
use crate::formats::picture::blend::BlendMode;
use crate::formats::picture::canvas::Paint;
use crate::formats::picture::document::{Layer, Tag, check_frame_count};
use crate::formats::{FormatError, Reader, Result, check_limit};

const HEADER_BYTES: usize = 128;
const FRAME_MAGIC_NUMBER: u16 = 0xF1FA;
/// The length of a frame or a chunk counts itself.
const LENGTH_BYTES: usize = 4;

const OLD_PALETTE_CHUNK: u16 = 0x0004;
const SIX_BIT_PALETTE_CHUNK: u16 = 0x0011;
const LAYER_CHUNK: u16 = 0x2004;
const CEL_CHUNK: u16 = 0x2005;
const TAGS_CHUNK: u16 = 0x2018;
const PALETTE_CHUNK: u16 = 0x2019;
const TILESET_CHUNK: u16 = 0x2023;

/// The header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_ISOLATED: u32 = 2;
/// A layer's flags. The crate's own constants for the higher ones are wrong.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

const MAX_LAYERS: u64 = 4096;
const MAX_GROUP_DEPTH: u64 = 32;
const MAX_CELS: u64 = 1 << 20;
const MAX_TAGS: u64 = 4096;
const MAX_TILESETS: u64 = 256;
/// For a frame that states no duration.
const USUAL_DURATION: Duration = Duration::from_millis(100);

pub fn contents(bytes: &[u8]) -> Result<Contents> {
    let mut file = Reader::new(bytes, "the header");
    let (_, header) =
        parse_header(file.bytes(HEADER_BYTES)?).map_err(|_| damaged("its header is not valid"))?;
    check_frame_count(header.frames.into())?;
    if header.frames == 0 {
        return Err(damaged("it has no frames"));
    }

    let mut builder = Builder::new(&header)?;
    let mut frames = file.at(HEADER_BYTES, "a frame");
    for _ in 0..header.frames {
        builder.add_frame(Reader::new(sized_body(&mut frames)?, "a chunk of a frame"))?;
    }
    Ok(builder.contents)
}

/// Of a frame or a chunk.
fn sized_body<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8]> {
    let length = reader.usize()?;
    reader.bytes(length.saturating_sub(LENGTH_BYTES))
}

fn size_of(width: u16, height: u16) -> UVec2 {
    uvec2(width.into(), height.into())
}

struct Builder {
    contents: Contents,
    header: Header,
    palette: ChangingPalette,
    /// The groups that the next layer may be in, from the outermost.
    open_groups: Vec<usize>,
    cel_count: u64,
    tile_pixels: u64,
}

impl Builder {
    fn new(header: &Header) -> Result<Self> {
        let size = checked_size(size_of(header.width, header.height))?;
        let mode = match header.color_depth {
            ColorDepth::Indexed => ColorMode::Indexed,
            ColorDepth::Grayscale => ColorMode::Grey,
            ColorDepth::Rgba => ColorMode::Rgba,
            ColorDepth::Unknown(bits) => return Err(FormatError::invalid_value("the bits of a pixel", bits)),
        };
        let sprite = Sprite {
            size,
            mode,
            transparent_index: header.transparent_index,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: Vec::new(),
        };
        let contents = Contents {
            sprite,
            layers: Vec::new(),
            tags: Vec::new(),
            pixel_shape: uvec2(header.pixel_width.into(), header.pixel_height.into()),
            colors: Vec::new(),
            remarks: Vec::new(),
        };
        let palette = ChangingPalette::default();
        Ok(Self { contents, header: *header, palette, open_groups: Vec::new(), cel_count: 0, tile_pixels: 0 })
    }

    fn add_frame(&mut self, mut frame: Reader) -> Result<()> {
        if frame.u16()? != FRAME_MAGIC_NUMBER {
            return Err(damaged("a frame does not begin as one"));
        }
        let short_count = frame.u16()?;
        let millis = frame.u16()?;
        let long_count = frame.skip(2).u32()?;

        let mut cels = Vec::new();
        for _ in 0..if long_count == 0 { short_count.into() } else { long_count } {
            let mut chunk = Reader::new(sized_body(&mut frame)?, "a field of a chunk");
            match chunk.u16()? {
                OLD_PALETTE_CHUNK => self.palette.read_old_chunk(chunk, false)?,
                SIX_BIT_PALETTE_CHUNK => self.palette.read_old_chunk(chunk, true)?,
                PALETTE_CHUNK => self.palette.read_chunk(chunk)?,
                LAYER_CHUNK => self.add_layer(chunk.rest())?,
                CEL_CHUNK => cels.extend(self.cel(chunk.rest())?),
                TAGS_CHUNK => self.add_tags(chunk.rest())?,
                TILESET_CHUNK => self.add_tileset(chunk.rest())?,
                // Slices, user data and colour profiles do not change the pixels.
                _ => {}
            }
        }
        cels.sort_by_key(|cel| cel.layer);

        let frames = &mut self.contents.sprite.frames;
        let entries = self.palette.entries();
        if frames.is_empty() {
            self.contents.colors = entries.iter().map(|&(color, _)| color).collect();
        }
        let duration = if millis == 0 { USUAL_DURATION } else { Duration::from_millis(millis.into()) };
        frames.push(Frame { duration, cels, palette: entries.iter().take(256).copied().collect() });
        Ok(())
    }

    fn add_layer(&mut self, chunk: &[u8]) -> Result<()> {
        let (_, layer) = parse_layer_chunk(chunk).map_err(|_| damaged("a layer cannot be read"))?;
        let Contents { sprite, layers, .. } = &mut self.contents;
        check_limit("the number of layers", sprite.layers.len() as u64 + 1, MAX_LAYERS)?;
        let depth = check_limit("the depth of groups", layer.child_level.into(), MAX_GROUP_DEPTH)?;
        if depth > self.open_groups.len() {
            return Err(damaged("a layer is in a group that is not there"));
        }
        self.open_groups.truncate(depth);
        let parent = self.open_groups.last().copied();
        let is_group = layer.layer_type == LayerType::Group;
        if is_group {
            self.open_groups.push(sprite.layers.len());
        }

        let flags = layer.flags.bits();
        let listed_at = (flags & REFERENCE == 0).then_some(layers.len());
        if listed_at.is_some() {
            layers.push(Layer { name: layer.name.into(), is_visible: flags & VISIBLE != 0, is_group, depth });
        }
        let is_background = flags & BACKGROUND != 0;
        let has_opacity = self.header.flags & LAYERS_HAVE_OPACITY != 0 && !is_background;
        let opacity = if has_opacity { layer.opacity } else { u8::MAX };
        sprite.layers.push(LayerStyle {
            listed_at,
            parent,
            paint: Paint { opacity, mode: blend_mode(layer.blend_mode)? },
            is_background,
            is_isolated: is_group && self.header.flags & GROUPS_ARE_ISOLATED != 0,
            tileset_id: layer.tileset_index,
        });
        Ok(())
    }

    /// `None` for one that is never drawn.
    fn cel(&mut self, chunk: &[u8]) -> Result<Option<Cel>> {
        let (_, cel) = parse_cel_chunk(chunk).map_err(|_| damaged("a cel cannot be read"))?;
        self.cel_count += 1;
        check_limit("the number of cels", self.cel_count, MAX_CELS)?;
        let sprite = &self.contents.sprite;
        let layer = usize::from(cel.layer_index);
        if sprite.layers.get(layer).ok_or(damaged("a cel has no layer"))?.listed_at.is_none() {
            return Ok(None);
        }

        let (size, data, tile_format) = match cel.content {
            CelContent::Image(image) => {
                let data = Stored { bytes: image.data.into(), is_compressed: image.compressed };
                (size_of(image.width, image.height), data, None)
            }
            CelContent::LinkedCel { frame_position } => {
                let cels =
                    sprite.frames.get(usize::from(frame_position)).map_or(&[][..], |frame| &frame.cels);
                let place = cels.binary_search_by_key(&layer, |cel| cel.layer);
                let linked = &cels[place.map_err(|_| damaged("a cel is linked to one that is not there"))?];
                (linked.size, linked.data.clone(), linked.tile_format)
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: bits @ (8 | 16 | 32),
                bitmask_tile_id,
                bitmask_x_flip,
                bitmask_y_flip,
                bitmask_diagonal_flip,
                data,
            } => {
                // The crate reads the masks of the two flips in the wrong order.
                let format = TileFormat {
                    bytes_per_cell: usize::from(bits / 8),
                    number: bitmask_tile_id,
                    flip_x: bitmask_y_flip,
                    flip_y: bitmask_x_flip,
                    flip_diagonal: bitmask_diagonal_flip,
                };
                (size_of(width, height), Stored { bytes: data.into(), is_compressed: true }, Some(format))
            }
            _ => return Err(FormatError::Unsupported("a cel of an unknown kind".into())),
        };
        let corner = ivec2(cel.x.into(), cel.y.into());
        let cel = Cel { layer, corner, opacity: cel.opacity, z_index: cel.z_index, size, data, tile_format };
        Ok((area(size) > 0).then_some(cel))
    }

    fn add_tags(&mut self, chunk: &[u8]) -> Result<()> {
        let (_, chunk) = parse_tags_chunk(chunk).map_err(|_| damaged("a tag cannot be read"))?;
        let Contents { tags, remarks, .. } = &mut self.contents;
        let frame_count = usize::from(self.header.frames);
        for tag in chunk.tags {
            check_limit("the number of tags", (tags.len() + remarks.len()) as u64 + 1, MAX_TAGS)?;
            let first = usize::from(*tag.frames.start());
            if first >= frame_count {
                remarks.push(format!("the tag `{}` is past the last frame, and is left out", tag.name));
                continue;
            }
            tags.push(Tag {
                name: tag.name.into(),
                frames: first..=usize::from(*tag.frames.end()).min(frame_count - 1),
                direction: match tag.animation_direction {
                    AnimationDirection::Forward | AnimationDirection::Unknown(_) => Direction::Forwards,
                    AnimationDirection::Reverse => Direction::Backwards,
                    AnimationDirection::PingPong | AnimationDirection::PingPongReverse => Direction::ToAndFro,
                },
                starts_at_end: matches!(tag.animation_direction, AnimationDirection::PingPongReverse),
                repeats: (tag.animation_repeat > 0).then_some(tag.animation_repeat),
            });
        }
        Ok(())
    }

    fn add_tileset(&mut self, chunk: &[u8]) -> Result<()> {
        let (_, tileset) = parse_tileset_chunk(chunk).map_err(|_| damaged("a tile set cannot be read"))?;
        let Contents { sprite, remarks, .. } = &mut self.contents;
        let Some(tiles) = tileset.tiles else {
            let remark = "a tile set that is in another file is left out".to_owned();
            if remarks.last() != Some(&remark) {
                remarks.push(remark);
            }
            return Ok(());
        };
        check_limit("the number of tile sets", sprite.tilesets.len() as u64 + 1, MAX_TILESETS)?;
        let tile_size = checked_size(size_of(tileset.width, tileset.height))?;
        if area(tile_size) == 0 {
            return Err(damaged("its tiles have no size"));
        }
        self.tile_pixels += area(tile_size) * u64::from(tileset.number_of_tiles);
        check_limit("the number of pixels in its tile sets", self.tile_pixels, MAX_AREA_PX)?;
        sprite.tilesets.push(Tileset {
            id: tileset.id,
            tile_size,
            count: tileset.number_of_tiles,
            data: Stored { bytes: Arc::from(tiles.data), is_compressed: true },
            unpacked: OnceLock::new(),
        });
        Ok(())
    }
}

fn blend_mode(stored: StoredMode) -> Result<BlendMode> {
    Ok(match stored {
        StoredMode::Normal => BlendMode::Normal,
        StoredMode::Multiply => BlendMode::Multiply,
        StoredMode::Screen => BlendMode::Screen,
        StoredMode::Overlay => BlendMode::Overlay,
        StoredMode::Darken => BlendMode::Darken,
        StoredMode::Lighten => BlendMode::Lighten,
        StoredMode::ColorDodge => BlendMode::ColorDodge,
        StoredMode::ColorBurn => BlendMode::ColorBurn,
        StoredMode::HardLight => BlendMode::HardLight,
        StoredMode::SoftLight => BlendMode::SoftLight,
        StoredMode::Difference => BlendMode::Difference,
        StoredMode::Exclusion => BlendMode::Exclusion,
        StoredMode::Hue => BlendMode::Hue,
        StoredMode::Saturation => BlendMode::Saturation,
        StoredMode::Color => BlendMode::Color,
        StoredMode::Luminosity => BlendMode::Luminosity,
        StoredMode::Addition => BlendMode::Addition,
        StoredMode::Subtract => BlendMode::Subtract,
        StoredMode::Divide => BlendMode::Divide,
        StoredMode::Unknown(number) => return Err(FormatError::Unsupported(format!("blend mode {number}"))),
    })
}
