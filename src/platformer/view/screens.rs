//! What comes before, between and after the levels. It is drawn from rectangles, so a game needs no art for it.

use std::fmt::Arguments;

use glam::{BVec2, IVec2, Vec2, vec2};

use super::{HUD_LAYER, Manner, centred, scene};
use crate::base::{Palette, Rgb, TICKS_PER_SECOND};
use crate::draw::{DrawList, Fill, PaletteRow};

use crate::platformer::content::{Level, key};
use crate::platformer::world::{LevelPhase, Tally, World};
use crate::text::{self, Translator};
use crate::ui::TEXT_HEIGHT;

/// Three shades of each, dark to light, by the index of the darkest.
const WOOD: u8 = 0;
const PAPER: u8 = 3;
const CLOTH: u8 = 6;
const GOLD: u8 = 9;
#[rustfmt::skip]
const COLORS: [Rgb; 12] = [
    Rgb(31, 18, 32),    Rgb(115, 74, 57),   Rgb(176, 134, 81),
    Rgb(189, 152, 123), Rgb(218, 188, 152), Rgb(237, 217, 181),
    Rgb(82, 15, 49),    Rgb(171, 34, 54),   Rgb(210, 57, 57),
    Rgb(152, 84, 28),   Rgb(248, 208, 70),  Rgb(255, 253, 210),
];

const STAR: [&str; 9] = [
    "....#....",
    "...###...",
    "...###...",
    "#########",
    ".#######.",
    "..#####..",
    "..#####..",
    ".###.###.",
    ".##...##.",
];
const STAR_PIXEL: f32 = 3.0;
const TREASURE_FOR_A_STAR_PERCENT: i64 = 75;
const LINE: f32 = TEXT_HEIGHT + 2.0;
const SHADE: u8 = 110;
const TICKS_PER_BLINK: u32 = 40;

pub fn title(world: &World, level: &Level, manner: Manner, words: &Translator, out: &mut DrawList) {
    logo_over_scene(world, level, manner, out);
    let mut pen = Pen::new(out);
    let at = pen.view * vec2(0.5, 0.84);
    let shade = if (world.shared.clock / TICKS_PER_BLINK).is_multiple_of(2) { GOLD + 2 } else { GOLD + 1 };
    pen.ribbon(format_args!("{}", words.look_up("Jump to begin")), at, shade);
}

pub fn ending(
    text: &str,
    world: &World,
    level: &Level,
    manner: Manner,
    words: &Translator,
    out: &mut DrawList,
) {
    logo_over_scene(world, level, manner, out);
    let mut pen = Pen::new(out);
    let width =
        text.lines().map(|line| text::width(format_args!("{}", words.look_up(line)))).fold(200.0, f32::max);
    let size = vec2(width + 48.0, text.lines().count() as f32 * LINE + 30.0);
    let mut at = vec2(pen.view.x / 2.0, pen.view.y - size.y - 7.0).round();
    pen.scroll(at, size);
    pen.ribbon(format_args!("{} {}", words.look_up("Final score"), world.hero.stats.score), at, GOLD + 2);
    at.y += 7.0;
    for line in text.lines() {
        at.y += LINE;
        pen.write(format_args!("{}", words.look_up(line)), at, 0.5, WOOD);
    }
}

/// In the game's own letters, if it has them.
pub fn game_over(world: &World, level: &Level, words: &Translator, out: &mut DrawList) {
    const PLAIN: i32 = 4;
    const AFTER_CHEATING: i32 = 3;
    match level
        .assets
        .frame(key!("game_over"), if world.hero.stats.has_cheated { AFTER_CHEATING } else { PLAIN })
    {
        Some(words) => {
            out.sprite(centred(words, (out.layout().view() / 2).as_vec2(), IVec2::ZERO, BVec2::FALSE))
        }
        None => tally("Game over", world, words, out),
    }
}

pub fn rewinding(words: &Translator, out: &mut DrawList) {
    let mut pen = Pen::new(out);
    pen.ribbon(format_args!("<< {}", words.look_up("Rewinding")), pen.view * vec2(0.5, 0.1), GOLD + 2);
}

/// A level's name, as it begins.
pub fn heading(text: &str, words: &Translator, out: &mut DrawList) {
    let mut pen = Pen::new(out);
    pen.ribbon(format_args!("{}", words.look_up(text)), pen.view * vec2(0.5, 0.2), GOLD + 2);
}

pub fn tally(heading: &str, world: &World, words: &Translator, out: &mut DrawList) {
    const SIZE: Vec2 = vec2(280.0, 186.0);
    let (treasure, secrets, seconds) =
        (world.shared.treasure, world.shared.secrets, world.shared.clock / TICKS_PER_SECOND);
    let mut pen = Pen::new(out);
    pen.out.fill(Fill::new(Vec2::ZERO, pen.view, WOOD).palette(pen.colors).opacity(SHADE));
    let top = vec2(pen.view.x / 2.0, (pen.view.y - SIZE.y) / 2.0).round();
    pen.scroll(top, SIZE);
    pen.ribbon(format_args!("{}", words.look_up(heading)), top, GOLD + 2);

    let has = |tally: Tally, percent: i64| 100 * i64::from(tally.now) >= percent * i64::from(tally.full);
    let earned = [true, has(treasure, TREASURE_FOR_A_STAR_PERCENT), has(secrets, 100)];
    let stars = if world.phase == LevelPhase::Won { earned.iter().filter(|&&is| is).count() } else { 0 };
    for (number, x) in [-40.0, 0.0, 40.0].into_iter().enumerate() {
        pen.star(top + vec2(x, 42.0), number < stars);
    }

    let mut at = top + vec2(0.0, 56.0);
    let mut entry = |name: &str, value: Arguments| {
        at.y += LINE;
        pen.entry(words.look_up(name), value, at, SIZE.x / 2.0 - 32.0);
    };
    entry("Score", format_args!("{}", world.hero.stats.score));
    entry("Time", format_args!("{}:{:02}", seconds / 60, seconds % 60));
    entry("Treasure", format_args!("{} {} {}", treasure.now, words.look_up("of"), treasure.full));
    if secrets.full > 0 {
        entry("Secrets", format_args!("{} {} {}", secrets.now, words.look_up("of"), secrets.full));
    }
    pen.write(
        format_args!("{}", words.look_up("Jump to go on")),
        top + vec2(0.0, SIZE.y - 30.0),
        0.5,
        CLOTH + 1,
    );
}

fn logo_over_scene(world: &World, level: &Level, manner: Manner, out: &mut DrawList) {
    scene(world, level, manner, out);
    out.set_layer(HUD_LAYER);
    if let Some(logo) = level.assets.images(key!("logo")) {
        let at = (out.layout().view().as_vec2() * vec2(0.5, 0.22)).round();
        out.sprite(centred(logo.cycled(0), at, IVec2::ZERO, BVec2::FALSE));
    }
}

/// Draws in colours of its own, which no game's palette changes.
struct Pen<'a> {
    out: &'a mut DrawList,
    view: Vec2,
    colors: PaletteRow,
}

impl<'a> Pen<'a> {
    fn new(out: &'a mut DrawList) -> Self {
        out.set_layer(HUD_LAYER + 1);
        Self { view: out.layout().view().as_vec2(), colors: out.add_palette(&Palette::new(&COLORS)), out }
    }

    fn block(&mut self, centre: Vec2, size: Vec2, color: u8) {
        self.out.fill(Fill::new((centre - size / 2.0).floor(), size, color).palette(self.colors));
    }

    /// An outlined block, lit from above.
    fn bevel(&mut self, centre: Vec2, size: Vec2, shades: u8) {
        self.block(centre, size + vec2(2.0, 0.0), WOOD);
        self.block(centre, size + vec2(0.0, 2.0), WOOD);
        self.block(centre, size, shades);
        self.block(centre - Vec2::Y, size - vec2(0.0, 2.0), shades + 1);
        self.block(centre - vec2(0.0, size.y / 2.0 - 2.0), vec2(size.x, 2.0), shades + 2);
    }

    /// `align` is the part of the text that is left of `at`.
    fn write(&mut self, text: Arguments, at: Vec2, align: f32, color: u8) {
        let corner = (at - vec2(text::width(text) * align, TEXT_HEIGHT / 2.0)).floor();
        self.out.text(text, corner, COLORS[usize::from(color)]);
    }

    /// Paper between two rollers, hanging from the middle of its top edge.
    fn scroll(&mut self, top: Vec2, size: Vec2) {
        let centre = top + vec2(0.0, size.y / 2.0);
        for (inset, color) in [(-2.0, WOOD), (0.0, PAPER), (6.0, PAPER + 1), (18.0, PAPER + 2)] {
            self.block(centre, size - vec2(inset, 2.0 * inset), color);
        }
        for roller in [top, top + vec2(0.0, size.y)] {
            self.bevel(roller, vec2(size.x + 28.0, 6.0), WOOD);
            self.bevel(roller, vec2(size.x + 8.0, 12.0), PAPER);
            for side in [-1.0, 1.0] {
                self.bevel(roller + Vec2::X * side * (size.x / 2.0 + 14.0), vec2(6.0, 10.0), GOLD);
            }
        }
    }

    fn ribbon(&mut self, text: Arguments, centre: Vec2, color: u8) {
        let (centre, size) = (centre.round(), vec2(text::width(text) + 40.0, 26.0));
        for (grown, shade) in [(2.0, WOOD), (0.0, CLOTH)] {
            for row in -10..=10_i8 {
                let notched = size.x + 24.0 + 2.0 * f32::from(row.abs());
                self.block(centre + Vec2::Y * f32::from(row + 6), vec2(notched, 1.0) + grown, shade);
            }
        }
        self.bevel(centre, size, CLOTH);
        // Twice for bold, over its shadow.
        for (offset, color) in [(Vec2::ONE, CLOTH), (Vec2::Y, CLOTH), (Vec2::X, color), (Vec2::ZERO, color)] {
            self.write(text, centre + offset, 0.5, color);
        }
    }

    /// A name and a value with a row of dots between them.
    fn entry(&mut self, name: &str, value: Arguments, centre: Vec2, reach: f32) {
        let name = format_args!("{name}");
        self.write(name, centre - Vec2::X * reach, 0.0, WOOD + 1);
        self.write(value, centre + Vec2::X * reach, 1.0, WOOD);
        let (from, to) = (text::width(name) - reach + 6.0, reach - text::width(value) - 4.0);
        for x in (from as i32..to as i32).step_by(4) {
            self.block(centre + vec2(x as f32, 6.0), Vec2::ONE, PAPER);
        }
    }

    fn star(&mut self, centre: Vec2, is_earned: bool) {
        let dots = (-4..).zip(STAR).flat_map(|(y, row)| {
            (-4..).zip(row.chars()).filter(|dot| dot.1 == '#').map(move |(x, _)| IVec2::new(x, y))
        });
        for dot in dots.clone() {
            let edge = if is_earned { WOOD } else { PAPER };
            self.block(centre + dot.as_vec2() * STAR_PIXEL, Vec2::splat(STAR_PIXEL + 2.0), edge);
        }
        for dot in dots {
            let lit = GOLD + u8::from(dot.x + dot.y < 4) + u8::from(dot.x + dot.y < -2);
            let color = if is_earned { lit } else { PAPER + 1 };
            self.block(centre + dot.as_vec2() * STAR_PIXEL, Vec2::splat(STAR_PIXEL), color);
        }
    }
}
