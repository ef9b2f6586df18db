//! Naming the hero: by pinyin, on a keyboard or on the screen's, or by the system's input method.

use std::collections::HashMap;

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::entries::Page;
use super::keys::Keys;
use super::transition::{Destination, NewScene, Transition};
use crate::base::Rect;
use crate::rpg::content::Facing;
use crate::rpg::world::{Signal, World};
use crate::text::{self, Candidates};

const MAX_NAME_COLUMNS: usize = 12;
const MAX_LETTERS: usize = 18;
const CANDIDATES_PER_PAGE: usize = 8;
const BACKSPACE: char = '\u{8}';

/// The screen's keyboard has a row of candidates, these rows, and a row for `Done`.
const LETTER_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/// From the view's centre.
const KEYBOARD_CORNER: IVec2 = ivec2(-140, -26);
const KEY_SIZE: IVec2 = ivec2(28, 22);
const GAP_UNDER_CANDIDATES: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamingKey {
    /// `number` is the digit that picks it on a real keyboard.
    Candidate {
        character: char,
        number: usize,
    },
    PreviousPage,
    NextPage,
    Letter(char),
    Erase,
    /// Takes the letters as they are.
    Latin,
    Done,
}

/// A key of the screen's keyboard.
#[derive(Clone, Copy)]
pub struct KeyCap {
    pub key: NamingKey,
    /// From the view's centre.
    pub area: Rect,
}

impl KeyCap {
    fn new(key: NamingKey, row: i32, column: i32) -> Self {
        let columns = match key {
            NamingKey::Latin => 3,
            NamingKey::Done => 4,
            _ => 1,
        };
        let mut corner = KEYBOARD_CORNER + KEY_SIZE * ivec2(column, row);
        if row > 0 {
            corner.y += GAP_UNDER_CANDIDATES;
        }
        let cell = Rect::spanning(corner, corner + KEY_SIZE * ivec2(columns, 1) - 1);
        Self { key, area: cell.grown(-1) }
    }

    fn distance_squared(&self, point: IVec2) -> i32 {
        point.clamp(self.area.min(), self.area.max()).distance_squared(point)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Naming {
    pub name: String,
    /// Pinyin that has not become characters yet.
    pub letters: String,
    /// What the start of the letters may stand for, and how many of them a choice uses up.
    candidates: Vec<char>,
    #[serde(rename = "used")]
    letters_used: usize,
    /// Of the candidates.
    page: usize,
    /// The key under the cursor is the one nearest to this.
    cursor: IVec2,
    /// The last letter came from a real keyboard, so the cursor is not needed on the screen's.
    #[serde(default)]
    is_typing: bool,
}

impl Naming {
    pub(super) fn new() -> Self {
        let mut naming = Self::default();
        naming.rest_cursor();
        naming
    }

    /// The screen's keyboard, candidates first.
    pub fn key_caps(&self) -> Vec<KeyCap> {
        let mut caps = Vec::new();
        let shown = self.candidates.iter().skip(self.page * CANDIDATES_PER_PAGE).take(CANDIDATES_PER_PAGE);
        for (number, &character) in (1..).zip(shown) {
            caps.push(KeyCap::new(NamingKey::Candidate { character, number }, 0, number as i32));
        }
        if self.page > 0 {
            caps.push(KeyCap::new(NamingKey::PreviousPage, 0, 0));
        }
        if self.page < self.last_page() {
            caps.push(KeyCap::new(NamingKey::NextPage, 0, 9));
        }

        for (row, letters) in (1..).zip(LETTER_ROWS) {
            for (column, letter) in (0..).zip(letters.chars()) {
                caps.push(KeyCap::new(NamingKey::Letter(letter), row, column));
            }
        }
        caps.push(KeyCap::new(NamingKey::Erase, 2, 9));
        caps.push(KeyCap::new(NamingKey::Latin, 3, 7));
        caps.push(KeyCap::new(NamingKey::Done, 4, 3));
        caps
    }

    fn last_page(&self) -> usize {
        self.candidates.len().saturating_sub(1) / CANDIDATES_PER_PAGE
    }

    /// The key under the cursor.
    pub fn chosen(&self) -> KeyCap {
        let nearest = self.key_caps().into_iter().min_by_key(|cap| cap.distance_squared(self.cursor));
        nearest.expect("the letters are always there")
    }

    pub(super) fn update(&mut self, keys: &Keys, world: &mut World) -> Transition {
        if let Some(direction) = keys.direction {
            self.move_cursor(direction);
        }
        let mut is_pressed = keys.confirm;
        if let Some(point) = keys.pointer()
            && self.key_caps().iter().any(|cap| cap.area.contains(point))
        {
            self.cursor = point;
            is_pressed |= keys.click().is_some();
        }

        if let Some(typed) = keys.input.typed {
            self.type_in(typed, world);
        } else if keys.back && self.name.is_empty() && self.letters.is_empty() {
            return Transition::Reset(Destination::Title);
        } else if keys.back {
            self.press(NamingKey::Erase, world);
            self.rest_cursor_if_typing(world);
        } else if is_pressed {
            let key = self.chosen().key;
            world.sound("cursor");
            self.press(key, world);
            match key {
                NamingKey::Done => return self.finish(world),
                NamingKey::Letter(_) => self.is_typing = false,
                NamingKey::Candidate { .. } | NamingKey::Latin => self.rest_cursor_if_typing(world),
                _ => {}
            }
        }
        Transition::Stay
    }

    /// To the nearest key that way. Left and right keep to the row.
    fn move_cursor(&mut self, direction: Facing) {
        let from = self.chosen().area;
        let step = direction.step();
        let mut ahead = Vec::from_iter(self.key_caps().iter().map(|cap| cap.area));
        ahead.retain(|to| (to.centre() - from.centre()).dot(step) > 0 && (step.x == 0 || to.top == from.top));
        let nearest = ahead.iter().min_by_key(|to| {
            let rows_apart = (to.top - from.top).abs();
            let columns_apart = (to.centre().x - from.centre().x).abs();
            (rows_apart, columns_apart)
        });
        self.cursor = nearest.unwrap_or(&from).centre();
    }

    /// Takes a character from a real keyboard, whose keys work as in the usual pinyin input methods.
    fn type_in(&mut self, typed: char, world: &World) {
        let is_spelling = !self.letters.is_empty();
        // A capital letter starts a name in Latin letters.
        let is_latin = !is_spelling && self.name.ends_with(|last: char| last.is_ascii());
        match typed {
            BACKSPACE => self.press(NamingKey::Erase, world),
            'a'..='z' if !is_latin => self.press(NamingKey::Letter(typed), world),
            ' ' if !is_latin => self.press_candidate(1, world),
            '1'..='9' if is_spelling => self.press_candidate(typed as usize - '0' as usize, world),
            '-' | ',' if is_spelling => self.press(NamingKey::PreviousPage, world),
            '=' | '.' if is_spelling => self.press(NamingKey::NextPage, world),
            _ => self.append(typed),
        }
        self.is_typing = true;
        self.rest_cursor();
    }

    fn press_candidate(&mut self, wanted: usize, world: &World) {
        let mut keys = self.key_caps().into_iter().map(|cap| cap.key);
        if let Some(key) =
            keys.find(|key| matches!(key, NamingKey::Candidate { number, .. } if *number == wanted))
        {
            self.press(key, world);
        }
    }

    /// The first release left the cursor where it was.
    fn rest_cursor_if_typing(&mut self, world: &mut World) {
        if self.is_typing {
            self.rest_cursor();
            world.signals.push(Signal::CorrectedRule);
        }
    }

    /// Puts it where Enter takes the first candidate, or else the name.
    fn rest_cursor(&mut self) {
        let mut caps = self.key_caps().into_iter();
        if let Some(cap) = caps.find(|cap| matches!(cap.key, NamingKey::Candidate { .. } | NamingKey::Done)) {
            self.cursor = cap.area.centre();
        }
    }

    /// A name has no braces, which mark the gaps in a text.
    fn append(&mut self, character: char) {
        if character.is_control() || matches!(character, '{' | '}') {
            return;
        }
        self.name.push(character);
        if text::columns(&self.name) > MAX_NAME_COLUMNS {
            self.name.pop();
        }
    }

    fn press(&mut self, key: NamingKey, world: &World) {
        match key {
            NamingKey::PreviousPage => return self.turn_page(-1),
            NamingKey::NextPage => return self.turn_page(1),
            NamingKey::Letter(letter) if self.letters.len() < MAX_LETTERS => self.letters.push(letter),
            NamingKey::Letter(_) => {}
            NamingKey::Erase => {
                if self.letters.pop().is_none() {
                    self.name.pop();
                }
            }
            NamingKey::Candidate { character, .. } => {
                self.append(character);
                self.letters = self.letters.chars().skip(self.letters_used).collect();
            }
            NamingKey::Latin | NamingKey::Done => {
                for (at, letter) in std::mem::take(&mut self.letters).char_indices() {
                    self.append(if at == 0 { letter.to_ascii_uppercase() } else { letter });
                }
            }
        }
        self.find_candidates(world);
    }

    fn turn_page(&mut self, by: isize) {
        self.page = self.page.saturating_add_signed(by).min(self.last_page());
    }

    fn find_candidates(&mut self, world: &World) {
        let mut uses = HashMap::new();
        for line in &world.content.lines {
            for character in line.chinese().chars() {
                *uses.entry(character).or_insert(0) += 1;
            }
        }
        let uses_of = |character| uses.get(&character).copied().unwrap_or(0);
        let found = Candidates::of(&self.letters, world.content.style.script, uses_of);
        self.candidates = found.characters;
        self.letters_used = found.letters_used;
        self.page = 0;
    }

    /// With no name, the hero keeps the one in the game's data.
    fn finish(&self, world: &mut World) -> Transition {
        let was_rolled = world.name_and_roll_hero(&self.name);
        if was_rolled {
            Transition::Replace(NewScene::Menu(Page::Roll))
        } else {
            Transition::Reset(Destination::NewGame)
        }
    }
}
