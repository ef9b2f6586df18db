//! What is shown over the level: gauges, a boss's health, the level's name, and the words of signs.

use glam::{IVec2, Vec2, vec2};

use super::context::ViewContext;
use super::parchment::Parchment;
use super::sprites::centred;
use super::transform::ViewTransform;
use crate::base::{Rgb, TICKS_PER_SECOND};
use crate::draw::{DrawList, Layout};
use crate::formats::ani::{Motion, Record, Step};
use crate::platformer::content::rules::{Gauge, GaugeValue};
use crate::platformer::content::{ImageSet, Level, LevelAssets, key};
use crate::platformer::hero::Hero;
use crate::platformer::units::Millis;
use crate::platformer::world::Tally;
use crate::ui::{Area, Line, Painter, draw_text_box};

const TITLE_TICKS: u32 = 150;
/// From a sign up to its words.
const SIGN_RISE_PX: f32 = 110.0;
/// Any more would overflow a `u32`.
const MAX_DIGITS: u32 = 9;

const BOSS_BAR_SIZE: Vec2 = vec2(224.0, 6.0);
/// From the bottom of the view up to the bar's middle.
const BOSS_BAR_RISE_PX: f32 = 19.0;
const BOSS_BAR_FRAME: Rgb = Rgb(229, 170, 38);
const BOSS_BAR_HEALTH: Rgb = Rgb(210, 57, 57);

pub fn draw(cx: &ViewContext, transform: &ViewTransform, out: &mut DrawList) {
    let level = cx.level;
    out.set_flat(true);
    for gauge in &level.rules.hud {
        draw_gauge(gauge, cx, out);
    }
    out.set_flat(false);
    if let Some(health) = cx.world.shared.boss
        && health.now > 0
    {
        draw_boss_bar(health, &level.assets, out);
    }
    if cx.clock() < TITLE_TICKS && !level.title.is_empty() {
        Parchment::new(out).banner(cx.translator.look_up(&level.title), 0.2);
    }
    draw_sign(cx, transform, out);
}

/// Where treasure flies to.
pub fn score_icon(level: &Level, layout: Layout) -> Vec2 {
    match level.rules.hud.iter().find(|gauge| gauge.shows == GaugeValue::Score) {
        Some(gauge) => position_of(gauge, layout).as_vec2(),
        None => Vec2::ZERO,
    }
}

fn position_of(gauge: &Gauge, layout: Layout) -> IVec2 {
    if gauge.at.x < 0 { gauge.at + IVec2::X * layout.view().x as i32 } else { gauge.at }
}

/// `None` while the gauge is hidden.
fn value_of(gauge: &Gauge, hero: &Hero) -> Option<u32> {
    let stats = &hero.stats;
    match gauge.shows {
        GaugeValue::Score => Some(stats.score),
        GaugeValue::Power => Some(hero.power_ticks()?.div_ceil(TICKS_PER_SECOND)),
        GaugeValue::Health => Some(stats.health.max(0) as u32),
        GaugeValue::Ammo(weapon) if weapon == stats.weapon => Some(stats.ammo(weapon).max(0) as u32),
        GaugeValue::Ammo(_) => None,
        GaugeValue::SpareLives => Some((stats.lives - 1).max(0) as u32),
    }
}

fn draw_gauge(gauge: &Gauge, cx: &ViewContext, out: &mut DrawList) {
    let Some(value) = value_of(gauge, &cx.world.hero) else { return };
    let assets = &cx.level.assets;
    let position = position_of(gauge, out.layout());

    if let Some(icon) = assets.images(gauge.icon) {
        let pose = looped_pose(icon, assets.animation(gauge.animation).unwrap_or_default(), cx.clock());
        if let Some(frame) = icon.get(pose.frame) {
            out.sprite(centred(frame, (position + pose.offset).as_vec2()));
        }
    }

    let Some(digits) = assets.images(gauge.digits) else { return };
    let width = gauge.width.min(MAX_DIGITS);
    let mut rest = value.min(10_u32.pow(width) - 1);
    for place in 0..width as i32 {
        if let Some(frame) = digits.get(digits.first().saturating_add((rest % 10) as i32)) {
            let centre = position + gauge.last_digit - IVec2::X * gauge.spacing * place;
            out.sprite(centred(frame, centre.as_vec2()));
        }
        rest /= 10;
    }
}

/// How an animated icon looks just now.
struct IconPose {
    frame: i32,
    offset: IVec2,
}

/// Plays a repeating animation from the clock alone, since the HUD has no state.
fn looped_pose(images: &ImageSet, records: &[Record], clock: u32) -> IconPose {
    let ticks_of = |record: &Record| Millis(record.millis.into()).ticks().max(1);
    let period = records.iter().map(ticks_of).fold(0, u32::saturating_add).max(1);
    let mut ticks_left = clock % period;
    for record in records {
        if ticks_left >= ticks_of(record) {
            ticks_left -= ticks_of(record);
            continue;
        }
        let frame = match record.step {
            Step::NEXT => images.cycled(clock / period).number,
            Step::TO_PARAM => record.param.into(),
            _ => images.first(),
        };
        let offset =
            if record.motion == Motion::SHIFT { record.delta.map(i32::from).into() } else { IVec2::ZERO };
        return IconPose { frame, offset };
    }
    IconPose { frame: images.first(), offset: IVec2::ZERO }
}

/// In the game's own frame, if it has one.
fn draw_boss_bar(health: Tally, assets: &LevelAssets, out: &mut DrawList) {
    let mut painter = Painter::new(out);
    let centre = vec2(painter.size().x / 2.0, painter.size().y - BOSS_BAR_RISE_PX).round();
    let bar = Area { corner: centre - BOSS_BAR_SIZE / 2.0, size: BOSS_BAR_SIZE };
    if let Some(images) = assets.images(key!("boss_bar")) {
        painter.sprite(centred(images.cycled(0), centre));
    } else {
        painter.fill(bar.grown(2.0), BOSS_BAR_FRAME);
        painter.fill(bar.grown(1.0), Rgb::BLACK);
    }
    let fraction = health.now as f32 / health.full as f32;
    painter.fill(Area { size: bar.size * vec2(fraction, 1.0), ..bar }, BOSS_BAR_HEALTH);
}

/// The words of the sign that the hero is at, if there is one.
fn draw_sign(cx: &ViewContext, transform: &ViewTransform, out: &mut DrawList) {
    for actor in &cx.world.population.awake {
        let Some(caption) = actor.logic.caption() else { continue };
        let y = transform.object_to_view(&actor.object).y - SIGN_RISE_PX;
        let height = (y / out.layout().view().y as f32).clamp(0.15, 0.9);
        let lines = cx.translator.look_up(caption).lines();
        draw_text_box(
            out,
            vec2(0.5, height),
            lines.map(|line| Line::plain(cx.prompts.fill(line.trim_end()))),
        );
        return;
    }
}
