//! What is shown over a battle: health bars, numbers, fighters' cards, and the order of turns.

use glam::{IVec2, ivec2};

use super::battle::{ShownResult, motion_of, side_color, transform_of};
use super::colors::{BLUE, CREAM, DARK, GOLD, GREEN, GREY, VIOLET};
use super::details::{self, CARD_SIZE};
use super::painter::{ScenePainter, ViewContext};
use crate::base::{Rect, Rgb};
use crate::rpg::battle::{Fight, StatChange};
use crate::rpg::content::{Stat, Text, words};
use crate::rpg::scenes::combat::{ActionTiming, Combat, CombatPhase};
use crate::ui::Align;

/// From the view's edges to a card or a plaque.
const MARGIN_PX: i32 = 4;
/// A view that is this wide to either side has room for two cards and the order of turns.
const ROOMY_HALF_WIDTH: i32 = 240;
const TURNS_SHOWN: usize = 8;
/// A number rises this far, slowing down, in this time.
const NUMBER_RISE_PX: i32 = 22;
const NUMBER_RISE_TICKS: i32 = 20;

pub fn draw(combat: &Combat, painter: &mut ScenePainter) {
    let world = painter.cx.world;
    if world.state.shade > 0 || combat.fight.fighters.is_empty() {
        return;
    }
    if !painter.cx.options.classic {
        draw_health_bars(combat, painter);
    }
    if matches!(combat.phase, CombatPhase::Over(_)) {
        return;
    }

    let top = ivec2(0, MARGIN_PX - painter.half.y);
    let battle_name = &combat.fight.setup.name;
    if let Some(shown) = ShownResult::of(combat, world) {
        if !shown.result.title.is_empty() {
            painter.plaque(&shown.result.title, top, GOLD);
        }
        draw_numbers(&shown, combat, painter);
    } else if matches!(combat.phase, CombatPhase::Intro) && !battle_name.is_empty() {
        painter.plaque(battle_name, top, GOLD);
    } else if combat.auto {
        painter.plaque(&words("自動：按取消接手", "Auto: cancel to take over"), top, GREY);
    }

    draw_cards(combat, painter);
    if painter.half.x >= ROOMY_HALF_WIDTH {
        draw_order_of_turns(&combat.fight, painter);
    }
}

/// A point just over a fighter's head.
fn overhead(combat: &Combat, fighter: usize, cx: &ViewContext) -> IVec2 {
    let figure = cx.world.content.figures.get(&combat.fight.fighters[fighter].role.figure);
    let standing = figure.and_then(|figure| cx.assets.frame(figure.stance.frame(0)));
    let height = standing.map_or(0, |frame| frame.anchor.y);
    let feet = transform_of(combat, cx).moving(motion_of(combat, fighter)).round().as_ivec2();
    feet - IVec2::Y * (height + 7)
}

fn draw_health_bars(combat: &Combat, painter: &mut ScenePainter) {
    for (number, fighter) in combat.fight.living() {
        let hp = combat.shown_hp[number];
        if hp > 0 {
            let color = if fighter.role[Stat::Poison] > 0 { VIOLET } else { side_color(fighter) };
            let area = Rect::new(-12, 0, 12, 3).moved(overhead(combat, number, &painter.cx));
            painter.bar(area, hp, fighter.role[Stat::MaxHp], color);
        }
    }
}

/// Each change rises from its fighter, for a while after the impact.
fn draw_numbers(shown: &ShownResult, combat: &Combat, painter: &mut ScenePainter) {
    let age = combat.ticks - shown.timing.impact;
    if !(1..=ActionTiming::NUMBER_TICKS).contains(&age) {
        return;
    }
    let ticks_to_top = (NUMBER_RISE_TICKS - age).max(0);
    let rise = NUMBER_RISE_PX - ticks_to_top * ticks_to_top / 18;
    for mark in &shown.result.marks {
        let text = match mark.change {
            Some((_, change)) => Text::from(format!("{change:+}")),
            None => words("閃開", "Miss"),
        };
        let top = overhead(combat, mark.fighter, &painter.cx) - IVec2::Y * rise;
        let half_width = painter.width(&text) / 2 + 2;
        painter.tint(Rect::new(-half_width, 0, half_width, 16).moved(top), DARK, 200);
        painter.text(&text, top, Align::Center, number_color(mark));
    }
}

fn number_color(mark: &StatChange) -> Rgb {
    match mark.change {
        None => CREAM,
        Some((Stat::Hp, ..0)) => GOLD,
        Some((Stat::Hp, _)) => GREEN,
        Some((Stat::Poison, _)) => VIOLET,
        Some(_) => BLUE,
    }
}

/// The actor's card is on the right. That of whoever is aimed at is on the left, or else takes its place.
fn draw_cards(combat: &Combat, painter: &mut ScenePainter) {
    let fight = &combat.fight;
    let actor = fight.turn();
    let target = combat.aim().and_then(|aim| fight.at(aim.cursor)).filter(|&target| target != actor);
    let right = painter.half - CARD_SIZE - MARGIN_PX;
    let left = right.with_x(MARGIN_PX - painter.half.x);
    let is_roomy = painter.half.x >= ROOMY_HALF_WIDTH;

    let mut draw_card = |number: usize, corner| {
        details::draw_card(&fight.fighters[number].role, combat.shown_hp[number], corner, painter);
    };
    match target {
        Some(target) if is_roomy => {
            draw_card(actor, right);
            draw_card(target, left);
        }
        Some(target) => draw_card(target, right),
        None => draw_card(actor, right),
    }
}

/// In the top right corner.
fn draw_order_of_turns(fight: &Fight, painter: &mut ScenePainter) {
    const ROW_PX: i32 = 17;

    let heading = words("第 {} 回合", "Round {}").with(fight.round as i32);
    let mut lines = vec![(&heading, GOLD)];
    for &number in fight.queue.iter().take(TURNS_SHOWN) {
        let fighter = &fight.fighters[number];
        lines.push((&fighter.role.name, side_color(fighter)));
    }

    let width = lines.iter().map(|(text, _)| painter.width(text)).max().unwrap_or(0);
    let top_right = ivec2(painter.half.x - 10, 8 - painter.half.y);
    painter.panel(Rect::new(-width - 7, -5, 6, ROW_PX * lines.len() as i32 + 3).moved(top_right));
    for (row, (text, color)) in (0..).zip(lines) {
        painter.text(text, top_right + IVec2::Y * ROW_PX * row, Align::Right, color);
    }
}
