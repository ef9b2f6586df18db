//! What comes before, between and after the levels, in a game that has no pictures of its own for it.

use std::fmt::Display;

use glam::{Vec2, vec2};

use super::context::ViewContext;
use super::parchment::{CLOTH, GOLD, Parchment, WOOD};
use super::sprites::centred;
use super::{draw_order, level};
use crate::base::TICKS_PER_SECOND;
use crate::draw::DrawList;
use crate::platformer::content::key;
use crate::platformer::world::{LevelPhase, Tally, World};
use crate::text;
use crate::ui::{Align, LINE_HEIGHT, TextStyle};

const TREASURE_FOR_A_STAR_PERCENT: i64 = 75;
const TICKS_PER_BLINK: u32 = 40;
const TALLY_SIZE: Vec2 = vec2(280.0, 186.0);

pub fn title(cx: &ViewContext, out: &mut DrawList) {
    draw_logo_over_level(cx, out);
    let mut parchment = Parchment::new(out);
    let color = if (cx.clock() / TICKS_PER_BLINK).is_multiple_of(2) { GOLD.light } else { GOLD.middle };
    parchment.ribbon(cx.translator.look_up("Jump to begin"), parchment.view_size() * vec2(0.5, 0.84), color);
}

/// The game's last words, on a scroll at the bottom of the view.
pub fn ending(last_words: &str, cx: &ViewContext, out: &mut DrawList) {
    const LEAST_TEXT_WIDTH: f32 = 200.0;
    const PADDING: Vec2 = vec2(48.0, 30.0);
    const MARGIN: f32 = 7.0;

    draw_logo_over_level(cx, out);
    let mut parchment = Parchment::new(out);
    let lines = last_words.lines().map(|line| cx.translator.look_up(line));
    let text_width = lines.clone().map(text::width).fold(LEAST_TEXT_WIDTH, f32::max);
    let size = vec2(text_width, lines.clone().count() as f32 * LINE_HEIGHT) + PADDING;
    let view = parchment.view_size();
    let top = vec2(view.x / 2.0, view.y - size.y - MARGIN).round();

    parchment.scroll(top, size);
    let score = cx.world.hero.stats.score;
    parchment.ribbon(format_args!("{} {score}", cx.translator.look_up("Final score")), top, GOLD.light);
    let mut at = top + Vec2::Y * MARGIN;
    for line in lines {
        at.y += LINE_HEIGHT;
        parchment.text(line, at, TextStyle::new(WOOD.dark).align(Align::Center));
    }
}

/// In the game's own letters, if it has them.
pub fn game_over(cx: &ViewContext, out: &mut DrawList) {
    const PLAIN_FRAME: i32 = 4;
    const FRAME_AFTER_CHEATING: i32 = 3;

    let number = if cx.world.hero.stats.has_cheated { FRAME_AFTER_CHEATING } else { PLAIN_FRAME };
    match cx.level.assets.frame(key!("game_over"), number) {
        Some(frame) => out.sprite(centred(frame, (out.layout().view() / 2).as_vec2())),
        None => draw_tally("Game over", cx, out),
    }
}

pub fn level_complete(cx: &ViewContext, out: &mut DrawList) {
    draw_tally("Level complete", cx, out);
}

pub fn rewinding(cx: &ViewContext, out: &mut DrawList) {
    Parchment::new(out).banner(format_args!("<< {}", cx.translator.look_up("Rewinding")), 0.1);
}

/// Stars, score, time, treasure and secrets.
fn draw_tally(heading: &str, cx: &ViewContext, out: &mut DrawList) {
    let translator = cx.translator;
    let mut parchment = Parchment::new(out);
    let view = parchment.view_size();
    let top = vec2(view.x / 2.0, (view.y - TALLY_SIZE.y) / 2.0).round();
    parchment.dim();
    parchment.scroll(top, TALLY_SIZE);
    parchment.ribbon(translator.look_up(heading), top, GOLD.light);

    let stars = stars_earned(cx.world);
    for (number, x) in [-40.0, 0.0, 40.0].into_iter().enumerate() {
        let centre = top + vec2(x, 42.0);
        if number < stars {
            parchment.earned_star(centre);
        } else {
            parchment.missing_star(centre);
        }
    }

    let mut at = top + vec2(0.0, 56.0);
    let mut add_entry = |name: &str, value: &dyn Display| {
        at.y += LINE_HEIGHT;
        parchment.entry(translator.look_up(name), value, at, TALLY_SIZE.x / 2.0 - 32.0);
    };
    let seconds = cx.clock() / TICKS_PER_SECOND;
    let treasure = cx.world.shared.treasure;
    let secrets = cx.world.shared.secrets;
    let of = translator.look_up("of");
    add_entry("Score", &cx.world.hero.stats.score);
    add_entry("Time", &format_args!("{}:{:02}", seconds / 60, seconds % 60));
    add_entry("Treasure", &format_args!("{} {of} {}", treasure.now, treasure.full));
    if secrets.full > 0 {
        add_entry("Secrets", &format_args!("{} {of} {}", secrets.now, secrets.full));
    }

    let style = TextStyle::new(CLOTH.middle).align(Align::Center);
    parchment.text(translator.look_up("Jump to go on"), top + vec2(0.0, TALLY_SIZE.y - 30.0), style);
}

/// One for finishing, one for most of the treasure, and one for all the secrets.
fn stars_earned(world: &World) -> usize {
    if world.phase != LevelPhase::Won {
        return 0;
    }
    let reaches = |tally: Tally, percent: i64| 100 * i64::from(tally.now) >= percent * i64::from(tally.full);
    let mut stars = 1;
    if reaches(world.shared.treasure, TREASURE_FOR_A_STAR_PERCENT) {
        stars += 1;
    }
    if reaches(world.shared.secrets, 100) {
        stars += 1;
    }
    stars
}

fn draw_logo_over_level(cx: &ViewContext, out: &mut DrawList) {
    level::draw_scenery_and_objects(cx, out);
    out.set_layer(draw_order::HUD);
    if let Some(logo) = cx.level.assets.images(key!("logo")) {
        let centre = (out.layout().view().as_vec2() * vec2(0.5, 0.22)).round();
        out.sprite(centred(logo.cycled(0), centre));
    }
}
