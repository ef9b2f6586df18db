//! Finds the palette index that a point of a frame shows.

use glam::{IVec2, Vec2};

use super::quad::QuadSource;
use crate::draw::{Atlas, Frame, PaletteRow, Quad};

/// The index of the topmost opaque pixel of the world at `point`, which is in game pixels. It looks
/// through whatever is translucent, and through text and panels, whose colours are not the game's.
pub fn index_at(point: Vec2, frame: &Frame) -> Option<u8> {
    let point = (point * frame.world.zoom as f32).floor().as_ivec2();
    let front_to_back = frame.world.quads.iter().rev();
    front_to_back.filter(|quad| can_be_picked(quad)).find_map(|quad| index_in(quad, point, frame.atlas))
}

fn can_be_picked(quad: &Quad) -> bool {
    quad.opacity == u8::MAX && !quad.has(Quad::ADD) && quad.row != PaletteRow::UI.0
}

/// `point` is in scene pixels.
fn index_in(quad: &Quad, point: IVec2, atlas: &Atlas) -> Option<u8> {
    let offset = point.saturating_sub(quad.corner());
    if offset.min_element() < 0 || offset.cmpge(quad.size(atlas)).any() {
        return None;
    }
    let image = match quad.source(atlas) {
        QuadSource::Fill { index } => return Some(index),
        QuadSource::Image(image) => image,
    };

    let texel = offset.as_usizevec2() / image.zoom;
    let x = if image.flip.x { usize::from(image.region.width) - 1 - texel.x } else { texel.x };
    let index = *image.page(atlas).get(image.row_start(texel.y) + x)?;
    if Some(index) == image.key() { None } else { Some(index) }
}

#[cfg(test)]
mod tests {
    use glam::{BVec2, uvec2, vec2};

    use super::*;
    use crate::base::{IndexedImage, Palette, Rgb, Transparency};
    use crate::draw::{Fill, FrameBuilder, Layout, Scaling, Sprite};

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
}
