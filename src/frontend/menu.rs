//! The stack of open pages, and how presses and the mouse move through them.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use glam::{IVec2, Vec2};

use super::Player;
use super::controls::Capture;
use super::page::{Hint, Page, Reach, Row, Sheet, WIDE};
use crate::input::{Action, Actions, Input};
use crate::runtime::window::{Desk, Press};
use crate::runtime::{Error, Stage, thumbnail};
use crate::text::translate;
use crate::ui::Painter;

const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_INTERVAL: Duration = Duration::from_millis(60);
/// A stall while a direction is down is not a long hold.
const LONGEST_FRAME: Duration = Duration::from_millis(50);

/// Makes its page afresh whenever something may have changed.
type Screen = Rc<dyn Fn(&Player) -> Page>;

#[derive(Clone, Copy)]
pub enum Move {
    /// The number grows while the direction is held.
    Step(IVec2, i32),
    Confirm,
    Back,
    Scroll(i32),
    Point(Vec2),
    Click(Vec2),
}

struct Opened {
    screen: Screen,
    cursor: usize,
    /// That of the cursor's row, which may move as the launcher finds more games.
    label: Option<String>,
}

#[derive(Default)]
pub struct Menu {
    stack: Vec<Opened>,
    /// That of the top screen.
    pub page: Page,
    sheet: Sheet,
    /// To choose, to go back, and to change a value.
    hints: [Hint; 3],
    /// The direction that was last pressed, and how long it has been held.
    held: (Actions, Duration),
    pub capture: Option<Capture>,
    /// The studio has the cursor.
    pub is_aside: bool,
    /// Where the browser was.
    pub last_folder: Option<PathBuf>,
}

impl Menu {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    fn cursor(&self) -> usize {
        self.stack.last().map_or(0, |top| top.cursor)
    }

    pub fn row(&self) -> Option<&Row> {
        self.page.rows.get(self.cursor())
    }

    #[cfg(test)]
    pub fn has_picture(&self) -> bool {
        self.sheet.picture.get().is_some()
    }

    fn move_to(&mut self, row: usize) {
        if let Some(top) = self.stack.last_mut() {
            (top.cursor, top.label) = (row, self.page.rows.get(row).map(|row| row.label.clone()));
        }
        let path = self.row().and_then(|row| row.thumbnail.as_deref());
        self.sheet.picture.set(path.and_then(thumbnail::open));
    }

    pub fn upload_picture(&mut self, atlas: &mut crate::draw::Atlas) {
        self.sheet.picture.upload(atlas);
    }

    /// Moves to the nearest row with this label, if there is one.
    pub fn seek(&mut self, label: &str) {
        let (cursor, rows) = (self.cursor(), &self.page.rows);
        let found =
            (0..rows.len()).filter(|&at| rows[at].label == label).min_by_key(|at| at.abs_diff(cursor));
        self.move_to(found.unwrap_or(cursor.min(rows.len().saturating_sub(1))));
    }

    pub fn draw(&mut self, painter: &mut Painter) {
        let [choose, back, change] = &self.hints;
        let hints: &[_] = match self.row().filter(|_| !self.is_aside) {
            _ if self.capture.is_some() => &[],
            Some(Row { deed: None, turn: Some(_), .. }) => &[change, back],
            _ if self.page.heading == super::page::Heading::Logo => &[choose],
            _ => &[choose, back],
        };
        let cursor = self.cursor();
        self.sheet.draw(&self.page, cursor, !self.is_aside, hints, painter);
    }

    /// What a direction that is held does in this frame.
    fn repeat(&mut self, held: Actions, elapsed: Duration) -> Option<Move> {
        let count = |time: Duration| {
            time.checked_sub(REPEAT_DELAY).map(|over| over.div_duration_f32(REPEAT_INTERVAL) as i32)
        };
        let before = count(self.held.1);
        self.held = (self.held.0.intersection(held), self.held.1 + elapsed.min(LONGEST_FRAME));
        let now = count(self.held.1).filter(|&now| Some(now) != before && self.held.0 != Actions::empty())?;
        Some(Move::Step(direction_of(self.held.0), (1 + now / 3).min(8)))
    }
}

fn direction_of(actions: Actions) -> IVec2 {
    let input = Input::default().then(actions);
    IVec2::new(input.axis(Action::Left, Action::Right), input.axis(Action::Up, Action::Down))
}

impl Player {
    pub(super) fn open(&mut self, screen: impl Fn(&Self) -> Page + 'static) {
        self.menu.stack.push(Opened { screen: Rc::new(screen), cursor: 0, label: None });
        self.turn_page();
    }

    /// In place of the top one.
    pub(super) fn swap_screen(&mut self, screen: impl Fn(&Self) -> Page + 'static) {
        self.menu.stack.pop();
        self.open(screen);
    }

    /// The launcher has nothing behind it to go back to.
    pub(super) fn go_back(&mut self) {
        if self.is_playing || self.menu.stack.len() > 1 {
            self.menu.stack.pop();
            self.turn_page();
        }
    }

    pub(super) fn close_menus(&mut self) {
        self.menu.stack.clear();
        self.turn_page();
    }

    fn turn_page(&mut self) {
        (self.menu.page, self.menu.capture, self.menu.is_aside) = Default::default();
        (self.menu.sheet.first_row, self.menu.held) = Default::default();
        self.studio.leave_aside();
        self.refresh();
    }

    pub(super) fn refresh(&mut self) {
        let Some(Opened { screen, label, .. }) = self.menu.stack.last() else { return };
        let (label, language) = (label.clone(), self.settings.general.language());
        self.menu.page = screen(self).translated(language);
        self.menu.seek(&label.unwrap_or_default());
        let back = if self.is_pad_in_use { Action::Cancel } else { Action::Menu };
        let hints =
            [(self.prompt(Action::Confirm), "Choose"), (self.prompt(back), "Back"), ("←→".into(), "Change")];
        self.menu.hints = hints.map(|(control, deed)| [control, translate(deed, language)]);
    }

    pub(super) fn apologise(&mut self, error: &Error) {
        log::warn!("{error}");
        let message = error.to_string();
        self.open(move |_| {
            Page::new("That did not work", WIDE, [Row::new("OK").does(Self::go_back)]).note(&message)
        });
    }

    pub(super) fn actions_of(&self, press: Press) -> Actions {
        match press {
            Press::Key(key) => self.settings.keys.actions_in_menus(key),
            Press::Button(button) => self.buttons().actions_in_menus(button),
            Press::Stick(actions) => actions,
            Press::RightClick => Action::Cancel.into(),
            Press::Wheel(_) => Actions::empty(),
        }
    }

    pub(super) fn steer(&mut self, elapsed: Duration, desk: &mut Desk, stage: &mut Stage) {
        self.menu.sheet.seconds = (self.menu.sheet.seconds + elapsed.as_secs_f32()) % 3600.0;
        self.wait_for_capture(elapsed.min(LONGEST_FRAME));
        let reach = &mut Reach { desk, stage };
        while let Some(press) = self.menu.is_open().then(|| reach.desk.controls.next_press()).flatten() {
            if self.menu.capture.is_some() {
                self.capture(press);
            } else if let Some(chosen) = self.move_of(press) {
                self.make(chosen, reach);
            }
        }
        let controls = &mut reach.desk.controls;
        let mouse = controls.take_mouse(reach.stage.list.layout().for_menus());
        let mouse =
            mouse.map(
                |mouse| if mouse.clicked { Move::Click(mouse.position) } else { Move::Point(mouse.position) },
            );
        let chosen = mouse.or(self.menu.repeat(controls.held(), elapsed));
        if let Some(chosen) = chosen.filter(|_| self.menu.is_open() && self.menu.capture.is_none()) {
            self.make(chosen, reach);
        }
    }

    fn move_of(&mut self, press: Press) -> Option<Move> {
        let actions = self.actions_of(press);
        let (steering, any) = (actions.intersection(Action::DIRECTIONS), |of: [Action; 2]| {
            of.iter().any(|&action| actions.contains(action))
        });
        if actions.contains(Action::NextPalette) {
            self.session.palettes.step(1);
            self.refresh();
        }
        match press {
            Press::Wheel(notches) => Some(Move::Scroll(notches)),
            _ if steering != Actions::empty() => {
                self.menu.held = (steering, Duration::ZERO);
                Some(Move::Step(direction_of(steering), 1))
            }
            _ if any([Action::Cancel, Action::Menu]) => Some(Move::Back),
            _ => any([Action::Confirm, Action::Jump]).then_some(Move::Confirm),
        }
    }

    fn make(&mut self, chosen: Move, reach: &mut Reach) {
        if self.is_in_studio() && self.steer_studio(chosen, reach.stage) {
            return;
        }
        let menu = &mut self.menu;
        let (cursor, count) = (menu.cursor() as i32, menu.page.rows.len().max(1) as i32);
        let within = |row: i32| row.clamp(0, count - 1) as usize;
        match chosen {
            // A held direction stops at the end, and a new press goes round.
            Move::Step(IVec2 { x: 0, y }, _) if !menu.held.1.is_zero() => menu.move_to(within(cursor + y)),
            Move::Step(IVec2 { y: y @ (-1 | 1), .. }, _) => {
                menu.move_to((cursor + y).rem_euclid(count) as usize)
            }
            Move::Step(IVec2 { x, .. }, pace) => match menu.row().and_then(|row| row.turn.clone()) {
                Some(turn) => {
                    turn(self, reach, x * pace);
                    self.refresh();
                }
                None if count as usize > menu.sheet.rows_shown => {
                    menu.move_to(within(cursor + x * menu.sheet.rows_shown as i32));
                }
                None => {}
            },
            Move::Scroll(notches) => {
                menu.sheet.first_row = within(menu.sheet.first_row as i32 + 3 * notches);
                menu.move_to(within(cursor + 3 * notches));
            }
            Move::Point(at) | Move::Click(at) => {
                let Some(row) = menu.sheet.row_at(&menu.page, at) else { return };
                let is_less = row == menu.cursor() && menu.sheet.less.is_some_and(|less| less.contains(at));
                if row != menu.cursor() {
                    menu.move_to(row);
                }
                if matches!(chosen, Move::Click(_)) {
                    self.make(if is_less { Move::Step(IVec2::NEG_X, 1) } else { Move::Confirm }, reach);
                }
            }
            Move::Confirm => match menu.row().map(|row| (row.deed.clone(), row.turn.is_some())) {
                Some((Some(deed), _)) => {
                    _ = deed(self, reach).inspect_err(|error| self.apologise(error));
                    self.refresh();
                }
                Some((None, true)) => self.make(Move::Step(IVec2::X, 1), reach),
                _ => {}
            },
            Move::Back => self.go_back(),
        }
    }
}
