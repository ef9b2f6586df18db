//! Draws the layers of a Tiled map, as Tiled shows them.

use glam::{I64Vec2, IVec2, Vec2, ivec2};

use super::context::ViewContext;
use super::tile_maps::CellsInView;
use super::transform::ViewTransform;
use crate::base::Rect;
use crate::draw::{DrawList, PaletteRow, Sprite};
use crate::formats::map::LayerAppearance;
use crate::platformer::content::{Cell, ImageSet, Plane, SpriteFrame};
use crate::platformer::units::FINE;

pub fn draw(
    plane: &Plane,
    layer: &LayerAppearance,
    cx: &ViewContext,
    transform: &ViewTransform,
    out: &mut DrawList,
) {
    let Some(images) = cx.level.assets.images(plane.image_set) else { return };
    let row = match layer.tint {
        Some(tint) => out.add_palette(&out.palette().tinted(tint)),
        None => PaletteRow::default(),
    };
    let pixel = I64Vec2::splat(FINE.into());
    let corner = transform.corner_on_layer(plane.style.movement_percent, layer);
    let view = LayerView {
        cx,
        plane,
        layer,
        images,
        row,
        corner: corner.div_euclid(pixel).as_ivec2(),
        fraction: transform.offset_to_view(-corner.rem_euclid(pixel)),
        size: out.layout().view().as_ivec2(),
    };
    if !view.draw_cells_as_map(out) {
        view.draw_cells(out);
    }
    view.draw_loose_tiles(out);
}

/// The view as it lies on one layer.
struct LayerView<'a> {
    cx: &'a ViewContext<'a>,
    plane: &'a Plane,
    layer: &'a LayerAppearance,
    images: &'a ImageSet,
    row: PaletteRow,
    /// The top left corner in whole pixels, and what each tile is moved by for the rest.
    corner: IVec2,
    fraction: Vec2,
    size: IVec2,
}

impl LayerView<'_> {
    /// A tile that is placed outside this cannot reach into the view.
    fn near(&self) -> Rect {
        let reach = self.layer.reach;
        Rect::spanning(self.corner - reach.max(), self.corner + self.size - reach.min())
    }

    /// Returns whether it did.
    fn draw_cells_as_map(&self, out: &mut DrawList) -> bool {
        let plane = self.plane;
        // A cell's tile is placed by the cell's bottom left corner.
        let to_bottom_left = IVec2::Y * plane.tile_size;
        let reach = self.layer.reach.moved(to_bottom_left);
        if reach.min().min_element() < 0 || reach.max().cmpgt(plane.tile_size).any() {
            return false;
        }

        let first = self.corner.div_euclid(plane.tile_size);
        let origin = (first * plane.tile_size - self.corner).as_vec2() + self.fraction;
        let in_view = CellsInView { plane, origin, row: self.row, opacity: plane.style.opacity };
        let tile_at = |step| {
            let Cell::Tile(tile) = plane.cell(first + step) else { return None };
            let frame = self.frame_of(tile)?;
            in_view.tile_of(frame, frame.inset + to_bottom_left)
        };
        in_view.draw_as_map(tile_at, self.cx, out)
    }

    fn draw_cells(&self, out: &mut DrawList) {
        let plane = self.plane;
        // A cell's tile is placed by the cell's bottom left corner.
        let cell_at = |place: IVec2| place.div_euclid(plane.tile_size) - IVec2::Y;
        let first = cell_at(self.near().min()).max(IVec2::ZERO);
        let last = cell_at(self.near().max()).min(plane.size - 1);
        for step in row_by_row(IVec2::ZERO, last - first) {
            let cell = IVec2::select(self.layer.reversed, last - step, first + step);
            if let Cell::Tile(tile) = plane.cell(cell) {
                self.draw_tile(tile, (cell + IVec2::Y) * plane.tile_size, out);
            }
        }
    }

    /// These are tile objects, and images, which may repeat.
    fn draw_loose_tiles(&self, out: &mut DrawList) {
        let near = self.near();
        let period = self.layer.period;
        let repeats = period.cmpgt(IVec2::ZERO);
        for &(tile, place) in &self.layer.loose_tiles {
            if repeats.any() {
                let copy_at = |point: IVec2| {
                    IVec2::select(repeats, (point - place).div_euclid(period.max(IVec2::ONE)), IVec2::ZERO)
                };
                for copy in row_by_row(copy_at(near.min()), copy_at(near.max())) {
                    self.draw_tile(tile, place + copy * period, out);
                }
            } else if near.contains(place) {
                self.draw_tile(tile, place, out);
            }
        }
    }

    /// The picture that a tile shows now.
    fn frame_of(&self, tile: u16) -> Option<&SpriteFrame> {
        self.images.get(self.cx.level.tile_animations.stamp(tile, self.cx.clock()).into())
    }

    fn draw_tile(&self, tile: u16, place: IVec2, out: &mut DrawList) {
        let Some(frame) = self.frame_of(tile) else { return };
        let at = place + frame.inset - self.corner;
        if at.cmple(self.size).all() && at.cmpgt(-frame.size).all() {
            let sprite = Sprite::new(frame.image, at.as_vec2() + self.fraction);
            out.sprite(sprite.palette(self.row).opacity(self.plane.style.opacity));
        }
    }
}

/// Every point of a box, with both of its corners.
fn row_by_row(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}
