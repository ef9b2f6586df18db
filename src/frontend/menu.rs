//! The stack of open screens, and how the cursor moves through the top one's rows.

use std::time::Duration;

use glam::{IVec2, Vec2};

use super::cards::COLUMNS;
use super::command::{Command, HostCommand, Screen};
use super::page::{Heading, Page, Row};
use super::view::{Hint, PageView};
use crate::draw::FrameBuilder;
use crate::input::{Action, Actions, Input, Press};
use crate::text::{Message, Translator};
use crate::ui::{KeyRepeat, ListCursor, Painter, RepeatRate};

/// In microseconds.
const REPEAT: RepeatRate = RepeatRate { delay: 350_000, interval: 60_000 };
/// A held direction gains one step of speed with this many repeats.
const REPEATS_A_SPEED: u32 = 3;
const MAX_SPEED: u32 = 8;
/// A stall is not a long hold, nor a long wait.
const LONGEST_FRAME: Duration = Duration::from_millis(50);
const ROWS_A_NOTCH: isize = 3;

/// What the player does in a menu, on any device.
#[derive(Clone, Copy)]
pub enum MenuInput {
    Step {
        direction: IVec2,
        /// It grows from 1 while the direction is held.
        speed: i32,
        is_repeat: bool,
    },
    Confirm,
    Back,
    /// In notches of the wheel.
    Scroll(i32),
    /// In the menus' pixels.
    Point(Vec2),
    Click(Vec2),
}

/// What to press on the device in use.
pub struct HintControls {
    pub confirm: String,
    pub back: String,
}

#[derive(Default)]
struct Hints {
    choose: Hint,
    back: Hint,
    change: Hint,
}

struct OpenScreen<C: HostCommand> {
    screen: Screen<C>,
    cursor: ListCursor,
    /// That of the cursor's row. The cursor follows it if rows come or go, as when a game is found.
    label: Message,
}

pub struct Menu<C: HostCommand> {
    stack: Vec<OpenScreen<C>>,
    /// That of the top screen.
    page: Page<C>,
    view: PageView,
    hints: Hints,
    repeat: KeyRepeat<Actions>,
    time_on_screen: Duration,
    /// The cursor has come to a row whose [`Row::on_arrive`] has yet to be taken.
    has_arrived: bool,
}

impl<C: HostCommand> Default for Menu<C> {
    fn default() -> Self {
        Self {
            stack: Vec::new(),
            page: Page::default(),
            view: PageView::default(),
            hints: Hints::default(),
            repeat: KeyRepeat::default(),
            time_on_screen: Duration::ZERO,
            has_arrived: false,
        }
    }
}

/// The stack. After any change to it, the caller gives the top screen's page to [`Self::set_page`].
impl<C: HostCommand> Menu<C> {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    pub fn screen(&self) -> Option<&Screen<C>> {
        self.stack.last().map(|top| &top.screen)
    }

    pub fn push(&mut self, screen: Screen<C>) {
        self.stack.push(OpenScreen { screen, cursor: ListCursor::default(), label: Message::Empty });
        self.forget_page();
    }

    pub fn pop(&mut self) {
        self.stack.pop();
        self.forget_page();
    }

    pub fn clear(&mut self) {
        self.stack.clear();
        self.forget_page();
    }

    fn forget_page(&mut self) {
        self.page = Page::default();
        self.repeat = KeyRepeat::default();
        self.time_on_screen = Duration::ZERO;
    }

    pub fn set_page(&mut self, page: Page<C>, controls: HintControls, translator: &Translator) {
        let hint = |control, effect| Hint { control, effect: translator.look_up(effect).into() };
        self.hints = Hints {
            choose: hint(controls.confirm, "Choose"),
            back: hint(controls.back, "Back"),
            change: hint("←→".into(), "Change"),
        };
        self.view.set_text(&page, translator);
        self.page = page;
        if let Some(index) = self.page.cursor {
            self.move_cursor(|cursor, _| cursor.index = index);
        } else if let Some(top) = self.stack.last() {
            self.seek(&top.label.clone());
        }
    }

    /// Where the page was last drawn.
    pub fn view(&self) -> &PageView {
        &self.view
    }

    /// How much of the left of the picture it covers.
    pub fn width(&self) -> f32 {
        self.view.width_of(&self.page)
    }

    pub fn time_on_screen(&self) -> Duration {
        self.time_on_screen
    }
}

/// The cursor.
impl<C: HostCommand> Menu<C> {
    fn cursor(&self) -> ListCursor {
        self.stack.last().map(|top| top.cursor).unwrap_or_default()
    }

    /// The row that the cursor is on.
    pub fn row(&self) -> Option<&Row<C>> {
        self.page.rows.get(self.cursor().index)
    }

    /// Moves to the nearest row with this label, if there is one.
    pub fn seek(&mut self, label: &Message) {
        let rows = &self.page.rows;
        let from = self.cursor().index;
        let nearest =
            (0..rows.len()).filter(|&at| rows[at].label == *label).min_by_key(|at| at.abs_diff(from));
        self.move_cursor(|cursor, len| match nearest {
            Some(index) => cursor.index = index,
            None => cursor.step_clamped(0, len),
        });
    }

    /// `step` is given the number of rows too.
    fn move_cursor(&mut self, step: impl FnOnce(&mut ListCursor, usize)) {
        let Some(top) = self.stack.last_mut() else { return };
        step(&mut top.cursor, self.page.rows.len());
        let row = self.page.rows.get(top.cursor.index);
        top.label = row.map(|row| row.label.clone()).unwrap_or_default();
        self.view.picture.set(row.and_then(|row| row.thumbnail.as_ref()?()));
        self.has_arrived = true;
    }

    /// The command of the row that the cursor has come to since the last call.
    pub fn take_arrival(&mut self) -> Option<Command<C>> {
        if std::mem::take(&mut self.has_arrived) { self.row()?.on_arrive.clone() } else { None }
    }

    /// What a press means. `actions` are those that it is bound to.
    pub fn interpret(&mut self, press: Press, actions: Actions) -> Option<MenuInput> {
        let directions = actions & Action::DIRECTIONS;
        if let Press::Wheel(notches) = press {
            Some(MenuInput::Scroll(notches))
        } else if !directions.is_empty() {
            self.repeat.press(directions);
            Some(MenuInput::Step { direction: vector_of(directions), speed: 1, is_repeat: false })
        } else if !actions.is_disjoint(Action::Cancel | Action::Menu) {
            Some(MenuInput::Back)
        } else if !actions.is_disjoint(Action::Confirm | Action::Jump) {
            Some(MenuInput::Confirm)
        } else {
            None
        }
    }

    /// Lets a frame's time pass. Returns a step if a direction that is held has repeated.
    pub fn advance(&mut self, elapsed: Duration, held: Actions) -> Option<MenuInput> {
        self.view.animate(elapsed);
        let elapsed = elapsed.min(LONGEST_FRAME);
        self.time_on_screen += elapsed;

        let repeat =
            self.repeat.advance(elapsed.as_micros() as u32, REPEAT, |pressed| !pressed.is_disjoint(held))?;
        let speed = (1 + (repeat.count - 1) / REPEATS_A_SPEED).min(MAX_SPEED) as i32;
        Some(MenuInput::Step { direction: vector_of(repeat.key & held), speed, is_repeat: true })
    }

    /// Moves the cursor, or returns the commands of the row that the input acts on.
    pub fn handle(&mut self, input: MenuInput) -> Vec<Command<C>> {
        let has_cards = self.page.heading == Heading::Cards;
        match input {
            MenuInput::Step { direction, .. } if has_cards => self.step_among_cards(direction),
            MenuInput::Scroll(notches) if has_cards => {
                self.move_cursor(|cursor, len| cursor.scroll(COLUMNS as isize * notches as isize, len));
            }
            MenuInput::Step { direction: IVec2 { x, y: 0 }, speed, .. } => {
                return self.step_sideways(x, speed);
            }
            // A held direction stops at the end, and a new press goes round.
            MenuInput::Step { direction, is_repeat: true, .. } => {
                self.move_cursor(|cursor, len| cursor.step_clamped(direction.y as isize, len));
            }
            MenuInput::Step { direction, .. } => {
                self.move_cursor(|cursor, len| cursor.step_wrapping(direction.y as isize, len));
            }
            MenuInput::Scroll(notches) => {
                self.move_cursor(|cursor, len| cursor.scroll(ROWS_A_NOTCH * notches as isize, len));
            }
            MenuInput::Point(at) => {
                self.point_at(at);
            }
            MenuInput::Click(at) => return self.click(at),
            MenuInput::Confirm => return self.confirm(),
            MenuInput::Back => return self.page.on_back.clone(),
        }
        Vec::new()
    }

    /// Left and right go on into the next line. Down goes into a last line that is short.
    fn step_among_cards(&mut self, direction: IVec2) {
        self.move_cursor(|cursor, len| {
            let line = cursor.index / COLUMNS;
            let has_line = if direction.y < 0 { line > 0 } else { (line + 1) * COLUMNS < len };
            let down = if has_line { direction.y as isize * COLUMNS as isize } else { 0 };
            cursor.step_clamped(direction.x as isize + down, len);
        });
    }

    /// Adjusts the row's value. On a row that has none, it pages through a long list.
    fn step_sideways(&mut self, direction: i32, speed: i32) -> Vec<Command<C>> {
        if direction == 0 {
            return Vec::new();
        }
        if let Some(adjust) = self.row().and_then(|row| row.on_adjust.as_ref()) {
            return adjust(direction * speed);
        }
        let rows_shown = self.view.rows_shown();
        if self.page.rows.len() > rows_shown {
            self.move_cursor(|cursor, len| {
                cursor.step_clamped(direction as isize * rows_shown as isize, len)
            });
        }
        Vec::new()
    }

    fn confirm(&self) -> Vec<Command<C>> {
        match self.row() {
            Some(Row { on_confirm, on_adjust: Some(adjust), .. }) if on_confirm.is_empty() => adjust(1),
            Some(row) => row.on_confirm.clone(),
            None => Vec::new(),
        }
    }

    /// Returns whether there is a row at the point.
    fn point_at(&mut self, at: Vec2) -> bool {
        let Some(index) = self.view.row_at(&self.page, at) else { return false };
        if index != self.cursor().index {
            self.move_cursor(|cursor, _| cursor.index = index);
        }
        true
    }

    fn click(&mut self, at: Vec2) -> Vec<Command<C>> {
        let before = self.cursor().index;
        if !self.point_at(at) {
            return Vec::new();
        }
        // Only the cursor's row shows its arrows.
        let is_on_left_arrow = self.cursor().index == before && self.view.is_left_arrow_at(at);
        if is_on_left_arrow { self.step_sideways(-1, 1) } else { self.confirm() }
    }

    /// With `has_cursor` false, the cursor is in the studio's grid or in the picture.
    pub fn draw(&mut self, has_cursor: bool, frame: &mut FrameBuilder) {
        let Some(top) = self.stack.last_mut() else { return };
        let row = if has_cursor { self.page.rows.get(top.cursor.index) } else { None };
        let Hints { choose, back, change } = &self.hints;
        let hints: &[&Hint] = if matches!(top.screen, Screen::Capture(_)) {
            &[]
        } else if row.is_some_and(|row| row.on_confirm.is_empty() && row.on_adjust.is_some()) {
            &[change, back]
        } else if self.page.heading == Heading::Logo {
            &[choose]
        } else {
            &[choose, back]
        };
        self.view.picture.upload(&mut frame.atlas);
        self.view.draw(&self.page, &mut top.cursor, has_cursor, hints, &mut Painter::new(&mut frame.menus));
    }

    #[cfg(all(test, feature = "cli"))]
    pub fn page(&self) -> &Page<C> {
        &self.page
    }

    #[cfg(all(test, feature = "cli"))]
    pub fn has_picture(&self) -> bool {
        self.view.picture.get().is_some()
    }
}

fn vector_of(directions: Actions) -> IVec2 {
    let input = Input::default().then(directions);
    IVec2::new(input.axis(Action::Left, Action::Right), input.axis(Action::Up, Action::Down))
}
