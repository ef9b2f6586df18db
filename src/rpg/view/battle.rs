//! Draws a battle's field, its fighters, and what they do to each other.

use super::colors::{BLUE, GOLD, GREEN, GREY, RED};
use super::landscape::{self, Tier, Upright};
use super::lights;
use super::painter::{ScenePainter, ViewContext};
use super::transform::MapTransform;
use crate::base::Rgb;
use crate::draw::ParticleGroup;
use crate::rpg::asset_cache::{DIAMOND, OUTLINE};
use crate::rpg::battle::{ActionResult, Fight, Fighter, Side};
use crate::rpg::content::{Effect, Facing, Pic, Stat};
use crate::rpg::scenery::Scenery;
use crate::rpg::scenes::combat::{ActionTiming, Aim, Combat};
use crate::rpg::world::{CellMotion, World};

/// How long a fighter flashes and shakes after a wound.
const FLASH_TICKS: i32 = 8;
const TICKS_PER_SHAKE: i32 = 2;
const SHAKE_PX: f32 = 2.0;

/// The result of an action that is on screen.
pub struct ShownResult<'a> {
    pub result: &'a ActionResult,
    pub timing: ActionTiming,
}

impl<'a> ShownResult<'a> {
    pub fn of(combat: &'a Combat, world: &World) -> Option<Self> {
        let result = combat.results().first()?;
        Some(Self { result, timing: ActionTiming::of(result, &combat.fight.actor().role, &world.content) })
    }

    fn wounds(&self, fighter: usize) -> bool {
        let mut own_changes = self.result.marks.iter().filter(|mark| mark.fighter == fighter);
        own_changes.any(|mark| matches!(mark.change, Some((Stat::Hp, ..0))))
    }
}

pub fn transform_of(combat: &Combat, cx: &ViewContext) -> MapTransform {
    MapTransform::new(cx.world.content.style.iso.for_battle(), combat.camera, cx.options)
}

/// Only the one whose turn it is can be between two cells.
pub fn motion_of(combat: &Combat, fighter: usize) -> CellMotion {
    let is_walking = fighter == combat.fight.turn() && combat.walker.is_moving();
    if is_walking { combat.walker } else { CellMotion::at(combat.fight.fighters[fighter].cell) }
}

pub fn side_color(fighter: &Fighter) -> Rgb {
    if fighter.side == Side::Party { GREEN } else { RED }
}

pub fn draw(combat: &Combat, painter: &mut ScenePainter) {
    let fight = &combat.fight;
    let transform = &transform_of(combat, &painter.cx);
    let shown = ShownResult::of(combat, painter.cx.world);

    let mut uprights = landscape::draw_ground(&fight.field, transform, painter);
    if let Some(aim) = combat.aim() {
        draw_aim(aim, fight, transform, painter);
    }
    let mut fighters = Vec::new();
    for (number, _) in fight.living() {
        draw_underfoot(combat, number, transform, painter);
        fighters.extend(place_fighter(combat, number, shown.as_ref(), transform, painter));
    }
    uprights.extend(&fighters);
    if let Some(shown) = &shown
        && let Some(pic) = flourish_frame(shown, combat.ticks, painter.cx.world)
    {
        for &cell in &shown.result.cells {
            uprights.push(Upright::new(pic, transform.cell(cell), &fight.field, cell, Tier::Effect));
        }
    }
    let scenery = Scenery::of_battle(fight, painter.cx.world);
    lights::add_ornaments(scenery, transform, painter, &mut uprights);
    painter.particles(Effect::UNDERFOOT, transform);
    landscape::draw_uprights(uprights, painter);
    lights::draw_line_effects(scenery, transform, painter);

    // Between actions, fighters show faintly through whatever hides them.
    if shown.is_none() && !painter.cx.options.classic {
        fighters.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
        for fighter in fighters {
            fighter.opacity(fighter.opacity / 3).draw(painter);
        }
    }
    painter.particles(ParticleGroup::default(), transform);
    let bearer = fight.living().find(|(_, fighter)| fighter.side == Side::Party);
    let bearer = bearer.map(|(number, _)| transform.moving(motion_of(combat, number)));
    lights::light(scenery, bearer, transform, painter);
}

/// The cells that can be chosen, and over them those that would be hit.
fn draw_aim(aim: &Aim, fight: &Fight, transform: &MapTransform, painter: &mut ScenePainter) {
    let allowed_color = match aim.area() {
        None => BLUE,
        Some(area) if area.friendly => GREEN,
        Some(_) => RED,
    };
    for &cell in &aim.allowed {
        painter.shape(DIAMOND, transform.cell(cell), allowed_color, 90);
    }
    let cursor_color = if aim.allowed.contains(&aim.cursor) { GOLD } else { GREY };
    for cell in aim.covered(fight) {
        painter.shape(DIAMOND, transform.cell(cell), cursor_color, 170);
    }
}

/// A fighter's shadow, and a ring that tells whose turn it is or which side it is on.
fn draw_underfoot(combat: &Combat, number: usize, transform: &MapTransform, painter: &mut ScenePainter) {
    let at = transform.moving(motion_of(combat, number));
    landscape::draw_shadow(at, painter);
    if painter.cx.world.state.shade != 0 {
        return;
    }
    if number == combat.fight.turn() {
        painter.shape(OUTLINE, at, GOLD, u8::MAX);
    } else if !painter.cx.options.classic {
        painter.shape(OUTLINE, at, side_color(&combat.fight.fighters[number]), 130);
    }
}

/// One who is wounded flashes and shakes, and fades out if it was the end of him.
fn place_fighter(
    combat: &Combat,
    number: usize,
    shown: Option<&ShownResult>,
    transform: &MapTransform,
    painter: &ScenePainter,
) -> Option<Upright> {
    let motion = motion_of(combat, number);
    let pic = pose(combat, number, &painter.cx)?;
    let mut fighter = Upright::figure(pic, transform.moving(motion), &combat.fight.field, motion);
    let Some(shown) = shown.filter(|shown| shown.wounds(number)) else { return Some(fighter) };

    let ticks_since_wound = combat.ticks - shown.timing.impact - 1;
    if (0..FLASH_TICKS).contains(&ticks_since_wound) {
        fighter.row = painter.flash;
        if !painter.cx.is_calm {
            fighter.at.x += if ticks_since_wound / TICKS_PER_SHAKE % 2 == 0 { SHAKE_PX } else { -SHAKE_PX };
        }
    }
    if combat.shown_hp[number] <= 0 {
        let faded = 255 * ticks_since_wound / ActionTiming::NUMBER_TICKS;
        fighter.opacity = (255 - faded).clamp(0, 255) as u8;
    }
    Some(fighter)
}

/// A frame of a swing if the fighter is making one that has pictures, and otherwise of his stance.
fn pose(combat: &Combat, number: usize, cx: &ViewContext) -> Option<Pic> {
    let Fighter { role, facing, .. } = &combat.fight.fighters[number];
    let figure = cx.world.content.figures.get(&role.figure)?;

    if number == combat.fight.turn()
        && let Some(wanted) = combat.results().first().and_then(|result| result.swing)
    {
        // The sheet has each kind of swing in turn, and each of those for every facing in turn.
        let kind = role.swing_for(wanted);
        let len = role.swings[kind].frames;
        let earlier_frames: i32 = role.swings[..kind].iter().map(|swing| swing.frames).sum();
        let first = Facing::ALL.len() as i32 * earlier_frames + *facing as i32 * len;
        let step = (combat.ticks / cx.world.content.style.frame_ticks).min(len - 1);
        let pic = Pic { sheet: figure.swings.unwrap_or_default(), frame: first + step };
        if cx.assets.frame(pic).is_some() {
            return Some(pic);
        }
    }
    Some(landscape::walk_frame(figure.stance, *facing, motion_of(combat, number), combat.ticks, cx.world))
}

/// The frame of the animation on the cells that are hit, while it plays.
fn flourish_frame(shown: &ShownResult, ticks: i32, world: &World) -> Option<Pic> {
    let frames = world.content.flourishes.get(&shown.result.flourish?)?.frames;
    let number = (ticks - shown.timing.flourish).div_euclid(world.content.style.frame_ticks);
    if (0..frames.len).contains(&number) { Some(frames.frame(number)) } else { None }
}
