//! Draws the part of a layer that is in view, as Tiled shows it.

use glam::{BVec2, IVec2, UVec2, Vec2, ivec2};

use super::art::StampImage;
use crate::base::Rect;
use crate::draw::{DrawList, PaletteRow, Sprite, Tile, TileMap};
use crate::formats::tiled::scene::{
    Cells, DrawnTile, MapObject, MapScene, PlacedStamp, SceneContent, SceneLayer,
};

/// It is far outside any map, and leaves room for sums.
const FARTHEST_PX: Vec2 = Vec2::splat((1 << 29) as f32);

/// The view as it lies on one layer.
pub struct LayerView<'a> {
    scene: &'a MapScene,
    images: &'a [StampImage],
    layer: &'a SceneLayer,
    ticks: u32,
    row: PaletteRow,
    /// Where the layer's 0, 0 is drawn.
    origin: Vec2,
    /// The layer's pixels that may show.
    shown: Rect,
}

impl<'a> LayerView<'a> {
    pub fn new(
        scene: &'a MapScene,
        images: &'a [StampImage],
        layer: &'a SceneLayer,
        ticks: u32,
        out: &mut DrawList,
    ) -> Self {
        let row = layer.tint.map(|tint| out.add_palette(&out.palette().tinted(tint))).unwrap_or_default();
        let view_center = out.camera() + (out.layout().view() / 2).as_vec2();
        let lag = (view_center - scene.parallax_origin) * (1.0 - layer.parallax);
        // On the grid of the scene's pixels, every tile is rounded alike and there are no seams.
        let zoom = out.layout().zoom() as f32;
        let origin = ((layer.offset.as_vec2() + lag) * zoom).round() / zoom;
        let shown = out.shown_area().moved(-origin.clamp(-FARTHEST_PX, FARTHEST_PX).as_ivec2());
        Self { scene, images, layer, ticks, row, origin, shown }
    }

    pub fn draw(&self, out: &mut DrawList, is_shown: impl Fn(&MapObject) -> bool) {
        match &self.layer.content {
            SceneContent::Cells(cells) if self.keep_to_grid(cells) => self.draw_tile_map(cells, out),
            SceneContent::Cells(cells) => self.draw_cells(cells, out),
            SceneContent::Objects { objects, stamps } => {
                let shown = stamps.iter().filter(|&&(place, _)| is_shown(&objects[place]));
                out.sprites(shown.filter_map(|&(_, stamp)| self.sprite(stamp)));
            }
            SceneContent::Picture { parts, size, repeats } => self.draw_picture(parts, *size, *repeats, out),
        }
    }

    /// From a cell's top left corner to the one that its tile is placed by.
    fn to_foot(&self) -> IVec2 {
        IVec2::Y * self.scene.tile_size
    }

    fn keep_to_grid(&self, cells: &Cells) -> bool {
        let cell = Rect::with_size(-self.to_foot(), self.scene.tile_size);
        self.scene.is_orthogonal && cell.union(cells.reach) == cell
    }

    fn draw_tile_map(&self, cells: &Cells, out: &mut DrawList) {
        let tile_size = self.scene.tile_size;
        let first = cells.bounds.min();
        let map = TileMap::new(cells.bounds.size().as_uvec2(), tile_size.as_uvec2());
        out.tile_map(self.placed(map, first * tile_size), |step| {
            let stamp = self.scene.tile(cells, first + step.as_ivec2()).and_then(|tile| tile.stamp);
            stamp.map_or_else(Tile::default, |stamp| {
                let image = self.image_of(stamp.drawn);
                Tile::new(image.id).inset((image.bounds.min() + self.to_foot()).as_i16vec2())
            })
        });
    }

    /// For tiles that overlap, which is where their order shows.
    fn draw_cells(&self, cells: &Cells, out: &mut DrawList) {
        let grid = &self.scene.grid;
        let feet = Rect::spanning(self.shown.min() - cells.reach.max(), self.shown.max() - cells.reach.min());
        let corners = [feet.min(), ivec2(feet.right, feet.top), ivec2(feet.left, feet.bottom), feet.max()];
        let corners = corners.map(|corner| grid.cell_at(corner.as_vec2()));
        let near = corners.into_iter().fold(Rect::spanning(corners[0], corners[0]), Rect::including);
        // A cell's foot is in a neighbour, which in a staggered map may be two rows on.
        let near = near.grown(2).intersection(cells.bounds);

        let mut sprites = Vec::from_iter(row_by_row(near).filter_map(|cell| {
            let stamp = self.scene.tile(cells, cell)?.stamp?;
            let position = stamp.position + grid.foot_of(cell).as_ivec2();
            let sprite = self.sprite(PlacedStamp { position, opacity: self.layer.opacity, ..stamp })?;
            Some((grid.order_of(cell), sprite))
        }));
        sprites.sort_by_key(|&(order, _)| order);
        out.sprites(sprites.into_iter().map(|(_, sprite)| sprite));
    }

    fn draw_picture(&self, parts: &[DrawnTile], size: IVec2, repeats: BVec2, out: &mut DrawList) {
        // However small a picture is, its copies are then one quad.
        if let (&[whole], true) = (parts, repeats.any()) {
            let map = TileMap::new(UVec2::ONE, size.as_uvec2()).wrap(repeats);
            return out.tile_map(self.placed(map, IVec2::ZERO), |_| Tile::new(self.image_of(whole).id));
        }
        let copy_at =
            |point: IVec2| IVec2::select(repeats, point.div_euclid(size.max(IVec2::ONE)), IVec2::ZERO);
        for &drawn in parts {
            let copies = row_by_row(Rect::spanning(copy_at(self.shown.min()), copy_at(self.shown.max())));
            let opacity = self.layer.opacity;
            out.sprites(
                copies.filter_map(|copy| self.sprite(PlacedStamp { drawn, position: copy * size, opacity })),
            );
        }
    }

    fn placed(&self, map: TileMap, corner: IVec2) -> TileMap {
        map.at(self.origin + corner.as_vec2()).palette(self.row).opacity(self.layer.opacity)
    }

    /// `None` if it is out of sight.
    fn sprite(&self, stamp: PlacedStamp) -> Option<Sprite> {
        if !stamp.drawn.bounds.moved(stamp.position).overlaps(self.shown) {
            return None;
        }
        let image = self.image_of(stamp.drawn);
        let corner = self.origin + (stamp.position + image.bounds.min()).as_vec2();
        Some(Sprite::new(image.id, corner).palette(self.row).opacity(stamp.opacity))
    }

    /// What a tile shows now.
    fn image_of(&self, tile: DrawnTile) -> StampImage {
        self.images[usize::from(self.scene.art.animations.stamp(tile.number, self.ticks))]
    }
}

fn row_by_row(area: Rect) -> impl Iterator<Item = IVec2> {
    (area.top..=area.bottom).flat_map(move |y| (area.left..=area.right).map(move |x| ivec2(x, y)))
}
