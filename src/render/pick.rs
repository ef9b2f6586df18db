//! Finds the palette index that a point of a frame shows.

use glam::{IVec2, Vec2};

use super::source::{Source, Tiles, Turned, Upright};
use crate::draw::{Batch, Content, Frame, PaletteRow, Style};

/// The index of the topmost opaque pixel of the world at `point`, which is in game pixels, before any
/// light shades it. It looks through whatever is translucent, and through particles and staged crowds, and
/// through the engine's own text and panels, whose colours are not the game's.
pub fn index_at(point: Vec2, frame: &Frame) -> Option<u8> {
    let pixel = (point * frame.world.zoom as f32).floor().as_ivec2();
    let front_to_back = frame.world.batches.iter().rev();
    front_to_back
        .filter(|batch| batch.state.clip.contains(pixel))
        .find_map(|batch| index_in(batch, pixel, frame))
}

fn index_in(batch: &Batch, pixel: IVec2, frame: &Frame) -> Option<u8> {
    let Frame { world, atlas, .. } = frame;
    let pixel = match batch.state.raster.and_then(|raster| raster.line(pixel.y, world.raster_lines)) {
        Some(line) if line.opacity < u32::from(u8::MAX) => return None,
        Some(line) => line.source(pixel.x),
        None => pixel,
    };
    if !batch.state.source_clip.contains(pixel) {
        return None;
    }
    let pick = |source: &dyn Source, style: Style| {
        let index = source.index_at(pixel).filter(|_| can_be_picked(style))?;
        Some(if style.has(Style::SILHOUETTE) { style.index } else { index })
    };
    let camera = batch.state.camera_phase(world.zoom);
    match &batch.content {
        Content::Quads(range) => {
            let mut quads = world.quads[range.clone()].iter().rev();
            quads.find_map(|quad| pick(&Upright::of_quad(quad, world.zoom, atlas), quad.style))
        }
        Content::Shapes(range) => {
            let mut shapes = world.shapes[range.clone()].iter().rev();
            shapes.find_map(|shape| pick(&Turned::new(shape, camera, world.zoom, atlas), shape.style))
        }
        Content::Tiles(window) => pick(&Tiles::new(*window, world, atlas), window.style),
        Content::Text(range) => {
            let mut tiles = world.text_tiles[range.clone()].iter().rev();
            tiles
                .find(|tile| tile.has_stroke_at(pixel) && can_be_picked(tile.style))
                .map(|tile| tile.style.index)
        }
        Content::Particles(_) | Content::Staged(_) => None,
    }
}

fn can_be_picked(style: Style) -> bool {
    style.opacity == u8::MAX && !style.has(Style::ADD | Style::MULTIPLY) && style.row != PaletteRow::UI.0
}

#[cfg(test)]
mod tests {
    use glam::{BVec2, uvec2, vec2};

    use super::*;
    use crate::base::{IndexedImage, Palette, Rgb, Transparency};
    use crate::draw::{Fill, FrameBuilder, Layout, Scaling, Sprite, Text};

    #[test]
    fn the_topmost_drawn_pixel_is_found_in_a_mirrored_sprite_and_under_a_panel() {
        let mut builder = FrameBuilder::default();
        let group = builder.atlas.group();
        let image = IndexedImage::new(uvec2(3, 1), vec![5, 0, 7], Transparency::Key(0));
        let image = builder.atlas.add(&group, &image).unwrap();

        let list = &mut builder.list;
        list.begin(Layout::new(uvec2(15, 3), uvec2(5, 1), Scaling::Whole), &Palette::default());
        list.fill(Fill::new(Vec2::ZERO, vec2(4.0, 1.0), 9));
        list.sprite(Sprite::new(image, Vec2::X).flip(BVec2::new(true, false)));
        list.fill_rgb(Vec2::ZERO, vec2(5.0, 1.0), Rgb::WHITE, u8::MAX);

        let frame = builder.finish();
        let found = [0.5, 1.5, 2.5, 3.5, 4.5].map(|x| index_at(vec2(x, 0.5), &frame));
        assert_eq!(found, [Some(9), Some(7), Some(9), Some(5), None]);
    }

    #[test]
    fn a_game_s_text_is_found_and_the_engine_s_is_not() {
        let mut builder = FrameBuilder::default();
        let list = &mut builder.list;
        list.begin(Layout::new(uvec2(64, 64), uvec2(32, 32), Scaling::Whole), &Palette::default());
        list.text(Text::new("█ █", Vec2::ONE, 4).shadow(6));
        list.text_in(Rgb::WHITE, Text::new("████", Vec2::ZERO, 0));

        let frame = builder.finish();
        let found = [0.5, 1.5, 8.5, 9.5, 10.5, 17.5].map(|x| index_at(vec2(x, 5.5), &frame));
        assert_eq!(found, [None, Some(4), Some(4), Some(6), None, Some(4)]);
    }
}
