//! Draws a level's background and its planes of tiles.

use glam::{BVec2, IVec2, Vec2, ivec2};

use super::context::ViewContext;
use super::tile_maps::CellsInView;
use super::transform::ViewTransform;
use super::{draw_order, tiled_layers};
use crate::draw::{DrawList, Fill, PaletteRow, Sprite, Tile};
use crate::formats::map::PlaneKind;
use crate::platformer::content::{Cell, Level, Plane};
use crate::platformer::units::FINE;

/// Planes go in file order even where their z does not rise, and the first is behind everything.
pub fn draw(cx: &ViewContext, transform: &ViewTransform, out: &mut DrawList) {
    let level = cx.level;
    let mut layer = draw_order::BACKGROUND;
    out.set_layer(layer);
    draw_background(level, out);

    for (number, plane) in level.planes.iter().enumerate() {
        if level.interleaved && number > 0 {
            layer = layer.max(draw_order::of_plane(plane.style.z));
        } else if !level.interleaved && number > level.main_plane {
            layer = draw_order::FOREGROUND;
        }
        out.set_layer(layer);
        out.set_lit(level.effects.is_lit(plane));

        if let Some(tiled) = &plane.layer {
            tiled_layers::draw(plane, tiled, cx, transform, out);
        } else if !plane.style.hidden {
            let mut repeats = plane.style.wraps;
            if number < level.main_plane {
                repeats |= axes_to_fill(plane, out.layout().view().as_ivec2());
            }
            draw_plane(plane, repeats, cx, transform, out);
        }
    }
}

/// Its colour is exact while the palette is the level's own, and otherwise follows the palette.
fn draw_background(level: &Level, out: &mut DrawList) {
    let Some((color, index)) = level.background else { return };
    let view = out.layout().view().as_vec2();
    if out.palette()[index] == level.palettes.level[index] {
        out.fill_rgb(Vec2::ZERO, view, color, u8::MAX);
    } else {
        out.fill(Fill::new(Vec2::ZERO, view, index));
    }
}

/// Levels were made for 640x480, so a distant plane that is too small for the view repeats to fill it.
/// A backdrop picture repeats only sideways.
fn axes_to_fill(plane: &Plane, view: IVec2) -> BVec2 {
    if plane.style.movement_percent == IVec2::splat(100) {
        return BVec2::FALSE;
    }
    let is_too_small = plane.size_px().cmplt(view);
    let is_picture = matches!(plane.style.kind, PlaneKind::Backdrop { .. });
    BVec2::new(is_too_small.x, is_too_small.y && !is_picture)
}

/// A cover fades while the hero is behind it.
fn opacity_of(plane: &Plane, cx: &ViewContext) -> u8 {
    let hero_cell = cx.world.hero.object.px() / plane.tile_size;
    let hides_hero = plane.style.kind == PlaneKind::Cover && plane.cell(hero_cell) != Cell::Empty;
    if hides_hero { plane.style.opacity / 3 } else { plane.style.opacity }
}

fn draw_plane(
    plane: &Plane,
    repeats: BVec2,
    cx: &ViewContext,
    transform: &ViewTransform,
    out: &mut DrawList,
) {
    let corner = transform.corner_on_plane(plane, repeats);
    let tile_size_fine = plane.tile_size.as_i64vec2() * i64::from(FINE);

    // The cell in the view's top left corner, and where that cell starts in the view.
    let first = corner.div_euclid(tile_size_fine);
    let first =
        IVec2::select(repeats, first.rem_euclid(plane.size.as_i64vec2()).as_ivec2(), first.as_ivec2());
    let origin = transform.offset_to_view(-corner.rem_euclid(tile_size_fine));
    let opacity = opacity_of(plane, cx);
    let in_view = CellsInView { plane, origin, row: PaletteRow::default(), opacity };

    let images = cx.level.assets.images(plane.image_set);
    let frame_of = |id: u16| images.and_then(|images| images.get(id.into()));
    let cell_at = |step: IVec2| plane.cell(IVec2::select(repeats, (first + step) % plane.size, first + step));
    let tile_at = |step| match cell_at(step) {
        Cell::Tile(id) => frame_of(id).and_then(|frame| in_view.tile_of(frame, frame.inset)),
        // A filled cell never fades.
        Cell::Filled if opacity == u8::MAX => Some(Tile::filled(plane.style.fill_index)),
        Cell::Filled | Cell::Empty => None,
    };
    if in_view.draw_as_map(tile_at, cx, out) {
        return;
    }

    let count = in_view.count(out.layout().view());
    let steps = (0..count.y).flat_map(|y| (0..count.x).map(move |x| ivec2(x, y)));
    let frame_at = |step| match cell_at(step) {
        Cell::Tile(id) => frame_of(id),
        Cell::Filled | Cell::Empty => None,
    };
    // Solid tiles go first, which gives them a batch of their own. Tiles that overlap must keep their order.
    let may_reorder =
        steps.clone().filter_map(frame_at).all(|frame| in_view.tile_of(frame, frame.inset).is_some());
    let goes_first = |step: &IVec2| may_reorder && frame_at(*step).is_none_or(|frame| frame.image.is_solid());
    for step in steps.clone().filter(goes_first).chain(steps.filter(|step| !goes_first(step))) {
        let position = origin + (step * plane.tile_size).as_vec2();
        if let Some(frame) = frame_at(step) {
            out.sprite(Sprite::new(frame.image, position + frame.inset.as_vec2()).opacity(opacity));
        } else if cell_at(step) == Cell::Filled {
            out.fill(Fill::new(position, plane.tile_size.as_vec2(), plane.style.fill_index));
        }
    }
}
