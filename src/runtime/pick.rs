//! Finds the index that a point of a frame shows.

use glam::{UVec2, Vec2};

use crate::draw::{Atlas, Frame, PAGE_SIDE, Quad};

/// `point` is in game pixels. Whatever is translucent is looked through.
pub fn index_at(point: Vec2, frame: &Frame) -> Option<u8> {
    let point = (point * frame.layout.zoom() as f32).floor().as_ivec2();
    frame.quads.iter().rev().filter(|quad| !quad.blends()).find_map(|quad| {
        let [x, y] = [0, 1].map(|axis| u32::try_from(point[axis] - i32::from(quad.position[axis])).ok());
        index_in(quad, UVec2::new(x?, y?), frame.atlas)
    })
}

/// `offset` is in scene pixels from the quad's corner.
fn index_in(quad: &Quad, offset: UVec2, atlas: &Atlas) -> Option<u8> {
    if quad.has(Quad::FILL) {
        return offset
            .cmplt(UVec2::new(quad.source & 0xFFFF, quad.source >> 16))
            .all()
            .then_some(quad.detail);
    }
    let region = atlas.regions().get(quad.source as usize)?;
    let along = |offset: u32, start: u16, len: u16, flip| {
        let texel = offset / u32::from(quad.detail);
        let mirrored = u32::from(len).checked_sub(texel + 1)?;
        Some(u32::from(start) + if quad.has(flip) { mirrored } else { texel })
    };
    let x = along(offset.x, region.x, region.width, Quad::FLIP_X)?;
    let y = along(offset.y, region.y, region.height, Quad::FLIP_Y)?;
    let index = atlas.pages()[usize::from(region.page)].as_ref()?.texels[(y * PAGE_SIDE + x) as usize];
    (u16::from(index) != region.key).then_some(index)
}

#[cfg(test)]
mod tests {
    use glam::{BVec2, uvec2, vec2};

    use super::*;
    use crate::base::{IndexedImage, Palette, Transparency};
    use crate::draw::{Fill, Layout, Scaling, Sprite};
    use crate::runtime::Stage;

    #[test]
    fn the_topmost_drawn_pixel_is_found_in_a_mirrored_sprite() {
        let mut stage = Stage::default();
        let group = stage.atlas.group();
        let image =
            stage.atlas.add(&group, &IndexedImage::new(uvec2(3, 1), vec![5, 0, 7], Transparency::Key(0)));
        stage.list.begin(Layout::new(uvec2(15, 3), uvec2(5, 1), Scaling::Whole), &Palette::default());
        stage.list.fill(Fill::new(Vec2::ZERO, vec2(4.0, 1.0), 9));
        stage.list.sprite(Sprite::new(image.unwrap(), Vec2::X).flip(BVec2::new(true, false)));
        let frame = stage.finish();
        let found = [0.5, 1.5, 2.5, 3.5, 4.5].map(|x| index_at(vec2(x, 0.5), &frame));
        assert_eq!(found, [Some(9), Some(7), Some(9), Some(5), None]);
    }
}
