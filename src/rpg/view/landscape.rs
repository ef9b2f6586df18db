//! Maps, and whoever stands on them.

use glam::{IVec2, Vec2, ivec2};

use super::pen::{Hue, Pen};
use crate::base::{Rect, mix};
use crate::draw::PaletteRow;
use crate::formats::tiled::isometric::Role;
use crate::game::DrawOptions;
use crate::rpg::content::{Decor, Facing, Map, Pic, Plane, Strip, TICKS_PER_DOS_TICK};
use crate::rpg::gallery::{OUTLINE, SHADOW};
use crate::rpg::iso::Iso;
use crate::rpg::scenes::Explore;
use crate::rpg::world::{CellMotion, World};

/// How far a picture may reach from its anchor: to either side, and upwards.
const TALLEST: IVec2 = ivec2(128, 256);
const TICKS_TO_FIDGET: i32 = 70 * TICKS_PER_DOS_TICK;
/// Clouds drift in a pattern of this size, which repeats.
const SKY: IVec2 = ivec2(1400, 800);
const CLOUDS: u32 = 9;

/// Where cells are in the view.
#[derive(Clone, Copy)]
pub struct Lens {
    iso: Iso,
    look: DrawOptions,
    /// Where the map's origin is, from the view's centre.
    origin: Vec2,
}

impl Lens {
    pub fn new(iso: Iso, camera: CellMotion, look: DrawOptions) -> Self {
        let lens = Self { iso, look, origin: Vec2::ZERO };
        Self { origin: iso.eye.as_vec2() - lens.gliding(camera), ..lens }
    }

    #[inline]
    pub fn at(&self, cell: IVec2) -> Vec2 {
        self.origin + self.iso.anchor(cell).as_vec2()
    }

    pub fn gliding(&self, glide: CellMotion) -> Vec2 {
        let along =
            if glide.is_moving() { (glide.tick as f32 + self.look.blend) / glide.ticks as f32 } else { 1.0 };
        let way = self.iso.anchor(glide.cell - glide.from).as_vec2() * (along - 1.0);
        self.at(glide.cell) + if self.look.classic { way.round() } else { way }
    }

    /// The cells whose anchors are in a box of the view, column by column.
    fn cells(&self, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let [min, max] = [area.min(), area.max()]
            .map(|corner| (corner - self.origin.as_ivec2()).div_euclid(self.iso.half));
        ((min.x + min.y) / 2 - 1..=(max.x + max.y) / 2 + 1).flat_map(move |x| {
            ((x - max.x - 1).max(min.y - x)..=(x - min.x).min(max.y + 1 - x)).map(move |y| ivec2(x, y))
        })
    }

    pub fn particles(&self, pen: &mut Pen) {
        if let Some(out) = pen.out.as_mut().filter(|_| !self.look.classic) {
            out.particles(-self.origin - pen.half.as_vec2(), self.look.blend);
        }
    }
}

/// Something upright, which hides what is behind it.
pub struct Piece {
    /// The last number keeps the layers of a cell in order.
    pub order: [i32; 4],
    pub pic: Pic,
    pub at: Vec2,
    pub row: PaletteRow,
    pub opacity: u8,
}

/// What is on one cell, bottom to top.
#[derive(Clone, Copy)]
pub enum Tier {
    Floor,
    Wall,
    Event,
    Figure,
    Overlay,
    Effect,
}

impl Piece {
    pub fn new(pic: Pic, at: Vec2, map: &Map, cell: IVec2, tier: Tier) -> Self {
        // A building sorts by the middle of its footprint.
        let depth = cell.x + cell.y
            - if matches!(tier, Tier::Wall) { (map.get(Plane::Cover, cell) - 1).max(0) } else { 0 };
        let order =
            if map.by_columns { [cell.x, cell.y, tier as i32, 0] } else { [depth, tier as i32, cell.x, 0] };
        Self { order, pic, at, row: PaletteRow::default(), opacity: u8::MAX }
    }

    /// Between two cells it sorts with the nearer.
    pub fn walker(pic: Pic, at: Vec2, map: &Map, glide: CellMotion) -> Self {
        Self::new(
            pic,
            at,
            map,
            if glide.is_moving() { glide.cell.max(glide.from) } else { glide.cell },
            Tier::Figure,
        )
    }
}

/// Draws the ground, and returns what stands on it.
pub fn ground(map: &Map, lens: &Lens, pen: &mut Pen) -> Vec<Piece> {
    let (row, view, mut pieces) = (PaletteRow::default(), pen.view(), Vec::with_capacity(1024));
    let surround = if pen.look.classic && map.by_columns { &[] } else { &map.surround[..] };
    let filler =
        |cell: IVec2| surround.get(mix((cell.x << 16 ^ cell.y) as u32) as usize % surround.len().max(1));
    let flat =
        Rect::spanning(view.min() - lens.iso.half * ivec2(2, 0), view.max() + lens.iso.half * ivec2(2, 4));
    for cell in lens.cells(flat).filter(|&cell| map.get(Plane::Lift, cell) == 0) {
        let own = map.index(cell).map(|_| map.get(Plane::Ground, cell));
        if let Some(tile) =
            own.filter(|&tile| tile != 0).or(filler(cell).map(|filler| filler[0].into())).or(own)
        {
            pen.picture(map.tile(tile).pic, lens.at(cell), row, u8::MAX);
        }
    }
    if let Some(decor) = &map.decor {
        layers(decor, map, lens, pen, &mut pieces);
    }
    for cell in lens.cells(Rect::spanning(view.min() - TALLEST.with_y(16), view.max() + TALLEST)) {
        let (at, lift) = (lens.at(cell), map.get(Plane::Lift, cell));
        if let tile @ 1.. = map.get(Plane::Decal, cell) {
            pen.picture(map.tile(tile).pic, at, row, u8::MAX);
        }
        // Beyond the near edges, nothing may be so tall that it hides the map.
        let is_low = |tile: &i32| {
            let (beyond, height) = (
                (cell + 1 - map.size).max_element(),
                pen.gallery.frame(map.tile(*tile).pic).map_or(0, |frame| frame.anchor.y),
            );
            beyond <= 0 || cell.min_element() < 0 || height <= (2 * beyond + 2) * lens.iso.half.y
        };
        let own = map.index(cell).map(|_| map.get(Plane::Wall, cell));
        let wall = own.or_else(|| filler(cell).map(|filler| filler[1].into()).filter(is_low)).unwrap_or(0);
        let floor = if lift == 0 { 0 } else { map.get(Plane::Ground, cell) };
        let overlay = (map.get(Plane::Overlay, cell), map.get(Plane::OverlayLift, cell), Tier::Overlay);
        for (tile, lift, tier) in
            [(floor, 0, Tier::Floor), (wall, lift, Tier::Wall), overlay].into_iter().filter(|part| part.0 > 0)
        {
            pieces.push(Piece::new(map.tile(tile).pic, at - Vec2::Y * lift as f32, map, cell, tier));
        }
    }
    pieces
}

/// Draws what lies flat in the layers of a map from Tiled, and adds what stands to `pieces`.
fn layers(decor: &Decor, map: &Map, lens: &Lens, pen: &mut Pen, pieces: &mut Vec<Piece>) {
    let view = pen.view().grown(1).moved(-lens.origin.as_ivec2());
    for layer in &decor.layers {
        let tinted = layer.tint.zip(pen.out.as_mut());
        let row = tinted.map(|(tint, out)| out.add_palette(&out.palette().tinted(tint))).unwrap_or_default();
        for tile in &layer.tiles {
            let place = lens.iso.anchor(tile.cell) + tile.shift;
            let Some(number) = tile.number.filter(|_| tile.bounds.moved(place).overlaps(view)) else {
                continue;
            };
            let pic = Pic { sheet: decor.sheet, frame: decor.art.animations.stamp(number, pen.tick).into() };
            let at = lens.origin + place.as_vec2();
            let mut piece =
                Piece { row, opacity: layer.opacity, ..Piece::new(pic, at, map, tile.cell, Tier::Wall) };
            piece.order[3] = pieces.len() as i32;
            match tile.role {
                Role::Ground | Role::Underlay => pen.picture(pic, at, row, layer.opacity),
                Role::Prop | Role::Scenery => pieces.push(piece),
                Role::Overlay => pieces.push(Piece { order: [i32::MAX, 0, 0, piece.order[3]], ..piece }),
            }
        }
    }
}

pub fn stand(mut pieces: Vec<Piece>, pen: &mut Pen) {
    pieces.sort_unstable_by_key(|piece| piece.order);
    pieces.iter().for_each(|piece| pen.picture(piece.pic, piece.at, piece.row, piece.opacity));
}

pub fn shadow(at: Vec2, world: &World, pen: &mut Pen) {
    if world.content.style.casts_shadows {
        pen.picture(SHADOW, at, pen.ink(Hue::Black), 70);
    }
}

/// A stance's frame for someone who has been walking for some ticks.
pub fn stride(stance: Strip, facing: Facing, ticks: Option<i32>, world: &World) -> Pic {
    let step = ticks
        .filter(|_| stance.len > 1)
        .map(|ticks| 1 + ticks / world.content.style.frame_ticks % (stance.len - 1));
    stance.facing(facing, step.unwrap_or(0))
}

fn hero(world: &World) -> Option<Pic> {
    let (style, now) = (&world.content.style, &world.state);
    let fidget = ((now.clock - now.last_moved_at - TICKS_TO_FIDGET) / (2 * TICKS_PER_DOS_TICK)) % 60;
    Some(match now.pose {
        Some(..0) => return None,
        Some(frame) => Pic { sheet: world.map.tile(1).pic.sheet, frame },
        None if world.is_sailing() => style.boat.facing(now.facing, now.clock / 12 % style.boat.len.max(1)),
        None if world.is_outdoors() && (1..=style.fidget.len).contains(&fidget) => {
            style.fidget.facing(now.facing, fidget - 1)
        }
        None => stride(style.walk, now.facing, now.hero.is_moving().then_some(now.clock), world),
    })
}

pub fn place(explore: &Explore, world: &World, pen: &mut Pen) {
    let (style, now, map) = (&world.content.style, &world.state, &*world.map);
    let lens = Lens::new(style.iso, world.focus(), pen.look);
    let mut pieces = ground(map, &lens, pen);
    let lifted = |cell| lens.at(cell) - Vec2::Y * map.get(Plane::Lift, cell) as f32;
    if let Some(&goal) = explore.route.first() {
        pen.picture(OUTLINE, lifted(goal), pen.ink(Hue::Gold), 200);
    }

    let near = lens.cells(Rect::spanning(pen.view().min() - TALLEST.with_y(16), pen.view().max() + TALLEST));
    let marked = near
        .take(if world.is_outdoors() { 0 } else { usize::MAX })
        .filter_map(|cell| Some((cell, world.mark_at(cell)?)));
    for (cell, (id, event)) in marked.chain(world.placed_events().map(|entry| (entry.1.cell, entry))) {
        let person = event.person.and_then(|(role, facing)| {
            let turned = Facing::along(now.hero.cell - cell).filter(|_| now.listener == Some(id));
            shadow(lifted(cell), world, pen);
            Some(
                world
                    .content
                    .figures
                    .get(&world.role(role).figure)?
                    .stance
                    .facing(turned.unwrap_or(facing), 0),
            )
        });
        pieces.extend(
            person
                .or(event.picture(now.clock / TICKS_PER_DOS_TICK))
                .map(|pic| Piece::new(pic, lifted(cell), map, cell, Tier::Event)),
        );
    }
    if let Some(boat) = now.boat.filter(|boat| world.is_outdoors() && !boat.boarded) {
        pieces.push(Piece::new(
            style.boat.facing(boat.facing, 0),
            lens.at(boat.cell),
            map,
            boat.cell,
            Tier::Event,
        ));
    }
    let at = lens.gliding(now.hero) + lifted(now.hero.cell) - lens.at(now.hero.cell);
    let (figure, row) = (hero(world), pen.look.hero_palette.filter(|_| now.shade == 0).unwrap_or_default());
    pieces.extend(figure.map(|pic| Piece { row, ..Piece::walker(pic, at, map, now.hero) }));
    shadow(at, world, pen);
    stand(pieces, pen);
    if let Some(pic) = figure.filter(|_| !pen.look.classic && now.pose.is_none()) {
        // He shows through whatever hides him.
        pen.picture(pic, at, row, 90);
    }

    if world.is_outdoors() || world.place().misty {
        clouds(&lens, world, pen);
    }
    lens.particles(pen);
    if let Some(gloom) = style.gloom.filter(|_| world.place().dark && !now.lamp) {
        darken(gloom, pen);
    }
}

pub fn clouds(lens: &Lens, world: &World, pen: &mut Pen) {
    let (clouds, time) =
        (world.content.style.clouds, (world.state.clock % 1_000_000) as f32 + pen.look.blend);
    for number in (0..CLOUDS).filter(|_| clouds.len > 0) {
        let start = ivec2(mix(number + 1) as i32, mix(!number) as i32).rem_euclid(SKY).as_vec2();
        let drifted = start + lens.origin + Vec2::X * time * (0.12 + number as f32 * 0.02);
        let at = drifted.rem_euclid(SKY.as_vec2()) - SKY.as_vec2() / 2.0;
        pen.picture(
            clouds.frame(number as i32 % clouds.len),
            at,
            PaletteRow::default(),
            if pen.look.classic { 200 } else { 130 },
        );
    }
}

/// A cave is dark outside an oval: wholly in the original view, and in a wide one enough to be felt.
fn darken(gloom: Pic, pen: &mut Pen) {
    let Some(frame) = pen.gallery.frame(gloom) else { return };
    let (opacity, view, lit) = (
        if pen.look.classic { u8::MAX } else { 170 },
        pen.view(),
        Rect::spanning(-frame.size / 2, frame.size / 2 - 1),
    );
    pen.picture(gloom, Vec2::ZERO, pen.ink(Hue::Black), opacity);
    let sides = [
        Rect { left: view.left, right: lit.left - 1, ..lit },
        Rect { left: lit.right + 1, right: view.right, ..lit },
    ];
    for part in
        sides.into_iter().chain([Rect { bottom: lit.top - 1, ..view }, Rect { top: lit.bottom + 1, ..view }])
    {
        pen.fill(part, Hue::Black, opacity);
    }
}
