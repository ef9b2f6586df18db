//! The palette studio: the 256 colours over the running game, to look at and to change.

use std::ops::RangeInclusive;

use glam::{IVec2, Vec2, vec2};

use super::Player;
use super::browser::Wanted;
use super::menu::Move;
use super::page::{Heading, MARGIN, NARROW, Page, Row};
use super::settings::{on_or_off, stepped};
use crate::base::{Palette, Rgb, TICKS_PER_SECOND};
use crate::formats::map::Cycle;
use crate::runtime::Stage;
use crate::runtime::palettes::{self, Colors, Edit, Fit, Palettes, Style};
use crate::ui::{Area, Painter, theme};

const CELL: Vec2 = vec2(12.0, 7.0);
const GRID: Area = Area::new(MARGIN, 32.0, 16.0 * CELL.x, 16.0 * CELL.y);
/// Of the grid and the line under it.
pub const BOTTOM: f32 = 170.0;
/// Not 0, which is black and seldom drawn.
const FIRST_INDEX: u8 = 20;
const HUE_STEP: i32 = 5;
/// In steps a second.
const CYCLE_SPEEDS: [u32; 6] = [0, 2, 4, 10, 15, 30];

/// Where the cursor is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Focus {
    #[default]
    Rows,
    Index,
    /// On the grid too, at the far end of a ramp that starts here.
    RampFrom(u8),
    Picture,
}

pub struct Studio {
    pub runs: bool,
    focus: Focus,
    index: u8,
    ramp: RangeInclusive<u8>,
    stays_lit: bool,
    /// Where the mouse or the cross is in the picture, and the index there.
    pointed: Option<(Vec2, Option<u8>)>,
    /// As they are on screen now, and those that the game has been seen to cycle.
    colors: Palette,
    cycling: [bool; 256],
}

impl Default for Studio {
    fn default() -> Self {
        let (focus, colors) = Default::default();
        Self {
            runs: true,
            focus,
            index: 0,
            ramp: 0..=0,
            stays_lit: false,
            pointed: None,
            colors,
            cycling: [false; _],
        }
    }
}

fn cell_of(index: u8) -> Area {
    Area { corner: GRID.corner + vec2((index % 16).into(), (index / 16).into()) * CELL, size: CELL }
}

impl Studio {
    pub fn spotlight(&self) -> Option<u8> {
        (self.stays_lit || self.focus == Focus::Index).then_some(self.index)
    }

    pub fn leave_aside(&mut self) {
        (self.focus, self.pointed) = (Focus::Rows, None);
    }

    /// Compares what a game was given with what it drew with. The same colours in another order are a cycle.
    pub fn observe(&mut self, given: &Colors, drawn: &Palette) {
        let sum =
            |palette: &Palette| palette.colors().iter().map(|color| u64::from(color.to_u32())).sum::<u64>();
        let is_cycled = given.hero.is_none() && sum(&given.all) == sum(drawn);
        if is_cycled {
            (0..=u8::MAX)
                .for_each(|index| self.cycling[usize::from(index)] |= given.all[index] != drawn[index]);
        }
        self.colors.clone_from(if is_cycled { drawn } else { given.hero.as_ref().unwrap_or(&given.all) });
    }

    pub fn draw(&self, palettes: &Palettes, painter: &mut Painter) {
        let colors = painter.add_palette(&self.colors);
        painter.outline(GRID.grown(1.0), theme::DIM);
        for index in 0..=u8::MAX {
            let cell = cell_of(index);
            painter.swatch(cell, colors, index);
            if self.cycling[usize::from(index)]
                || palettes.cycles().any(|cycle| cycle.indices().contains(&index))
            {
                painter.fill(
                    Area { corner: cell.corner + vec2(4.0, 2.0), size: vec2(4.0, 3.0) },
                    theme::BACKGROUND,
                );
                painter
                    .fill(Area { corner: cell.corner + vec2(5.0, 3.0), size: vec2(2.0, 1.0) }, theme::TEXT);
            }
        }
        for cell in self.ramp.clone().map(cell_of) {
            painter.fill(Area::new(cell.corner.x, cell.end().y - 1.0, CELL.x, 2.0), theme::BACKGROUND);
            painter.fill(Area::new(cell.corner.x, cell.end().y - 1.0, CELL.x, 1.0), theme::ACCENT);
        }
        painter.outline(cell_of(self.index).grown(2.0), theme::BACKGROUND);
        painter.outline(
            cell_of(self.index).grown(1.0),
            if self.focus == Focus::Rows { theme::TEXT } else { theme::ACCENT },
        );

        let describe = |index: u8, corner: Vec2, painter: &mut Painter| {
            let swatch = Area { corner, size: vec2(24.0, 16.0) };
            painter.swatch(swatch, colors, index);
            painter.outline(swatch, theme::DIM);
            painter.text(
                format_args!("{index:3} #{}", self.colors[index]),
                corner + vec2(30.0, 0.0),
                theme::TEXT,
            );
        };
        describe(self.index, vec2(MARGIN, GRID.end().y + 6.0), painter);
        if let Some((at, index)) = self.pointed {
            for (reach, tone) in [(1.0, theme::BACKGROUND), (0.0, theme::TEXT)] {
                for arm in [vec2(-7.0, 0.0), vec2(3.0, 0.0), vec2(0.0, -7.0), vec2(0.0, 3.0)] {
                    let size = if arm.y == 0.0 { vec2(5.0, 1.0) } else { vec2(1.0, 5.0) };
                    painter.fill(Area { corner: at.floor() + arm, size }.grown(reach), tone);
                }
            }
            if let Some(index) = index {
                let size = vec2(118.0, 16.0);
                let corner = (at.floor() + 14.0).min(painter.size() - size - 6.0);
                painter.card(Area { corner, size }.grown(4.0));
                describe(index, corner, painter);
            }
        }
    }
}

impl Player {
    pub(super) fn is_in_studio(&self) -> bool {
        self.menu.page.heading == Heading::Studio
    }

    pub(super) fn open_studio(&mut self) {
        if self.studio.ramp == Studio::default().ramp {
            self.pick(FIRST_INDEX);
        }
        self.open(Self::studio_page);
    }

    fn still_colors(&self) -> Palette {
        self.session.palettes.styled(&self.session.game.palette())
    }

    fn pick(&mut self, index: u8) {
        self.studio.index = index;
        self.studio.ramp = match self.studio.focus {
            Focus::RampFrom(start) => start.min(index)..=start.max(index),
            _ => palettes::ramp_around(&self.session.game.palette(), index),
        };
    }

    fn point_at(&mut self, at: Vec2, stage: &Stage) {
        let layout = stage.list.layout();
        let at = at.min(layout.for_menus().view().as_vec2() - 1.0).max(vec2(NARROW, 0.0));
        let in_game = at * layout.for_menus().zoom() as f32 / layout.zoom() as f32
            - Vec2::X * stage.world_shift_px() as f32;
        self.studio.pointed = Some((at, self.session.index_at(in_game, stage)));
    }

    fn focus_on(&mut self, focus: Focus) {
        (self.studio.focus, self.menu.is_aside) = (focus, focus != Focus::Rows);
    }

    /// Returns whether the move was the studio's, and not for its rows.
    pub(super) fn steer_studio(&mut self, chosen: Move, stage: &Stage) -> bool {
        let index_under = |at: Vec2| ((at - GRID.corner) / CELL).as_ivec2().dot(IVec2::new(1, 16)) as u8;
        match (chosen, self.studio.focus) {
            (Move::Point(at), _) if at.x > NARROW => self.point_at(at, stage),
            (Move::Click(at), _) if at.x > NARROW => {
                self.point_at(at, stage);
                self.pick_pointed();
            }
            (Move::Point(at), Focus::Index | Focus::RampFrom(_)) if GRID.contains(at) => {
                self.pick(index_under(at))
            }
            (Move::Click(at), focus) if GRID.contains(at) => {
                let index = index_under(at);
                // A second click on a colour puts the lights back on.
                self.studio.stays_lit =
                    focus == Focus::Rows && !(self.studio.stays_lit && index == self.studio.index);
                self.pick(index);
                self.focus_on(Focus::Rows);
            }
            (Move::Point(_) | Move::Click(_), _) | (_, Focus::Rows) => {
                self.studio.pointed = None;
                return false;
            }
            (Move::Step(way, pace), Focus::Picture) => {
                let from = self.studio.pointed.map_or(Vec2::ZERO, |pointed| pointed.0);
                self.point_at(from + (way * (2 * pace - 1)).as_vec2(), stage);
            }
            (Move::Step(way, _), _) => {
                self.pick(self.studio.index.wrapping_add_signed((way.x + 16 * way.y) as i8))
            }
            (Move::Confirm, Focus::Picture) => self.pick_pointed(),
            (Move::Confirm | Move::Back | Move::Scroll(_), _) => {
                self.studio.pointed = None;
                self.focus_on(Focus::Rows);
            }
        }
        self.refresh();
        true
    }

    fn pick_pointed(&mut self) {
        self.focus_on(Focus::Rows);
        if let Some((_, Some(index))) = self.studio.pointed.take() {
            self.pick(index);
        }
    }

    fn studio_page(&self) -> Page {
        let rows = self.color_rows().into_iter().chain(self.ramp_rows()).chain(self.palette_rows());
        Page { heading: Heading::Studio, ..Page::new("Palette studio", NARROW, rows) }
    }

    fn color_rows(&self) -> Vec<Row> {
        let (index, color) = (self.studio.index, self.still_colors()[self.studio.index]);
        let channel = |(channel, label): (usize, &'static str)| {
            let value = <[u8; 3]>::from((color.0, color.1, color.2));
            Row::new(label).value(value[channel]).meter(f32::from(value[channel]) / 255.0).turns(
                move |player, by| {
                    let mut value = value;
                    value[channel] = value[channel].saturating_add_signed(by as i8);
                    player.studio.stays_lit = false;
                    player.session.palettes.change(&format!("{label} {index}"), |style| {
                        style
                            .edits
                            .retain(|edit| !matches!(edit, Edit::Color(edited, _) if *edited == index));
                        style.edits.push(Edit::Color(index, Rgb(value[0], value[1], value[2])));
                    });
                },
            )
        };
        let mut rows = vec![
            Row::new("Palette")
                .value(self.session.palettes.source().title())
                .turns(|player, by| player.session.palettes.step(by.signum())),
            Row::new("Pick a colour")
                .help("It lights up wherever it is used. Dots mark colours that cycle.")
                .does(|player| player.focus_on(Focus::Index)),
            Row::new("Pick from the picture").tries(|player, reach| {
                player.focus_on(Focus::Picture);
                player.point_at(reach.stage.list.layout().for_menus().view().as_vec2() / 2.0, reach.stage);
                Ok(())
            }),
            Row::new("Light it up")
                .value(on_or_off(self.studio.stays_lit))
                .turns(|player, _| player.studio.stays_lit ^= true),
        ];
        rows.extend(["Red", "Green", "Blue"].into_iter().enumerate().map(channel));
        rows
    }

    fn ramp_rows(&self) -> [Row; 3] {
        let (ramp, style) = (&self.studio.ramp, self.session.palettes.style());
        let turn_of = |edit: &Edit| {
            if let Edit::Hue(turned, degrees) = edit { (turned == ramp).then_some(*degrees) } else { None }
        };
        let degrees: i32 = style.edits.iter().filter_map(turn_of).sum();
        let speed = style
            .cycles
            .iter()
            .find(|cycle| cycle.indices() == *ramp)
            .map_or(0, |cycle| TICKS_PER_SECOND / cycle.ticks);
        [
            Row::new("Ramp")
                .apart()
                .value(format_args!("{}-{}", ramp.start(), ramp.end()))
                .help("The underlined colours. Choose this to draw one from the colour that is picked.")
                .does(|player| {
                    player.focus_on(Focus::RampFrom(player.studio.index));
                    player.pick(player.studio.index);
                }),
            Row::new("Hue").value(format_args!("{degrees:+}°")).turns(|player, by| {
                let ramp = player.studio.ramp.clone();
                player.studio.stays_lit = false;
                player.session.palettes.change(&format!("hue {ramp:?}"), |style| {
                    // One turn in place of many keeps the colours that each would have clipped.
                    let last =
                        style.edits.pop_if(|edit| matches!(edit, Edit::Hue(turned, _) if *turned == ramp));
                    let before = if let Some(Edit::Hue(_, degrees)) = last { degrees } else { 0 };
                    style.edits.push(Edit::Hue(ramp, (before + HUE_STEP * by.signum()) % 360));
                });
            }),
            Row::new("Cycle")
                .value(if speed == 0 { "Off".into() } else { format!("{speed} a second") })
                .turns(move |player, by| {
                    let (ramp, speed) = (player.studio.ramp.clone(), stepped(&CYCLE_SPEEDS, &speed, by));
                    player.session.palettes.change(&format!("cycle {ramp:?}"), |style| {
                        let (first, last) = ramp.into_inner();
                        let cycle = Cycle { first, last, ticks: TICKS_PER_SECOND / speed.max(1) };
                        style.cycles.retain(|other| !other.overlaps(&cycle));
                        style.cycles.extend((speed > 0).then_some(cycle));
                    });
                }),
        ]
    }

    fn palette_rows(&self) -> Vec<Row> {
        let (palettes, style) = (&self.session.palettes, self.session.palettes.style());
        let changing = |label: &'static str, value: &str, change: fn(&mut Style, i32)| {
            Row::new(label)
                .value(value)
                .turns(move |player, by| player.session.palettes.change(label, |style| change(style, by)))
        };
        let exporting = |label: &str, export: fn(&_, &_) -> Result<std::path::PathBuf, _>| {
            Row::new(label).tries(move |player, _| {
                player.session.notice =
                    Some(format!("Saved: {}", export(&player.session, &player.home)?.display()));
                player.session.palettes.note_export();
                Ok(())
            })
        };
        let mut rows = vec![
            Row::new("Undo").apart().value(palettes.undo_count()).does(|player| player.session.palettes.undo()),
            changing("Apply to", if style.hero_only { "The hero" } else { "Everything" }, |style, _| style.hero_only ^= true),
            changing("Match", ["Auto", "By index", "Nearest"][style.fit as usize], |style, by| {
                style.fit = stepped(&[Fit::BySize, Fit::ByIndex, Fit::Nearest], &style.fit, by);
            })
            .help("A file of 256 colours is taken index for index, and a smaller one by nearest colour, unless you say otherwise."),
        ];
        if palettes.source().may_be_eight_bit() {
            rows.push(changing("Depth", if style.eight_bit { "8-bit" } else { "6-bit" }, |style, _| {
                style.eight_bit ^= true
            }));
        }
        rows.extend([
            Row::new("Game")
                .value(if self.studio.runs { "Running" } else { "Paused" })
                .turns(|player, _| player.studio.runs ^= true),
            Row::new("Open a palette").apart().does(|player| {
                player.browse(Wanted::file("Open a palette", &[], |player, path, _| {
                    player.session.palettes.choose(&path)?;
                    player.go_back();
                    Ok(())
                }));
            }),
            exporting("Export a palette", palettes::export_file),
            exporting("Export a mod", palettes::export_mod)
                .help("It appears among the game's mods in the launcher."),
        ]);
        rows
    }
}
