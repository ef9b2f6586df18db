//! Lights a map, and draws its ornaments and its line effects. The classic look has none of these.

use glam::{IVec2, Vec2};

use super::landscape::{Tier, Upright};
use super::painter::{GROUND_LAYER, LitFlash, MAIN_LAYER, ScenePainter, UNDERFOOT_LAYER, ViewContext};
use super::transform::MapTransform;
use crate::base::{Rect, mix};
use crate::draw::{DrawList, Layout, Light, Walls};
use crate::game::effects::{LineEffect, Moment};
use crate::rpg::content::{Effect, Fixture, Pic, Plane};
use crate::rpg::scenery::{MAX_LIGHTS, MAX_LINE_EFFECTS, MAX_LINE_PIXELS, Scenery};

/// Walls are diamonds, and the renderer's are boxes, so a cell is cut into this many each way.
const BOXES_ACROSS_CELL: i32 = 6;
/// A prop blocks light if it is at least this many halves of a cell's height.
const LEAST_WALL_HEIGHT: i32 = 3;
/// Light gets this many halves of a cell's height into a wall, which softens its shadow.
const WALL_DEPTH: i32 = 2;

// Each line effect has two rasters, which may be as high as the output.
const _: () = assert!(2 * MAX_LINE_EFFECTS * Layout::MAX_SIDE as usize <= DrawList::MAX_SCANLINES);

/// `bearer` is where whoever has the torch stands, as pictures are placed.
pub fn light(scenery: Scenery, bearer: Option<Vec2>, transform: &MapTransform, painter: &mut ScenePainter) {
    let cx = painter.cx;
    if cx.options.classic {
        return;
    }
    let lighting = scenery.lighting();
    let moment = moment_of(&cx);
    let bearer = bearer.map(|at| at - transform.origin - Vec2::Y * transform.iso.half.y as f32);
    let view = view_on_map(transform, painter);
    let sources =
        fixtures_near(scenery, transform, painter).filter_map(|Placed { position, fixture, .. }| {
            let source = fixture.light?;
            let is_seen = view.grown(source.radius.get()).contains(position + source.offset.as_ivec2());
            is_seen.then_some((position, source))
        });
    painter.on_map(transform, |out| {
        out.set_ambient(lighting.ambient.0);
        for &[first, last] in &cx.world.content.ambience.glowing {
            out.set_glowing(first..=last);
        }

        let mut lights = LightReach { out, reach: None };
        for (position, source) in sources.take(MAX_LIGHTS) {
            let seed = mix((position.x << 16 ^ position.y) as u32);
            let light =
                source.at(position.as_vec2(), moment, seed).intensity(lighting.fixture_intensity.share());
            lights.add(light, position + source.offset.as_ivec2(), source.radius.get());
        }
        if let Some((torch, at)) = lighting.torch.zip(bearer) {
            lights.add(torch.at(at, moment, 0), at.as_ivec2() + torch.offset.as_ivec2(), torch.radius.get());
        }
        for &LitFlash { flash, position, began } in cx.flashes {
            if let Some(light) = flash.at(position.as_vec2(), began, moment) {
                lights.add(light, position + flash.offset.as_ivec2(), flash.radius.get());
            }
        }
        if let Some(reach) = lights.reach.filter(|_| lighting.shadows) {
            set_walls(scenery, reach, bearer, &cx, out);
        }
    });
}

/// Adds lights, and notes where walls may matter.
struct LightReach<'a> {
    out: &'a mut DrawList,
    reach: Option<Rect>,
}

impl LightReach<'_> {
    fn add(&mut self, light: Light, centre: IVec2, radius: i32) {
        self.out.light(light);
        let own = Rect::around(centre, IVec2::splat(radius));
        self.reach = Some(self.reach.unwrap_or(own).including(own.min()).including(own.max()));
    }
}

/// Adds the pictures that fixtures show.
pub fn add_ornaments(
    scenery: Scenery,
    transform: &MapTransform,
    painter: &ScenePainter,
    uprights: &mut Vec<Upright>,
) {
    if painter.cx.options.classic {
        return;
    }
    for Placed { cell, position, fixture } in fixtures_near(scenery, transform, painter) {
        if let Some(sheet) = fixture.ornament {
            let at = transform.origin + position.as_vec2();
            uprights.push(Upright::new(Pic { sheet, frame: 0 }, at, scenery.map, cell, Tier::Event));
        }
    }
}

/// Draws what has been drawn so far again, through each line effect that is in view.
pub fn draw_line_effects(scenery: Scenery, transform: &MapTransform, painter: &mut ScenePainter) {
    if painter.cx.options.classic {
        return;
    }
    let view = view_on_map(transform, painter);
    let boxes =
        fixtures_near(scenery, transform, painter).filter_map(|Placed { position, fixture, .. }| {
            let (lines, area) = fixture.lines?;
            area.moved(position).overlaps(view).then_some((lines, area.moved(position)))
        });
    let mut pixels = 0;
    for (lines, area) in boxes.take(MAX_LINE_EFFECTS) {
        pixels += area.size().element_product() as usize;
        if pixels > MAX_LINE_PIXELS {
            break;
        }
        draw_line_effect(lines, area, transform, painter);
    }
}

/// A redraw leaves particles out, so those underfoot are drawn again between the ground and what stands on it.
fn draw_line_effect(lines: LineEffect, area: Rect, transform: &MapTransform, painter: &mut ScenePainter) {
    let moment = moment_of(&painter.cx);
    let heights = area.top as f32..(area.bottom + 1) as f32;
    let row = painter.on_map(transform, |out| {
        let row = lines.add_palette(out);
        let waves =
            out.add_raster(heights.clone(), |y| lines.scanline(y, heights.clone(), moment).palette(row));
        out.set_clip(area.min().as_vec2(), area.size().as_vec2());
        out.set_raster(Some(waves));
        out.redraw(GROUND_LAYER..=UNDERFOOT_LAYER);
        row
    });
    painter.particles(Effect::UNDERFOOT, transform);
    painter.on_map(transform, |out| {
        out.redraw(MAIN_LAYER..=MAIN_LAYER);
        out.set_raster(None);
        out.clear_clip();
        lines.draw_reflection(area, GROUND_LAYER..=MAIN_LAYER, row, moment, out);
    });
}

fn view_on_map(transform: &MapTransform, painter: &ScenePainter) -> Rect {
    painter.view().moved(-transform.origin.as_ivec2())
}

fn moment_of(cx: &ViewContext) -> Moment {
    Moment::new(cx.world.state.clock as u32, cx.options.blend, cx.is_calm)
}

struct Placed<'a> {
    cell: IVec2,
    /// On the map, in pixels.
    position: IVec2,
    fixture: &'a Fixture,
}

/// Those that may reach into the view.
fn fixtures_near<'a>(
    scenery: Scenery<'a>,
    transform: &MapTransform,
    painter: &ScenePainter,
) -> impl Iterator<Item = Placed<'a>> + use<'a> {
    let iso = transform.iso;
    let cells = transform.cells_in(painter.view().grown(Light::MAX_RADIUS as i32));
    scenery.fixtures(cells).map(move |(cell, fixture)| Placed {
        cell,
        position: iso.centre(cell) + fixture.offset.as_ivec2(),
        fixture,
    })
}

/// A wall blocks light where it stands on the ground. But the face of one that is behind the torch is drawn
/// over that ground, and must be lit, so there it blocks only above its face.
fn set_walls(scenery: Scenery, reach: Rect, bearer: Option<Vec2>, cx: &ViewContext, out: &mut DrawList) {
    let iso = cx.world.content.style.iso;
    let box_size = (2 * iso.half / BOXES_ACROSS_CELL).max(IVec2::splat(Walls::MIN_CELL_SIDE as i32));
    let face = IVec2::Y * scenery.lighting().wall_height.get();
    let torch_row = bearer.map_or(i32::MIN, |at| at.y as i32);

    // Boxes are asked for along a row, so most are in the same cell as the last.
    let wall_finder = || {
        let mut last = (IVec2::MIN, false);
        move |pixel: IVec2| {
            let cell = iso.cell_at(pixel);
            if cell != last.0 {
                last = (cell, blocks_light(cell, scenery, cx));
            }
            last.1
        }
    };
    let mut is_on_wall = wall_finder();
    let mut is_foot_on_wall = wall_finder();
    let walls = Walls::new(box_size.as_uvec2()).depth((WALL_DEPTH * iso.half.y) as u32);
    out.set_walls(walls, |place| {
        let middle = place * box_size + box_size / 2;
        reach.contains(middle)
            && is_on_wall(middle)
            && (middle.y > torch_row || is_foot_on_wall(middle + face))
    });
}

/// A prop that shines does not, or it would put out its own light.
fn blocks_light(cell: IVec2, scenery: Scenery, cx: &ViewContext) -> bool {
    let map = scenery.map;
    if map.get(Plane::Cover, cell) > 1 {
        return true;
    }
    let tile = map.get(Plane::Wall, cell);
    if tile == 0 || cx.world.content.ambience.of_prop(map, cell).iter().any(|fixture| fixture.light.is_some())
    {
        return false;
    }
    // A prop of a map from Tiled has no picture of its own to measure.
    let height = cx.assets.frame(map.tile(tile).pic).map_or(i32::MAX, |frame| frame.anchor.y);
    height >= LEAST_WALL_HEIGHT * cx.world.content.style.iso.half.y
}
