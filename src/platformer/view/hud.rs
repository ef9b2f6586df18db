//! What is shown over the level: gauges, a boss's health, and the words of signs.

use glam::{BVec2, IVec2, Vec2, ivec2, vec2};

use super::lens::Lens;
use super::{centred, screens};
use crate::base::{Rgb, TICKS_PER_SECOND};
use crate::draw::DrawList;

use crate::platformer::content::rules::{Gauge, GaugeValue};
use crate::platformer::content::{Key, Level, LevelAssets, key};
use crate::platformer::units::Millis;
use crate::platformer::world::{Tally, World};
use crate::ui::{Line, draw_text_box};

const TITLE_TICKS: u32 = 150;
const BOSS_BAR: Vec2 = vec2(224.0, 6.0);

fn place_of(gauge: &Gauge, out: &DrawList) -> IVec2 {
    gauge.at + ivec2(if gauge.at.x < 0 { out.layout().view().x as i32 } else { 0 }, 0)
}

/// Where treasure flies to.
pub fn score_icon(level: &Level, out: &DrawList) -> Vec2 {
    level
        .rules
        .hud
        .iter()
        .find(|gauge| gauge.shows == GaugeValue::Score)
        .map_or(Vec2::ZERO, |gauge| place_of(gauge, out).as_vec2())
}

pub fn draw(
    world: &World,
    level: &Level,
    words: &crate::text::Translator,
    prompts: &crate::input::Prompts,
    lens: &Lens,
    out: &mut DrawList,
) {
    level.rules.hud.iter().for_each(|gauge| draw_gauge(gauge, world, &level.assets, out));
    if let Some(boss) = world.shared.boss.filter(|boss| boss.now > 0) {
        draw_boss_bar(boss, &level.assets, out);
    }
    if world.shared.clock < TITLE_TICKS && !level.title.is_empty() {
        screens::heading(&level.title, words, out);
    }
    if let Some((caption, sign)) =
        world.population.awake.iter().find_map(|actor| Some((actor.logic.caption()?, &actor.object)))
    {
        let height = (lens.project(sign).y - 110.0) / out.layout().view().y as f32;
        let lines = words.look_up(caption).lines().map(|line| Line::plain(prompts.fill(line.trim_end())));
        draw_text_box(out, vec2(0.5, height.clamp(0.15, 0.9)), lines);
    }
}

fn draw_gauge(gauge: &Gauge, world: &World, assets: &LevelAssets, out: &mut DrawList) {
    let stats = &world.hero.stats;
    let value = match gauge.shows {
        GaugeValue::Score => Some(stats.score),
        GaugeValue::Power => world.hero.power_ticks().map(|ticks| ticks.div_ceil(TICKS_PER_SECOND)),
        GaugeValue::Health => Some(stats.health.max(0) as u32),
        GaugeValue::Ammo(weapon) => (weapon == stats.weapon).then(|| stats.ammo(weapon).max(0) as u32),
        GaugeValue::SpareLives => Some((stats.lives - 1).max(0) as u32),
    };
    let Some(value) = value else { return };
    let at = place_of(gauge, out);
    let mut put = |images: Key, number: i32, at: IVec2| {
        if let Some(frame) = assets.frame(images, number) {
            out.sprite(centred(frame, at.as_vec2(), IVec2::ZERO, BVec2::FALSE));
        }
    };
    if let Some((number, shift)) = looped_frame(gauge.icon, gauge.animation, world.shared.clock, assets) {
        put(gauge.icon, number, at + shift);
    }
    let (width, zero) = (gauge.width.min(9), assets.images(gauge.digits).map_or(0, |digits| digits.first()));
    for place in 0..width {
        let digit = value.min(10_u32.pow(width) - 1) / 10_u32.pow(place) % 10;
        put(
            gauge.digits,
            zero.saturating_add(digit as i32),
            at + gauge.last_digit - IVec2::X * gauge.spacing * place as i32,
        );
    }
}

/// In the game's own frame, if it has one.
fn draw_boss_bar(health: Tally, assets: &LevelAssets, out: &mut DrawList) {
    let view = out.layout().view().as_vec2();
    let centre = vec2(view.x / 2.0, view.y - 19.0).round();
    let [gold, red] = [Rgb(229, 170, 38), Rgb(210, 57, 57)];
    let corner = centre - BOSS_BAR / 2.0;
    if let Some(images) = assets.images(key!("boss_bar")) {
        out.sprite(centred(images.cycled(0), centre, IVec2::ZERO, BVec2::FALSE));
    } else {
        out.fill_rgb(corner - 2.0, BOSS_BAR + 4.0, gold, u8::MAX);
        out.fill_rgb(corner - 1.0, BOSS_BAR + 2.0, Rgb::BLACK, u8::MAX);
    }
    out.fill_rgb(corner, BOSS_BAR * vec2(health.now as f32 / health.full as f32, 1.0), red, u8::MAX);
}

/// The frame and draw offset of a repeating animation, from the clock alone: the HUD has no state.
fn looped_frame(images: Key, animation: Key, clock: u32, assets: &LevelAssets) -> Option<(i32, IVec2)> {
    let images = assets.images(images)?;
    let records = assets.animation(animation).unwrap_or_default();
    let durations = records.iter().map(|record| Millis(record.millis.into()).ticks().max(1));
    let period = durations.clone().fold(0, u32::saturating_add).max(1);
    let mut left = clock % period;
    let current = records
        .iter()
        .zip(durations)
        .find(|&(_, ticks)| left.checked_sub(ticks).map(|rest| left = rest).is_none());
    let Some((record, _)) = current else { return Some((images.first(), IVec2::ZERO)) };
    let number = match record.step {
        1 => images.cycled(clock / period).number,
        3 => record.param.into(),
        _ => images.first(),
    };
    Some((number, if record.motion == 1 { record.delta.map(i32::from).into() } else { IVec2::ZERO }))
}
