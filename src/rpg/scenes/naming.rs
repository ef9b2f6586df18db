//! Naming the hero: by pinyin, on a keyboard or on the screen's, or by the system's input method.

use std::collections::HashMap;

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::menu::{Menu, Page};
use super::{Keys, Scene, Turn};
use crate::base::Rect;
use crate::rpg::content::Facing;
use crate::rpg::world::{Signal, World};
use crate::text::{self, Candidates};

const MAX_NAME_COLUMNS: usize = 12;
const MAX_LETTERS: usize = 18;
const SHOWN: usize = 8;
const LETTERS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const KEY: IVec2 = ivec2(28, 22);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// With its number on the keyboard.
    Candidate(char, usize),
    Turn(isize),
    Letter(char),
    Erase,
    /// Takes the letters as they are.
    Latin,
    Done,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Naming {
    pub name: String,
    pub letters: String,
    candidates: Vec<char>,
    used: usize,
    page: usize,
    /// The key under the cursor is the one nearest to this.
    cursor: IVec2,
    /// The last letter came from a real keyboard, so the cursor is not needed on the screen's.
    #[serde(default)]
    is_typing: bool,
}

impl Naming {
    pub(super) fn open() -> Scene {
        let mut naming = Self::default();
        naming.rest_cursor();
        Scene::Naming(naming)
    }

    /// Each key and its box, from the view's centre.
    pub fn keys(&self) -> Vec<(Key, Rect)> {
        let at = |row: i32, column: i32, width: i32| {
            let corner = ivec2(-140, -26) + KEY * ivec2(column, row) + IVec2::Y * 4 * row.min(1);
            Rect::spanning(corner + 1, corner + KEY * ivec2(width, 1) - 2)
        };
        let shown = self.candidates.iter().skip(self.page * SHOWN).take(SHOWN).zip(1..);
        let mut keys = Vec::from_iter(
            shown.map(|(&letter, number)| (Key::Candidate(letter, number), at(0, number as i32, 1))),
        );
        keys.extend((self.page > 0).then(|| (Key::Turn(-1), at(0, 0, 1))));
        keys.extend((self.candidates.len() > (self.page + 1) * SHOWN).then(|| (Key::Turn(1), at(0, 9, 1))));
        for (row, letters) in (1..).zip(LETTERS) {
            keys.extend(
                (0..).zip(letters.chars()).map(|(column, letter)| (Key::Letter(letter), at(row, column, 1))),
            );
        }
        keys.extend([(Key::Erase, at(2, 9, 1)), (Key::Latin, at(3, 7, 3)), (Key::Done, at(4, 3, 4))]);
        keys
    }

    pub fn chosen(&self) -> Option<(Key, Rect)> {
        self.keys()
            .into_iter()
            .min_by_key(|key| self.cursor.clamp(key.1.min(), key.1.max()).distance_squared(self.cursor))
    }

    pub(super) fn update(&mut self, keys: &Keys, world: &mut World) -> Turn {
        if let Some(way) = keys.way {
            self.move_cursor(way);
        }
        let pointed = keys.point().filter(|&point| self.keys().iter().any(|key| key.1.contains(point)));
        self.cursor = pointed.unwrap_or(self.cursor);
        if let Some(typed) = keys.input.typed {
            self.type_in(typed, world);
        } else if keys.back && self.name.is_empty() && self.letters.is_empty() {
            return Turn::Reset(Scene::title(world));
        } else if keys.back {
            self.press(Key::Erase, world);
            if self.is_typing {
                self.follow_typist(world);
            }
        } else if let Some((key, _)) =
            self.chosen().filter(|_| keys.confirm || pointed.is_some() && keys.click().is_some())
        {
            world.sound("cursor");
            self.press(key, world);
            match key {
                Key::Done => return self.finish(world),
                Key::Letter(_) => self.is_typing = false,
                Key::Candidate(..) | Key::Latin if self.is_typing => self.follow_typist(world),
                _ => {}
            }
        }
        Turn::Stay
    }

    fn move_cursor(&mut self, way: Facing) {
        let Some((_, from)) = self.chosen() else { return };
        let (step, here) = (way.step(), from.centre());
        let is_ahead =
            |key: &Rect| (key.centre() - here).dot(step) > 0 && (step.x == 0 || key.top == from.top);
        let ahead = self.keys().into_iter().map(|key| key.1).filter(is_ahead);
        self.cursor = ahead
            .min_by_key(|key| ((key.top - from.top).abs(), (key.centre().x - here.x).abs()))
            .unwrap_or(from)
            .centre();
    }

    fn type_in(&mut self, typed: char, world: &World) {
        let numbered = |number| {
            self.keys()
                .into_iter()
                .map(|key| key.0)
                .find(|key| matches!(key, Key::Candidate(_, it) if *it == number))
        };
        let is_latin = self.letters.is_empty() && self.name.ends_with(|last: char| last.is_ascii());
        let key = match typed {
            '\u{8}' => Some(Key::Erase),
            'a'..='z' if !is_latin => Some(Key::Letter(typed)),
            ' ' if !is_latin => numbered(1),
            '1'..='9' if !self.letters.is_empty() => numbered(typed as usize - '0' as usize),
            '-' | ',' if !self.letters.is_empty() => Some(Key::Turn(-1)),
            '=' | '.' if !self.letters.is_empty() => Some(Key::Turn(1)),
            _ => {
                self.append(typed);
                None
            }
        };
        if let Some(key) = key {
            self.press(key, world);
        }
        self.is_typing = true;
        self.rest_cursor();
    }

    fn follow_typist(&mut self, world: &mut World) {
        self.rest_cursor();
        world.signals.push(Signal::CorrectedRule);
    }

    /// So that Enter takes the first candidate, or else the name.
    fn rest_cursor(&mut self) {
        let next = self.keys().into_iter().find(|key| matches!(key.0, Key::Candidate(..) | Key::Done));
        self.cursor = next.map_or(self.cursor, |key| key.1.centre());
    }

    fn append(&mut self, letter: char) {
        if !letter.is_control()
            && !"{}".contains(letter)
            && text::columns(&format!("{}{letter}", self.name)) <= MAX_NAME_COLUMNS
        {
            self.name.push(letter);
        }
    }

    fn press(&mut self, key: Key, world: &World) {
        match key {
            Key::Turn(by) => {
                self.page =
                    self.page.saturating_add_signed(by).min(self.candidates.len().saturating_sub(1) / SHOWN);
                return;
            }
            Key::Letter(letter) if self.letters.len() < MAX_LETTERS => self.letters.push(letter),
            Key::Letter(_) => {}
            Key::Erase => _ = self.letters.pop().or_else(|| self.name.pop()),
            Key::Candidate(letter, _) => {
                self.append(letter);
                self.letters.drain(..self.used.min(self.letters.len()));
            }
            Key::Latin | Key::Done => {
                for (at, letter) in std::mem::take(&mut self.letters).char_indices() {
                    self.append(if at == 0 { letter.to_ascii_uppercase() } else { letter });
                }
            }
        }
        let mut uses = HashMap::new();
        world
            .content
            .lines
            .iter()
            .flat_map(|line| line.chinese().chars())
            .for_each(|letter| *uses.entry(letter).or_insert(0) += 1);
        let Candidates { letters, used } =
            Candidates::of(&self.letters, world.content.style.script, |letter| {
                uses.get(&letter).copied().unwrap_or(0)
            });
        (self.candidates, self.used, self.page) = (letters, used, 0);
    }

    /// With no name, the hero keeps the one in the game's data.
    fn finish(&self, world: &mut World) -> Turn {
        match world.name_and_roll_hero(&self.name) {
            true => Turn::Replace(Menu::open(Page::Roll, world)),
            false => Turn::Reset(Scene::new_game(world)),
        }
    }
}
