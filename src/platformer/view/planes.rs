use glam::{BVec2, IVec2, ivec2};

use super::lens::Lens;
use super::{HUD_LAYER, layer_of, layers};
use crate::draw::{DrawList, Fill, Sprite};
use crate::formats::map::PlaneKind;
use crate::platformer::content::{Cell, Level, Plane};
use crate::platformer::units::FINE;

/// Planes go in file order even where their z does not rise, and the first is behind everything.
pub fn draw(level: &Level, hero: IVec2, tick: u32, lens: &Lens, out: &mut DrawList) {
    let mut layer = -HUD_LAYER;
    out.set_layer(layer);
    layers::background(level, out);
    for (number, plane) in level.planes.iter().enumerate() {
        if level.interleaved && number > 0 {
            layer = layer.max(layer_of(plane.style.z.clamp(-HUD_LAYER / 4, HUD_LAYER / 4)) - 1);
        } else if !level.interleaved && number > level.main_plane {
            layer = HUD_LAYER - 1;
        }
        if let Some(tiled) = &plane.layer {
            out.set_layer(layer);
            layers::draw(plane, tiled, level, tick, lens, out);
            continue;
        }
        // Levels were made for 640x480. A backdrop that is too small for the view repeats to fill it.
        let is_picture = matches!(plane.style.kind, PlaneKind::Backdrop { .. });
        let too_small = plane.size_px().cmplt(out.layout().view().as_ivec2()) & BVec2::new(true, !is_picture);
        let repeats = plane.style.wraps
            | if number < level.main_plane && plane.style.movement_percent != IVec2::splat(100) {
                too_small
            } else {
                BVec2::FALSE
            };
        if !plane.style.hidden {
            out.set_layer(layer);
            let hides_hero =
                plane.style.kind == PlaneKind::Cover && plane.cell(hero / plane.tile_size) != Cell::Empty;
            draw_plane(
                plane,
                repeats,
                if hides_hero { plane.style.opacity / 3 } else { plane.style.opacity },
                level,
                lens,
                out,
            );
        }
    }
}

fn draw_plane(plane: &Plane, repeats: BVec2, opacity: u8, level: &Level, lens: &Lens, out: &mut DrawList) {
    let corner = lens.corner_on(plane, repeats);
    let tile = plane.tile_size.as_i64vec2() * i64::from(FINE);
    let origin = lens.to_view(-corner.rem_euclid(tile));
    let first = corner.div_euclid(tile);
    let first =
        IVec2::select(repeats, first.rem_euclid(plane.size.as_i64vec2()).as_ivec2(), first.as_ivec2());
    let count = ((out.layout().view().as_vec2() - origin) / plane.tile_size.as_vec2()).ceil().as_ivec2();

    let images = level.assets.images(plane.image_set);
    for step in (0..count.y).flat_map(|y| (0..count.x).map(move |x| ivec2(x, y))) {
        let position = origin + (step * plane.tile_size).as_vec2();
        match plane.cell(IVec2::select(repeats, (first + step) % plane.size, first + step)) {
            Cell::Empty => {}
            Cell::Filled => out.fill(Fill::new(position, plane.tile_size.as_vec2(), plane.style.fill_index)),
            Cell::Tile(id) => {
                if let Some(frame) = images.and_then(|images| images.get(id.into())) {
                    out.sprite(Sprite::new(frame.image, position + frame.inset.as_vec2()).opacity(opacity));
                }
            }
        }
    }
}
