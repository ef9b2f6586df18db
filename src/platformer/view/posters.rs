//! The screens that are made of a game's own pictures. Positions are from the middle of the screen.

use std::fmt::Display;

use glam::{IVec2, Vec2, ivec2, vec2};

use super::sprites::centred;
use crate::base::Rgb;
use crate::draw::{DrawList, PaletteRow};
use crate::platformer::content::rules::{BootyRow, FrontRules, MenuEntry};
use crate::platformer::content::{Key, LevelAssets, SpriteFrame, key};
use crate::platformer::menu::{Menu, MenuLayout};
use crate::platformer::source::Poster;
use crate::platformer::world::{Tally, World};
use crate::ui::{Align, Area, Line, Painter, TEXT_HEIGHT, TextStyle, draw_text_box};

pub const TICKS_PER_BOOTY_ROW: u32 = 24;
const TICKS_PER_LOOPED_FRAME: u32 = 6;
const DIMMING: u8 = 90;
const GOLD: Rgb = Rgb(248, 208, 90);

const MENU_TITLE_Y: i32 = -84;
const PAGE_NUMBER_Y: i32 = 226;
const CURSOR_GAP_PX: i32 = 22;
/// The cursor keeps this far from the middle of a level's name.
const NAME_HALF_WIDTH_PX: i32 = 105;
/// In characters.
const LONGEST_NAME: usize = 30;

const TROPHY_DELAY_TICKS: u32 = 20;
const TICKS_PER_GEM_FRAME: u32 = 3;
/// The frames after these belong to other uses of a gem's set.
const LAST_GEM_FRAME: i32 = 32;
const PIECE_FLIGHT_TICKS: f32 = 50.0;
const PIECE_FLIGHT_PX: f32 = 480.0;

const FIRST_BOOTY_ROW_Y: i32 = -204;
const BOOTY_ROW_PX: usize = 38;
const BOOTY_TOTALS_Y: i32 = 148;
const DIGIT_PX: i32 = 15;

/// The frames of `booty_symbols`.
#[derive(Clone, Copy)]
enum Symbol {
    Of = 1,
    Times = 2,
    Equals = 3,
    GameScore = 4,
    LevelScore = 5,
}

/// Draws one screen over its poster's backdrop.
pub struct PosterScreen<'a> {
    assets: &'a LevelAssets,
    front: &'a FrontRules,
    /// Since the screen came up.
    ticks: u32,
    out: &'a mut DrawList,
}

impl<'a> PosterScreen<'a> {
    /// Draws the backdrop, which is all that some screens have.
    pub fn begin(poster: &'a Poster, front: &'a FrontRules, ticks: u32, out: &'a mut DrawList) -> Self {
        let mut screen = Self { assets: &poster.assets, front, ticks, out };
        if let Some(backdrop) = poster.assets.frame(key!("backdrop"), 1) {
            // Its transparent pixels show the palette's first colour.
            let area = Area { corner: -(backdrop.size / 2).as_vec2(), size: backdrop.size.as_vec2() };
            screen.painter().swatch(area, PaletteRow::default(), 0);
            screen.picture(Some(backdrop), IVec2::ZERO);
        }
        screen
    }

    /// `refusal` says why the custom level that was last chosen could not be played.
    pub fn menu(&mut self, menu: Menu, custom_levels: &[String], refusal: Option<&str>) {
        let Some(page) = self.front.menus.get(&menu.page) else { return };
        let (title_images, title_frame) = page.title;
        self.picture(self.assets.frame(title_images, title_frame), ivec2(0, MENU_TITLE_Y));

        let layout = menu.layout(page, custom_levels.len());
        for (entry, centre) in layout.visible_entries() {
            let is_chosen = entry == menu.cursor;
            if page.lists_levels {
                let name = custom_levels[entry].rsplit_once('.').map_or("", |(stem, _)| stem);
                let color = if is_chosen { Rgb::WHITE } else { GOLD };
                self.text(format_args!("{name:.LONGEST_NAME$}"), centre, color);
            } else {
                let (images, plain_frame) = page.entries[entry].picture;
                let frame = if is_chosen { plain_frame + 1 } else { plain_frame };
                self.picture(self.assets.frame(images, frame), centre);
            }
            if is_chosen {
                self.menu_cursor(page.entries.get(entry), centre);
            }
        }
        if page.lists_levels {
            self.level_list_footer(&layout, refusal);
        }
    }

    fn menu_cursor(&mut self, entry: Option<&MenuEntry>, entry_centre: IVec2) {
        let picture =
            entry.and_then(|&MenuEntry { picture: (images, frame), .. }| self.assets.frame(images, frame));
        let half_width = picture.map_or(NAME_HALF_WIDTH_PX, |picture| picture.size.x / 2);
        self.looped_picture(key!("menu_cursor"), entry_centre - IVec2::X * (half_width + CURSOR_GAP_PX));
    }

    fn level_list_footer(&mut self, layout: &MenuLayout, refusal: Option<&str>) {
        let pages = layout.page_count();
        if let Some(refusal) = refusal {
            draw_text_box(self.out, vec2(0.5, 1.0), [Line::plain(refusal)]);
        } else if pages == 0 {
            self.text("Put levels in the game's Custom folder", IVec2::ZERO, GOLD);
        } else if pages > 1 {
            self.text(format_args!("{} / {pages}", layout.page_number()), ivec2(0, PAGE_NUMBER_Y), GOLD);
        }
    }

    /// A gem plays its frames in its socket, and a piece of the map, which has one frame, flies in from below.
    pub fn trophy(&mut self, level: u32) {
        let Some(ticks) = self.ticks.checked_sub(TROPHY_DELAY_TICKS) else { return };
        let mut by_level = self.front.trophies.iter();
        let Some((_, trophies)) = by_level.find(|(number, _)| number.parse() == Ok(level)) else { return };
        for trophy in trophies {
            let Some(images) = self.assets.images(trophy.images) else { continue };
            let last_step = (images.last() - images.first()).min(LAST_GEM_FRAME) as u32;
            let mut centre = trophy.at;
            if last_step == 0 {
                let way_to_go = (1.0 - ticks as f32 / PIECE_FLIGHT_TICKS).max(0.0).powi(3);
                centre.y += (PIECE_FLIGHT_PX * way_to_go) as i32;
            }
            self.picture(Some(images.cycled((ticks / TICKS_PER_GEM_FRAME).min(last_step))), centre);
        }
    }

    /// The level's treasure, a row at a time, and then the totals.
    pub fn booty(&mut self, world: &World) {
        self.dim();
        let rows_shown = (self.ticks / TICKS_PER_BOOTY_ROW) as usize;
        let rows = self.front.booty.iter().zip(world.shared.booty).take(rows_shown);
        let mut level_score = 0_u32;
        for ((row, tally), y) in rows.zip((FIRST_BOOTY_ROW_Y..).step_by(BOOTY_ROW_PX)) {
            let points = row.points.saturating_mul(tally.now as u32);
            self.booty_row(row, tally, points, y);
            level_score = level_score.saturating_add(points);
        }
        if rows_shown <= self.front.booty.len() {
            return;
        }

        self.symbol(Symbol::LevelScore, ivec2(-240, BOOTY_TOTALS_Y));
        self.number(level_score, ivec2(-34, BOOTY_TOTALS_Y));
        self.symbol(Symbol::GameScore, ivec2(70, BOOTY_TOTALS_Y));
        self.number(world.hero.stats.score, ivec2(276, BOOTY_TOTALS_Y));
        if world.shared.treasure.is_perfect() {
            self.looped_picture(key!("booty_perfect"), ivec2(0, 202));
        }
    }

    /// Such as "3 of 5 x 100 = 300".
    fn booty_row(&mut self, row: &BootyRow, tally: Tally, points: u32, y: i32) {
        self.looped_picture(row.images, ivec2(-270, y));
        self.number(tally.now as u32, ivec2(-176, y));
        self.number(tally.full as u32, ivec2(-54, y));
        self.number(row.points, ivec2(98, y));
        self.number(points, ivec2(276, y));
        self.symbol(Symbol::Of, ivec2(-136, y));
        self.symbol(Symbol::Times, ivec2(-14, y));
        self.symbol(Symbol::Equals, ivec2(134, y));
    }

    /// The last level's trophy, under the game's last words.
    pub fn ending(&mut self, last_words: &str, last_level: u32, world: &World) {
        self.trophy(last_level);
        self.dim();
        for (line, y) in last_words.lines().zip((172..).step_by(20)) {
            self.text(line, ivec2(0, y), GOLD);
        }
        self.text(format_args!("Final score {}", world.hero.stats.score), ivec2(0, 220), Rgb::WHITE);
    }

    fn painter(&mut self) -> Painter<'_> {
        Painter::centred(self.out)
    }

    fn dim(&mut self) {
        let mut painter = self.painter();
        painter.tint(painter.view(), Rgb::BLACK, DIMMING);
    }

    /// A picture that the game lacks is left out.
    fn picture(&mut self, frame: Option<&SpriteFrame>, centre: IVec2) {
        if let Some(frame) = frame {
            self.painter().sprite(centred(frame, centre.as_vec2()));
        }
    }

    fn looped_picture(&mut self, images: Key, centre: IVec2) {
        let step = self.ticks / TICKS_PER_LOOPED_FRAME;
        self.picture(self.assets.images(images).map(|images| images.cycled(step)), centre);
    }

    fn number(&mut self, value: u32, last_digit_centre: IVec2) {
        let mut rest = value;
        let mut centre = last_digit_centre;
        loop {
            self.picture(self.assets.frame(key!("booty_digits"), (rest % 10) as i32), centre);
            rest /= 10;
            centre.x -= DIGIT_PX;
            if rest == 0 {
                break;
            }
        }
    }

    fn symbol(&mut self, symbol: Symbol, centre: IVec2) {
        self.picture(self.assets.frame(key!("booty_symbols"), symbol as i32), centre);
    }

    fn text(&mut self, text: impl Display, centre: IVec2, color: Rgb) {
        let style = TextStyle::new(color).align(Align::Center).bold().shadow(Rgb::BLACK, Vec2::ONE);
        self.painter().text(text, centre.as_vec2() - Vec2::Y * TEXT_HEIGHT / 2.0, style);
    }
}
