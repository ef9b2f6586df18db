//! Draws a map: first what lies flat, and then what stands on it, from back to front.

use glam::{IVec2, Vec2, ivec2};

use super::colors::BLACK;
use super::painter::{GROUND_LAYER, MAIN_LAYER, ScenePainter, UNDERFOOT_LAYER};
use super::transform::MapTransform;
use crate::base::{Rect, mix};
use crate::draw::PaletteRow;
use crate::formats::tiled::isometric::TileRole;
use crate::rpg::asset_cache::SHADOW;
use crate::rpg::content::{Decor, Facing, Map, Pic, Plane, Strip};
use crate::rpg::world::{CellMotion, World};

/// How far a picture may reach from its anchor, in pixels.
const REACH_SIDEWAYS: i32 = 128;
const REACH_UP: i32 = 256;
const REACH_DOWN: i32 = 16;
const USUAL_UPRIGHT_COUNT: usize = 1024;

/// A picture that stands on the map, and hides what is behind it.
#[derive(Clone, Copy)]
pub struct Upright {
    pub pic: Pic,
    pub at: Vec2,
    pub row: PaletteRow,
    pub opacity: u8,
    /// A person, who must stay readable in any palette.
    is_figure: bool,
    /// Sorts from back to front.
    depth: [i32; 3],
    /// Keeps the layers of a Tiled map in order on one cell.
    sequence: i32,
}

/// What is on one cell, bottom to top.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tier {
    Floor,
    Wall,
    Event,
    Figure,
    Overlay,
    Effect,
}

impl Upright {
    pub fn new(pic: Pic, at: Vec2, map: &Map, cell: IVec2, tier: Tier) -> Self {
        let depth = if map.by_columns {
            [cell.x, cell.y, tier as i32]
        } else {
            // A building sorts by the middle of its footprint.
            let setback = if tier == Tier::Wall { (map.get(Plane::Cover, cell) - 1).max(0) } else { 0 };
            [cell.x + cell.y - setback, tier as i32, cell.x]
        };
        Self {
            pic,
            at,
            row: PaletteRow::default(),
            opacity: u8::MAX,
            is_figure: tier == Tier::Figure,
            depth,
            sequence: 0,
        }
    }

    /// Between two cells, a figure sorts with the nearer.
    pub fn figure(pic: Pic, at: Vec2, map: &Map, motion: CellMotion) -> Self {
        let cell = if motion.is_moving() { motion.cell.max(motion.from) } else { motion.cell };
        Self::new(pic, at, map, cell, Tier::Figure)
    }

    pub fn palette(self, row: PaletteRow) -> Self {
        Self { row, ..self }
    }

    pub fn figure_if(self, is_figure: bool) -> Self {
        Self { is_figure, ..self }
    }

    pub fn opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    pub fn draw(&self, painter: &mut ScenePainter) {
        if self.is_figure {
            painter.figure(self.pic, self.at, self.row, self.opacity);
        } else {
            painter.picture(self.pic, self.at, self.row, self.opacity);
        }
    }
}

/// Draws what lies flat, and returns what stands, for [`draw_uprights`].
pub fn draw_ground(map: &Map, transform: &MapTransform, painter: &mut ScenePainter) -> Vec<Upright> {
    let has_surround = !(painter.cx.options.classic && map.by_columns);
    let surround = if has_surround { &map.surround[..] } else { &[] };
    let view = MapView { map, transform, surround };

    let mut uprights = Vec::with_capacity(USUAL_UPRIGHT_COUNT);
    painter.set_layer(GROUND_LAYER);
    painter.share_pattern(Some(transform));
    view.draw_flat_tiles(painter);
    painter.share_pattern(None);
    if let Some(decor) = &map.decor {
        view.draw_tiled_layers(decor, painter, &mut uprights);
    }
    for cell in cells_in_reach(transform, painter) {
        view.draw_cell(cell, painter, &mut uprights);
    }
    painter.set_layer(UNDERFOOT_LAYER);
    uprights
}

pub fn draw_uprights(mut uprights: Vec<Upright>, painter: &mut ScenePainter) {
    painter.set_layer(MAIN_LAYER);
    uprights.sort_unstable_by_key(|upright| (upright.depth, upright.sequence));
    for upright in &uprights {
        upright.draw(painter);
    }
}

/// The cells whose pictures may reach into the view.
pub fn cells_in_reach(
    transform: &MapTransform,
    painter: &ScenePainter,
) -> impl Iterator<Item = IVec2> + use<> {
    let view = painter.view();
    let min = view.min() - ivec2(REACH_SIDEWAYS, REACH_DOWN);
    let max = view.max() + ivec2(REACH_SIDEWAYS, REACH_UP);
    transform.cells_in(Rect::spanning(min, max))
}

/// Draws a figure's shadow, in a game that has them.
pub fn draw_shadow(at: Vec2, painter: &mut ScenePainter) {
    if painter.cx.world.content.style.casts_shadows {
        painter.shape(SHADOW, at, BLACK, 70);
    }
}

/// A strip's first frame is for standing still, and the rest are for a walk.
pub fn walk_frame(strip: Strip, facing: Facing, motion: CellMotion, clock: i32, world: &World) -> Pic {
    if motion.is_moving() && strip.len > 1 {
        strip.facing(facing, 1 + clock / world.content.style.frame_ticks % (strip.len - 1))
    } else {
        strip.facing(facing, 0)
    }
}

struct MapView<'a> {
    map: &'a Map,
    transform: &'a MapTransform,
    /// Pairs of ground and wall, for whatever is unpainted.
    surround: &'a [[i16; 2]],
}

impl MapView<'_> {
    /// The same pair for the same cell in every frame.
    fn surround_at(&self, cell: IVec2) -> Option<[i16; 2]> {
        let random = mix((cell.x << 16 ^ cell.y) as u32) as usize;
        self.surround.get(random % self.surround.len().max(1)).copied()
    }

    fn is_on_map(&self, cell: IVec2) -> bool {
        self.map.index(cell).is_some()
    }

    fn draw_tile(&self, tile: i32, cell: IVec2, painter: &mut ScenePainter) {
        painter.picture(self.map.tile(tile).pic, self.transform.cell(cell), PaletteRow::default(), u8::MAX);
    }

    /// Raised ground stands, and is not among these.
    fn draw_flat_tiles(&self, painter: &mut ScenePainter) {
        let view = painter.view();
        let half = self.transform.iso.half;
        let near = Rect::spanning(view.min() - half * ivec2(2, 0), view.max() + half * ivec2(2, 4));
        for cell in self.transform.cells_in(near) {
            if self.map.get(Plane::Lift, cell) == 0
                && let Some(tile) = self.ground_at(cell)
            {
                self.draw_tile(tile, cell, painter);
            }
        }
    }

    /// Tile 0 counts as unpainted, and is drawn only if there is no surround.
    fn ground_at(&self, cell: IVec2) -> Option<i32> {
        let own = if self.is_on_map(cell) { Some(self.map.get(Plane::Ground, cell)) } else { None };
        if matches!(own, None | Some(0))
            && let Some([ground, _]) = self.surround_at(cell)
        {
            return Some(ground.into());
        }
        own
    }

    /// It is 0 where there is none.
    fn wall_at(&self, cell: IVec2, painter: &ScenePainter) -> i32 {
        if self.is_on_map(cell) {
            return self.map.get(Plane::Wall, cell);
        }
        let Some([_, wall]) = self.surround_at(cell) else { return 0 };
        let wall = i32::from(wall);

        // Beyond the near edges, nothing may be so tall that it hides the map.
        let cells_beyond = (cell + 1 - self.map.size).max_element();
        let is_in_front = cells_beyond > 0 && cell.min_element() >= 0;
        let height = painter.cx.assets.frame(self.map.tile(wall).pic).map_or(0, |frame| frame.anchor.y);
        if is_in_front && height > (2 * cells_beyond + 2) * self.transform.iso.half.y { 0 } else { wall }
    }

    /// Draws a cell's decal, and adds the tiles that stand on it.
    fn draw_cell(&self, cell: IVec2, painter: &mut ScenePainter, uprights: &mut Vec<Upright>) {
        let map = self.map;
        let decal = map.get(Plane::Decal, cell);
        if decal > 0 {
            self.draw_tile(decal, cell, painter);
        }

        let mut add = |tile: i32, lift: i32, tier: Tier| {
            if tile > 0 {
                let at = self.transform.cell(cell) - Vec2::Y * lift as f32;
                uprights.push(Upright::new(map.tile(tile).pic, at, map, cell, tier));
            }
        };
        let lift = map.get(Plane::Lift, cell);
        if lift != 0 {
            add(map.get(Plane::Ground, cell), 0, Tier::Floor);
        }
        add(self.wall_at(cell, painter), lift, Tier::Wall);
        add(map.get(Plane::Overlay, cell), map.get(Plane::OverlayLift, cell), Tier::Overlay);
    }

    /// Draws what lies flat in the layers of a map from Tiled, and adds what stands.
    fn draw_tiled_layers(&self, decor: &Decor, painter: &mut ScenePainter, uprights: &mut Vec<Upright>) {
        const IN_FRONT_OF_ALL: [i32; 3] = [i32::MAX, 0, 0];

        let view_on_map = painter.view().grown(1).moved(-self.transform.origin.as_ivec2());
        let clock = painter.cx.world.state.clock as u32;
        for layer in &decor.layers {
            let row = match layer.tint {
                Some(tint) => painter.tinted_row(tint),
                None => PaletteRow::default(),
            };
            for tile in &layer.tiles {
                let Some(number) = tile.number else { continue };
                let place = self.transform.iso.anchor(tile.cell) + tile.shift;
                if !tile.bounds.moved(place).overlaps(view_on_map) {
                    continue;
                }

                let pic = Pic { sheet: decor.sheet, frame: decor.art.animations.stamp(number, clock).into() };
                let at = self.transform.origin + place.as_vec2();
                let upright = Upright {
                    row,
                    opacity: layer.opacity,
                    sequence: uprights.len() as i32,
                    ..Upright::new(pic, at, self.map, tile.cell, Tier::Wall)
                };
                match tile.role {
                    TileRole::Ground | TileRole::Underlay => upright.draw(painter),
                    TileRole::Prop | TileRole::Scenery => uprights.push(upright),
                    TileRole::Overlay => uprights.push(Upright { depth: IN_FRONT_OF_ALL, ..upright }),
                }
            }
        }
    }
}
