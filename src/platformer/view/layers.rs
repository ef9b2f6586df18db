//! The layers of a Tiled map, drawn as Tiled shows them.

use glam::{I64Vec2, IVec2, Vec2, ivec2};

use super::lens::Lens;
use crate::base::Rect;
use crate::draw::{DrawList, Fill, PaletteRow, Sprite};
use crate::formats::map::Layer;
use crate::platformer::content::{Cell, Level, Plane};
use crate::platformer::units::FINE;

/// It is exact while the palette is the level's own, and otherwise follows the palette.
pub fn background(level: &Level, out: &mut DrawList) {
    let Some((color, index)) = level.background else { return };
    let view = out.layout().view().as_vec2();
    if out.palette()[index] == level.palettes.level[index] {
        out.fill_rgb(Vec2::ZERO, view, color, u8::MAX);
    } else {
        out.fill(Fill::new(Vec2::ZERO, view, index));
    }
}

pub fn draw(plane: &Plane, layer: &Layer, level: &Level, tick: u32, lens: &Lens, out: &mut DrawList) {
    let Some(images) = level.assets.images(plane.image_set) else { return };
    let row = layer.tint.map_or(PaletteRow::default(), |tint| out.add_palette(&out.palette().tinted(tint)));
    let fine = I64Vec2::splat(FINE.into());
    let corner = lens.corner_on_layer(plane.style.movement_percent, layer);
    let whole = corner.div_euclid(fine).as_ivec2();
    let fraction = lens.to_view(-corner.rem_euclid(fine));
    let view = out.layout().view().as_ivec2();
    // A tile that is placed outside this cannot reach into the view.
    let near = Rect::spanning(whole - layer.reach.max(), whole + view - layer.reach.min());

    let mut put = |tile: u16, place: IVec2| {
        let Some(frame) = images.get(level.tile_animations.stamp(tile, tick).into()) else { return };
        let at = place + frame.inset - whole;
        if at.cmple(view).all() && at.cmpgt(-frame.size).all() {
            let sprite = Sprite::new(frame.image, at.as_vec2() + fraction);
            out.sprite(sprite.palette(row).opacity(plane.style.opacity));
        }
    };

    // A cell's tile is placed by the cell's bottom left corner.
    let cell_at = |place: IVec2| place.div_euclid(plane.tile_size) - IVec2::Y;
    let first = cell_at(near.min()).max(IVec2::ZERO);
    let last = cell_at(near.max()).min(plane.size - 1);
    for step in steps(IVec2::ZERO, last - first) {
        let cell = IVec2::select(layer.reversed, last - step, first + step);
        if let Cell::Tile(tile) = plane.cell(cell) {
            put(tile, (cell + IVec2::Y) * plane.tile_size);
        }
    }

    let repeats = layer.period.cmpgt(IVec2::ZERO);
    for &(tile, place) in &layer.loose_tiles {
        if repeats.any() {
            let copy_at = |point: IVec2| {
                IVec2::select(repeats, (point - place).div_euclid(layer.period.max(IVec2::ONE)), IVec2::ZERO)
            };
            for copy in steps(copy_at(near.min()), copy_at(near.max())) {
                put(tile, place + copy * layer.period);
            }
        } else if near.contains(place) {
            put(tile, place);
        }
    }
}

/// Row by row, with both ends.
fn steps(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}
