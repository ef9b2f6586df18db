//! The layout of each DOS record, stated once for both reading and writing.

use glam::IVec2;

use super::{SCENE_SHEET, frame};
use crate::formats::codepage::Codepage;
use crate::rpg::content::Stat::*;
use crate::rpg::content::{
    Access, Event, Id, Item, ItemKind, KnownSkill, Place, Role, Shape, Shop, Skill, SkillEffect, Stat, Stats,
    Text, Ware,
};

/// A record's words, and which way they are being copied.
pub struct Words {
    words: Vec<i16>,
    is_writing: bool,
    codepage: Codepage,
}

impl Words {
    fn field<T>(&mut self, at: usize, value: &mut T, read: impl Fn(i16) -> T, write: impl Fn(&T) -> i32) {
        if self.is_writing {
            self.words[at] = write(value) as i16;
        } else {
            *value = read(self.words[at]);
        }
    }

    fn number(&mut self, at: usize, value: &mut i32) {
        self.field(at, value, i32::from, |value| *value);
    }

    fn numbers(&mut self, at: usize, values: &mut [i32]) {
        (at..).zip(values).for_each(|(at, value)| self.number(at, value));
    }

    fn id(&mut self, at: usize, id: &mut Option<Id>) {
        self.field(at, id, Id::numbered, |id| id.map_or(-1, |id| id.0));
    }

    fn choice<T: Copy + PartialEq>(&mut self, at: usize, value: &mut T, choices: &[T]) {
        let read = |word: i16| *choices.get(word as usize).unwrap_or(&choices[0]);
        self.field(at, value, read, |value| {
            choices.iter().position(|choice| choice == value).unwrap_or(0) as i32
        });
    }

    fn cell(&mut self, [x, y]: [usize; 2], cell: &mut IVec2) {
        self.number(x, &mut cell.x);
        self.number(y, &mut cell.y);
    }

    fn stats(&mut self, at: usize, stats: &mut Stats, order: &[Stat]) {
        for (at, &stat) in (at..).zip(order) {
            let is_unsigned = matches!(stat, Experience | Study | Crafting);
            let read = |word: i16| if is_unsigned { (word as u16).into() } else { word.into() };
            self.field(at, &mut stats[stat], read, |value| *value);
        }
    }

    fn text(&mut self, at: usize, len: usize, text: &mut Text) {
        let words = &mut self.words[at..at + len];
        if self.is_writing {
            let mut bytes = self.codepage.encode(text.chinese());
            bytes.resize(2 * len, 0);
            words.copy_from_slice(&crate::formats::grp::words(&bytes));
        } else {
            let bytes = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
            *text = self.codepage.decode(&bytes).trim().into();
        }
    }

    /// Parallel runs of words, which make a list without its empty places.
    fn list<T, const N: usize>(
        &mut self,
        (starts, len, empty): ([usize; N], usize, [i32; N]),
        list: &mut Vec<T>,
        read: impl Fn([i32; N]) -> Option<T>,
        write: impl Fn(&T) -> [i32; N],
    ) {
        if !self.is_writing {
            *list =
                (0..len).filter_map(|place| read(starts.map(|at| self.words[at + place].into()))).collect();
            return;
        }
        for place in 0..len {
            let values = list.get(place).map_or(empty, &write);
            starts.iter().zip(values).for_each(|(at, value)| self.words[at + place] = value as i16);
        }
    }

    fn counted(&mut self, starts: [usize; 2], len: usize, list: &mut Vec<(Id, i32)>) {
        self.list(
            (starts, len, [-1, 0]),
            list,
            |[id, count]| Some((Id::numbered(id)?, count)),
            |slot| [slot.0.0, slot.1],
        );
    }
}

pub trait Record: Clone {
    const WORDS: usize;

    fn copy(&mut self, words: &mut Words);

    /// Whatever DOS has no word for is kept. Missing words are 0.
    #[must_use]
    fn with_words(mut self, words: &[i16], codepage: Codepage) -> Self {
        let mut words = words.to_vec();
        words.resize(Self::WORDS, 0);
        self.copy(&mut Words { words, is_writing: false, codepage });
        self
    }

    fn to_words(&self, codepage: Codepage) -> Vec<i16> {
        let mut words = Words { words: vec![0; Self::WORDS], is_writing: true, codepage };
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
        words.text(4, 5, &mut self.name);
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
        let known =
            |[skill, mastery]: [i32; 2]| (skill > 0).then_some(KnownSkill { skill: Id(skill), mastery });
        words.list(([63, 73], Self::MAX_SKILLS, [0, 0]), &mut self.skills, known, |known| {
            [known.skill.0, known.mastery]
        });
        words.counted([83, 87], Self::MAX_CARRIED, &mut self.carried);
    }
}

impl Record for Item {
    const WORDS: usize = 95;

    fn copy(&mut self, words: &mut Words) {
        words.text(1, 10, &mut self.name);
        words.text(21, 15, &mut self.about);
        words.id(36, &mut self.teaches);
        self.teaches.take_if(|skill| skill.0 == 0);
        words.id(37, &mut self.flourish);
        let mut slot = match self.purpose {
            ItemKind::Weapon => 0,
            ItemKind::Armour => 1,
            _ => -1,
        };
        words.number(39, &mut slot);
        let worn = if slot == 1 { ItemKind::Armour } else { ItemKind::Weapon };
        words.choice(
            41,
            &mut self.purpose,
            &[ItemKind::Story, worn, ItemKind::Book, ItemKind::Medicine, ItemKind::Thrown],
        );
        words.stats(45, &mut self.adds, &[Hp, MaxHp, Poison, Stamina, MpNature, Mp, MaxMp]);
        words.stats(52, &mut self.adds, &ABILITIES);
        words.stats(66, &mut self.adds, &[DoubleStrike, Venom]);
        words.id(68, &mut self.only_for);
        words.stats(69, &mut self.needs, &[MpNature, Mp, Attack, Speed, Poisoning, Medicine, Curing]);
        words.stats(76, &mut self.needs, &[Fist, Sword, Blade, Special, Throwing, Aptitude]);
        words.number(82, &mut self.study_cost);
        words.number(83, &mut self.crafting_cost);
        words.id(84, &mut self.material);
        words.counted([85, 90], 5, &mut self.products);
    }
}

impl Record for Place {
    const WORDS: usize = 26;

    fn copy(&mut self, words: &mut Words) {
        let (cell, pair) = (|[x, y]: [i32; 2]| (x > 0 || y > 0).then_some(IVec2::new(x, y)), IVec2::to_array);
        words.text(1, 5, &mut self.name);
        words.id(6, &mut self.parting_music);
        words.id(7, &mut self.music);
        words.id(8, &mut self.link);
        words.choice(9, &mut self.access, &[Access::Open, Access::Shut, Access::Steep]);
        let mut doors = [0, 1].map(|at| self.doors.get(at).copied().unwrap_or_default());
        words.cell([10, 11], &mut doors[0]);
        words.cell([12, 13], &mut doors[1]);
        self.doors = doors.iter().map(pair).filter_map(cell).collect();
        words.cell([14, 15], &mut self.entry);
        words.list(([16, 19], 3, [-1, -1]), &mut self.exits, cell, pair);
        words.cell([22, 23], &mut self.link_cell);
        words.cell([24, 25], &mut self.link_return);
    }
}

impl Record for Skill {
    const WORDS: usize = 68;

    fn copy(&mut self, words: &mut Words) {
        words.text(1, 5, &mut self.name);
        words.id(11, &mut self.sound);
        words.number(12, &mut self.kind);
        words.id(13, &mut self.flourish);
        words.choice(14, &mut self.harm, &[SkillEffect::Wound, SkillEffect::Drain]);
        words.choice(15, &mut self.shape, &[Shape::Single, Shape::Line, Shape::Cross, Shape::Square]);
        words.number(16, &mut self.cost);
        words.number(17, &mut self.poison);
        let lists = [&mut self.power, &mut self.reach, &mut self.radius, &mut self.gained, &mut self.drained];
        (18..).step_by(10).zip(lists).for_each(|(at, list)| words.numbers(at, list));
    }
}

impl Record for Shop {
    const WORDS: usize = 15;

    fn copy(&mut self, words: &mut Words) {
        let read = |[item, stock, price]: [i32; 3]| {
            Some(Ware { item: Id::numbered(item)?, price, stock: Some(stock) })
        };
        let write = |ware: &Ware| [ware.item.0, ware.stock.unwrap_or(0), ware.price];
        words.list(([0, 5, 10], 5, [-1, 0, 0]), &mut self.wares, read, write);
    }
}

impl Record for Event {
    const WORDS: usize = 11;

    fn copy(&mut self, words: &mut Words) {
        words.field(0, &mut self.blocks, |word| word != 0, |&blocks| blocks.into());
        // Scripts count up from a 0, which is no script itself.
        (2..)
            .zip([&mut self.on_talk, &mut self.on_item, &mut self.on_step])
            .for_each(|(at, script)| words.id(at, script));
        for (at, shown) in (5..).zip([&mut self.first, &mut self.last, &mut self.shown]) {
            words.field(at, shown, |word| frame(word).into(), |&shown| shown + shown.max(0));
        }
        words.number(8, &mut self.delay);
        words.cell([9, 10], &mut self.cell);
        self.sheet = SCENE_SHEET;
    }
}
