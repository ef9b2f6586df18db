//! The screens that are made of a game's own pictures. Places are from the middle of the screen.

use glam::{BVec2, IVec2, Vec2, ivec2, vec2};

use super::centred;
use crate::base::Rgb;
use crate::draw::{DrawList, Fill};
use crate::platformer::campaign::menu::Menu;
use crate::platformer::content::rules::FrontRules;
use crate::platformer::content::{Key, SpriteFrame, key};
use crate::platformer::{Poster, World};
use crate::text;
use crate::ui::{Line, TEXT_HEIGHT, draw_text_box};

pub const TICKS_PER_BOOTY_ROW: u32 = 24;
const TICKS_PER_FRAME: u32 = 3;
const TROPHY_DELAY_TICKS: u32 = 20;
/// The frames after these belong to other uses of a gem's set.
const LAST_GEM_FRAME: i32 = 32;
const PIECE_FLIGHT_TICKS: f32 = 50.0;
const MENU_TITLE_Y: i32 = -84;
const CURSOR_GAP_PX: i32 = 22;
const LONGEST_NAME: usize = 30;
const DIGIT_PX: i32 = 15;
const SHADE: u8 = 90;
const GOLD: Rgb = Rgb(248, 208, 90);

/// The frames of `booty_symbols`.
const OF: i32 = 1;
const TIMES: i32 = 2;
const EQUALS: i32 = 3;
const GAME: i32 = 4;
const LEVEL: i32 = 5;

pub struct Easel<'a> {
    poster: &'a Poster,
    /// Since the screen came up.
    ticks: u32,
    out: &'a mut DrawList,
}

impl<'a> Easel<'a> {
    /// Puts up the backdrop.
    pub fn new(poster: &'a Poster, ticks: u32, out: &'a mut DrawList) -> Self {
        let mut easel = Self { poster, ticks, out };
        if let Some(backdrop) = poster.assets.frame(key!("backdrop"), 1) {
            let corner = easel.in_view(-(backdrop.size >> 1_i32));
            easel.out.fill(Fill::new(corner, backdrop.size.as_vec2(), 0));
            easel.put(Some(backdrop), IVec2::ZERO);
        }
        easel
    }

    fn in_view(&self, place: IVec2) -> Vec2 {
        (self.out.layout().view().as_ivec2() / 2 + place).as_vec2()
    }

    fn frame(&self, (images, number): (Key, i32)) -> Option<&'a SpriteFrame> {
        self.poster.assets.frame(images, number)
    }

    fn cycled(&self, images: Key) -> Option<&'a SpriteFrame> {
        Some(self.poster.assets.images(images)?.cycled(self.ticks / (2 * TICKS_PER_FRAME)))
    }

    fn put(&mut self, frame: Option<&SpriteFrame>, place: IVec2) {
        if let Some(frame) = frame {
            self.out.sprite(centred(frame, self.in_view(place), IVec2::ZERO, BVec2::FALSE));
        }
    }

    /// `place` is the middle of its last digit.
    fn number(&mut self, mut value: u32, mut place: IVec2) {
        loop {
            self.put(self.frame((key!("booty_digits"), (value % 10) as i32)), place);
            (value, place) = (value / 10, place - IVec2::X * DIGIT_PX);
            if value == 0 {
                break;
            }
        }
    }

    fn symbol(&mut self, symbol: i32, place: IVec2) {
        self.put(self.frame((key!("booty_symbols"), symbol)), place);
    }

    fn write(&mut self, text: std::fmt::Arguments, middle: IVec2, color: Rgb) {
        let corner = (self.in_view(middle) - vec2(text::width(text), TEXT_HEIGHT) / 2.0).floor();
        for (offset, color) in
            [(vec2(2.0, 1.0), Rgb::BLACK), (Vec2::ONE, Rgb::BLACK), (Vec2::X, color), (Vec2::ZERO, color)]
        {
            self.out.text(text, corner + offset, color);
        }
    }

    pub fn menu(&mut self, menu: Menu, front: &FrontRules, custom_levels: &[String], refusal: Option<&str>) {
        let Some(page) = front.menus.get(&menu.page) else { return };
        self.put(self.frame(page.title), ivec2(0, MENU_TITLE_Y));
        let arrangement = menu.arrange(page, custom_levels.len());
        for (entry, place) in arrangement.places() {
            let is_lit = entry == menu.cursor;
            if page.lists_levels {
                let name = custom_levels[entry].rsplit_once('.').map_or("", |split| split.0);
                self.write(
                    format_args!("{name:.LONGEST_NAME$}"),
                    place,
                    if is_lit { Rgb::WHITE } else { GOLD },
                );
            } else {
                let (images, number) = page.entries[entry].picture;
                self.put(self.frame((images, number + i32::from(is_lit))), place);
            }
            if is_lit {
                let picture = page.entries.get(entry).and_then(|entry| self.frame(entry.picture));
                let reach = picture.map_or(105, |frame| frame.size.x / 2) + CURSOR_GAP_PX;
                self.put(self.cycled(key!("menu_cursor")), place - IVec2::X * reach);
            }
        }
        match (arrangement.screenfuls(), refusal) {
            _ if !page.lists_levels => {}
            (_, Some(refusal)) => draw_text_box(self.out, vec2(0.5, 1.0), [Line::plain(refusal)]),
            ((_, 0), _) => {
                self.write(format_args!("Put levels in the game's Custom folder"), IVec2::ZERO, GOLD)
            }
            ((_, 1), _) => {}
            ((this, all), _) => self.write(format_args!("{this} / {all}"), ivec2(0, 226), GOLD),
        }
    }

    /// A gem plays its frames in its socket, and a piece of the map flies in to its place.
    pub fn trophy(&mut self, level: u32, front: &FrontRules) {
        let Some(ticks) = self.ticks.checked_sub(TROPHY_DELAY_TICKS) else { return };
        let own = front.trophies.iter().find(|entry| entry.0.parse() == Ok(level));
        for trophy in own.into_iter().flat_map(|entry| entry.1) {
            let Some(images) = self.poster.assets.images(trophy.images) else { continue };
            let last = (images.last() - images.first()).min(LAST_GEM_FRAME) as u32;
            let left =
                if last == 0 { (1.0 - ticks as f32 / PIECE_FLIGHT_TICKS).max(0.0).powi(3) } else { 0.0 };
            self.put(
                Some(images.cycled((ticks / TICKS_PER_FRAME).min(last))),
                trophy.at + ivec2(0, (480.0 * left) as i32),
            );
        }
    }

    pub fn booty(&mut self, world: &World, front: &FrontRules) {
        self.shade();
        let (shown, mut total) = ((self.ticks / TICKS_PER_BOOTY_ROW) as usize, 0_u32);
        let rows = front.booty.iter().zip(world.shared.booty).take(shown);
        for (y, (row, tally)) in (-204..).step_by(38).zip(rows) {
            let points = row.points.saturating_mul(tally.now as u32);
            total = total.saturating_add(points);
            self.put(self.cycled(row.images), ivec2(-270, y));
            for (value, x) in
                [(tally.now as u32, -176), (tally.full as u32, -54), (row.points, 98), (points, 276)]
            {
                self.number(value, ivec2(x, y));
            }
            for (symbol, x) in [(OF, -136), (TIMES, -14), (EQUALS, 134)] {
                self.symbol(symbol, ivec2(x, y));
            }
        }
        if shown <= front.booty.len() {
            return;
        }
        for (symbol, value, x) in [(LEVEL, total, -240), (GAME, world.hero.stats.score, 70)] {
            self.symbol(symbol, ivec2(x, 148));
            self.number(value, ivec2(x + 206, 148));
        }
        if world.shared.treasure.is_perfect() {
            self.put(self.cycled(key!("booty_perfect")), ivec2(0, 202));
        }
    }

    fn shade(&mut self) {
        self.out.fill_rgb(Vec2::ZERO, self.out.layout().view().as_vec2(), Rgb::BLACK, SHADE);
    }

    /// The last level's trophy, under the game's last words.
    pub fn ending(&mut self, text: &str, last_level: u32, world: &World, front: &FrontRules) {
        self.trophy(last_level, front);
        self.shade();
        for (y, line) in (172..).step_by(20).zip(text.lines()) {
            self.write(format_args!("{line}"), ivec2(0, y), GOLD);
        }
        self.write(format_args!("Final score {}", world.hero.stats.score), ivec2(0, 220), Rgb::WHITE);
    }
}
