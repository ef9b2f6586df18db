//! The layout of each DOS record, stated once for both reading and writing.

use std::ops::Range;

use glam::IVec2;

use super::numbers::{SCENE_SHEET, frame, picture_number};
use crate::formats::codepage::Codepage;
use crate::formats::grp;
use crate::rpg::content::Stat::*;
use crate::rpg::content::{
    Access, Event, Id, Item, ItemKind, KnownSkill, Place, Role, Shape, Shop, Skill, SkillEffect, Stat, Stats,
    Text, Ware,
};

/// As an id: there is none.
const NONE: i32 = -1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    FromWords,
    ToWords,
}

/// A record's words, and which way they are being copied. Each method copies one field, whose first word is `at`.
pub struct Words {
    words: Vec<i16>,
    direction: Direction,
    codepage: Codepage,
}

/// A list that is stored as parallel runs of words, one for each of an element's `N` numbers.
struct Columns<const N: usize> {
    starts: [usize; N],
    capacity: usize,
    /// What the places past its end hold.
    empty: [i32; N],
}

impl Words {
    fn field<T>(&mut self, at: usize, value: &mut T, read: impl Fn(i16) -> T, write: impl Fn(&T) -> i32) {
        match self.direction {
            Direction::FromWords => *value = read(self.words[at]),
            Direction::ToWords => self.words[at] = write(value) as i16,
        }
    }

    fn number(&mut self, at: usize, value: &mut i32) {
        self.field(at, value, i32::from, |value| *value);
    }

    fn numbers(&mut self, at: usize, values: &mut [i32]) {
        for (at, value) in (at..).zip(values) {
            self.number(at, value);
        }
    }

    fn id(&mut self, at: usize, id: &mut Option<Id>) {
        self.field(at, id, Id::numbered, |id| id.map_or(NONE, |id| id.0));
    }

    fn picture(&mut self, at: usize, value: &mut i32) {
        self.field(at, value, |word| frame(word).into(), |&frame| picture_number(frame));
    }

    /// The word is an index into `choices`. Whatever is not among them counts as the first.
    fn choice<T: Copy + PartialEq>(&mut self, at: usize, value: &mut T, choices: &[T]) {
        let read = |word: i16| *choices.get(word as usize).unwrap_or(&choices[0]);
        let write = |value: &T| choices.iter().position(|choice| choice == value).unwrap_or(0) as i32;
        self.field(at, value, read, write);
    }

    fn cell(&mut self, at: usize, cell: &mut IVec2) {
        self.number(at, &mut cell.x);
        self.number(at + 1, &mut cell.y);
    }

    fn stats(&mut self, at: usize, stats: &mut Stats, order: &[Stat]) {
        for (at, &stat) in (at..).zip(order) {
            let is_unsigned = matches!(stat, Experience | Study | Crafting);
            let read = |word: i16| if is_unsigned { word.cast_unsigned().into() } else { word.into() };
            self.field(at, &mut stats[stat], read, |value| *value);
        }
    }

    fn text(&mut self, span: Range<usize>, text: &mut Text) {
        let words = &mut self.words[span];
        match self.direction {
            Direction::FromWords => {
                let bytes = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
                *text = self.codepage.decode(&bytes).trim().into();
            }
            Direction::ToWords => {
                let mut bytes = self.codepage.encode(text.chinese());
                bytes.resize(2 * words.len(), 0);
                words.copy_from_slice(&grp::words(&bytes));
            }
        }
    }

    /// `read` gives `None` for an empty place, which the list then lacks.
    fn list<T, const N: usize>(
        &mut self,
        columns: Columns<N>,
        list: &mut Vec<T>,
        read: impl Fn([i32; N]) -> Option<T>,
        write: impl Fn(&T) -> [i32; N],
    ) {
        let Columns { starts, capacity, empty } = columns;
        match self.direction {
            Direction::FromWords => {
                let rows = (0..capacity).map(|row| starts.map(|start| self.words[start + row].into()));
                *list = rows.filter_map(read).collect();
            }
            Direction::ToWords => {
                for row in 0..capacity {
                    let values = list.get(row).map_or(empty, &write);
                    for (start, value) in starts.into_iter().zip(values) {
                        self.words[start + row] = value as i16;
                    }
                }
            }
        }
    }

    /// A run of items, and straight after it a run of their counts.
    fn counted_items(&mut self, at: usize, capacity: usize, list: &mut Vec<(Id, i32)>) {
        let columns = Columns { starts: [at, at + capacity], capacity, empty: [NONE, 0] };
        self.list(
            columns,
            list,
            |[item, count]| Some((Id::numbered(item)?, count)),
            |&(item, count)| [item.0, count],
        );
    }
}

pub trait Record: Clone {
    const WORDS: usize;

    /// States where each field is. Words that it leaves out are unused, or hold the record's own number.
    fn copy(&mut self, words: &mut Words);

    /// Whatever DOS has no word for is kept. Missing words are 0.
    #[must_use]
    fn with_words(mut self, words: &[i16], codepage: Codepage) -> Self {
        let mut words = words.to_vec();
        words.resize(Self::WORDS, 0);
        self.copy(&mut Words { words, direction: Direction::FromWords, codepage });
        self
    }

    fn to_words(&self, codepage: Codepage) -> Vec<i16> {
        let mut words = Words { words: vec![0; Self::WORDS], direction: Direction::ToWords, codepage };
        self.clone().copy(&mut words);
        words.words
    }
}

const ABILITIES: [Stat; 14] = [
    Attack, Speed, Defence, Medicine, Poisoning, Curing, Resistance, Fist, Sword, Blade, Special, Throwing,
    Lore, Morality,
];

impl Record for Role {
    const WORDS: usize = 91;

    fn copy(&mut self, words: &mut Words) {
        words.number(1, &mut self.figure.0);
        words.stats(2, &mut self.stats, &[Growth]);
        words.text(4..9, &mut self.name);
        words.stats(
            14,
            &mut self.stats,
            &[Sex, Level, Experience, Hp, MaxHp, Injury, Poison, Stamina, Crafting],
        );
        words.id(23, &mut self.weapon);
        words.id(24, &mut self.armour);
        for (kind, swing) in self.swings.iter_mut().enumerate() {
            words.number(25 + kind, &mut swing.frames);
            words.number(30 + kind, &mut swing.effect_at);
            words.number(35 + kind, &mut swing.sound_at);
        }
        words.stats(40, &mut self.stats, &[MpNature, Mp, MaxMp]);
        words.stats(43, &mut self.stats, &ABILITIES);
        words.stats(57, &mut self.stats, &[Venom, DoubleStrike, Fame, Aptitude]);
        words.id(61, &mut self.book);
        words.stats(62, &mut self.stats, &[Study]);
        words.list(
            Columns { starts: [63, 73], capacity: Self::MAX_SKILLS, empty: [0, 0] },
            &mut self.skills,
            // Among skills, 0 is none.
            |[skill, mastery]| (skill > 0).then_some(KnownSkill { skill: Id(skill), mastery }),
            |known| [known.skill.0, known.mastery],
        );
        words.counted_items(83, Self::MAX_CARRIED, &mut self.carried);
    }
}

impl Record for Item {
    const WORDS: usize = 95;

    fn copy(&mut self, words: &mut Words) {
        words.text(1..11, &mut self.name);
        words.text(21..36, &mut self.about);
        words.id(36, &mut self.teaches);
        // Among skills, 0 is none.
        self.teaches.take_if(|skill| skill.0 == 0);
        words.id(37, &mut self.flourish);
        copy_item_kind(&mut self.purpose, words);
        words.stats(45, &mut self.adds, &[Hp, MaxHp, Poison, Stamina, MpNature, Mp, MaxMp]);
        words.stats(52, &mut self.adds, &ABILITIES);
        words.stats(66, &mut self.adds, &[DoubleStrike, Venom]);
        words.id(68, &mut self.only_for);
        words.stats(69, &mut self.needs, &[MpNature, Mp, Attack, Speed, Poisoning, Medicine, Curing]);
        words.stats(76, &mut self.needs, &[Fist, Sword, Blade, Special, Throwing, Aptitude]);
        words.number(82, &mut self.study_cost);
        words.number(83, &mut self.crafting_cost);
        words.id(84, &mut self.material);
        words.counted_items(85, 5, &mut self.products);
    }
}

/// DOS has one kind for all equipment, and a second word for the slot that it is worn in.
fn copy_item_kind(kind: &mut ItemKind, words: &mut Words) {
    const WEAPON_SLOT: i32 = 0;
    const ARMOUR_SLOT: i32 = 1;

    let mut slot = match kind {
        ItemKind::Weapon => WEAPON_SLOT,
        ItemKind::Armour => ARMOUR_SLOT,
        _ => NONE,
    };
    words.number(39, &mut slot);
    let equipment = if slot == ARMOUR_SLOT { ItemKind::Armour } else { ItemKind::Weapon };
    words.choice(
        41,
        kind,
        &[ItemKind::Story, equipment, ItemKind::Book, ItemKind::Medicine, ItemKind::Thrown],
    );
}

impl Record for Place {
    const WORDS: usize = 26;

    fn copy(&mut self, words: &mut Words) {
        words.text(1..6, &mut self.name);
        words.id(6, &mut self.parting_music);
        words.id(7, &mut self.music);
        words.id(8, &mut self.link);
        words.choice(9, &mut self.access, &[Access::Open, Access::Shut, Access::Steep]);
        let mut doors = [0, 1].map(|door| self.doors.get(door).copied().unwrap_or_default());
        words.cell(10, &mut doors[0]);
        words.cell(12, &mut doors[1]);
        self.doors = doors.iter().map(IVec2::to_array).filter_map(used_cell).collect();
        words.cell(14, &mut self.entry);
        let exits = Columns { starts: [16, 19], capacity: 3, empty: [NONE, NONE] };
        words.list(exits, &mut self.exits, used_cell, IVec2::to_array);
        words.cell(22, &mut self.link_cell);
        words.cell(24, &mut self.link_return);
    }
}

/// A door or an exit that a scene does not have is at 0, 0 or at -1, -1.
fn used_cell([x, y]: [i32; 2]) -> Option<IVec2> {
    (x > 0 || y > 0).then_some(IVec2::new(x, y))
}

impl Record for Skill {
    const WORDS: usize = 68;

    fn copy(&mut self, words: &mut Words) {
        words.text(1..6, &mut self.name);
        words.id(11, &mut self.sound);
        words.number(12, &mut self.kind);
        words.id(13, &mut self.flourish);
        words.choice(14, &mut self.harm, &[SkillEffect::Wound, SkillEffect::Drain]);
        words.choice(15, &mut self.shape, &[Shape::Single, Shape::Line, Shape::Cross, Shape::Square]);
        words.number(16, &mut self.cost);
        words.number(17, &mut self.poison);
        // Each of these has a number for each of the ten ranks.
        words.numbers(18, &mut self.power);
        words.numbers(28, &mut self.reach);
        words.numbers(38, &mut self.radius);
        words.numbers(48, &mut self.gained);
        words.numbers(58, &mut self.drained);
    }
}

impl Record for Shop {
    const WORDS: usize = 15;

    fn copy(&mut self, words: &mut Words) {
        words.list(
            Columns { starts: [0, 5, 10], capacity: 5, empty: [NONE, 0, 0] },
            &mut self.wares,
            |[item, stock, price]| Some(Ware { item: Id::numbered(item)?, price, stock: Some(stock) }),
            |ware| [ware.item.0, ware.stock.unwrap_or(0), ware.price],
        );
    }
}

impl Record for Event {
    const WORDS: usize = 11;

    fn copy(&mut self, words: &mut Words) {
        words.field(0, &mut self.blocks, |word| word != 0, |&blocks| blocks.into());
        // A script of 0 is none, but is kept, since other scripts add to these numbers.
        words.id(2, &mut self.on_talk);
        words.id(3, &mut self.on_item);
        words.id(4, &mut self.on_step);
        words.picture(5, &mut self.first);
        words.picture(6, &mut self.last);
        words.picture(7, &mut self.shown);
        words.number(8, &mut self.delay);
        words.cell(9, &mut self.cell);
        self.sheet = SCENE_SHEET;
    }
}
