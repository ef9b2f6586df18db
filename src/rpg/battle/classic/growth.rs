//! A new hero, and what battles teach: levels, books and crafts.

use super::Classic;
use crate::rpg::battle::{Fight, Fighter, Outcome, Side};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{Bag, Item, KnownSkill, Role, Tables, Text, words};
use crate::rpg::dice::Dice;

pub fn roll(hero: &mut Role, dice: &mut Dice) {
    (hero[MpNature], hero[MaxMp]) = (dice.roll(2), 21 + dice.roll(20));
    for stat in [
        Attack, Speed, Defence, Medicine, Poisoning, Curing, Resistance, Fist, Sword, Blade, Special,
        Throwing,
    ] {
        hero[stat] = 21 + dice.roll(10);
    }
    hero[Growth] = 3 + dice.roll(5);
    hero[MaxHp] = 29 + 3 * hero[Growth];
    hero[Aptitude] = match dice.roll(10) {
        0..=1 => 30 + dice.roll(35),
        2..=7 => 60 + dice.roll(20),
        _ => 75 + dice.roll(20),
    };
    hero.restore();
}

pub fn level_up(role: &mut Role, levels: i32, dice: &mut Dice) {
    let gift = 1 + dice.roll(((role[Aptitude] + 30) / 20).clamp(2, 6));
    role[Level] += levels;
    role.raise(MaxHp, 3 * levels * (role[Growth] + dice.roll(3)));
    role.raise(MaxMp, 4 * levels * (9 - gift));
    [Attack, Speed, Defence].into_iter().for_each(|stat| _ = role.raise(stat, levels * gift));
    role.restore();
    for stat in [Medicine, Poisoning, Curing, Fist, Sword, Blade, Throwing] {
        if role[stat] > 20 || stat == Throwing {
            role.raise(stat, dice.roll(3));
        }
    }
}

/// The clever need fewer points.
fn tier(role: &Role) -> i32 {
    (7 - role[Aptitude] / 15).max(1)
}

/// The points that a book's next lesson takes, if it has one.
pub fn lesson(role: &Role, book: &Item) -> Option<i32> {
    let times = match book.teaches {
        Some(skill) => {
            Some(role.known(skill).map_or(0, KnownSkill::rank) as i32 + 1).filter(|&times| times < 10)?
        }
        None => 2,
    };
    Some(book.study_cost * tier(role) * times)
}

pub(in crate::rpg::battle) fn study(role: &mut Role, book: &Item, tables: &Tables) -> Option<Text> {
    lesson(role, book).filter(|&points| role[Study] >= points)?;
    role[Study] = 0;
    for (stat, adds) in book.adds.nonzero() {
        match stat {
            MpNature if adds == 2 => role[MpNature] = 2,
            MpNature | Hp | Mp | Stamina | Poison => {}
            _ => _ = role.raise(stat, adds),
        }
    }
    let news = words("{} 修練 {} 成功", "{} has mastered a lesson of {}").with(&role.name).with(&book.name);
    let Some(skill) = book.teaches else { return Some(news) };
    match role.skills.iter().position(|known| known.skill == skill) {
        Some(place) => role.skills[place].mastery += 100,
        None if role.skills.len() < Role::MAX_SKILLS => role.learn(KnownSkill { skill, mastery: 0 }, None),
        None => return Some(news),
    }
    let rank = role.known(skill)?.rank() as i32 + 1;
    Some(
        words("{}\n{} 升為第 {} 級", "{}\n{} is now rank {}")
            .with(news)
            .with(&tables.skills[skill].name)
            .with(rank),
    )
}

pub(in crate::rpg::battle) fn craft(
    role: &mut Role,
    book: &Item,
    bag: &mut Bag,
    tables: &Tables,
    dice: &mut Dice,
) -> Option<Text> {
    let material = book
        .material
        .filter(|_| book.crafting_cost > 0 && role[Crafting] >= book.crafting_cost * tier(role))?;
    let possible =
        Vec::from_iter(book.products.iter().filter(|product| bag.count(material) >= product.1.max(1)));
    let &&(product, used) = possible.get(dice.roll(possible.len() as i32) as usize)?;
    bag.add(product, if bag.count(product) > 0 { 1 + dice.roll(3) } else { 1 });
    bag.add(material, -used);
    role[Crafting] = 0;
    Some(words("{} 製造出 {}", "{} has made {}").with(&role.name).with(&tables.items[product].name))
}

impl Classic {
    pub(super) fn reward(&self, fight: &mut Fight, lenient: bool) -> Vec<Text> {
        let (won, share) = (fight.outcome == Some(Outcome::Won), fight.share_of_experience());
        let Fight { fighters, bag, dice, tables, .. } = fight;
        let (mut gains, mut news) = (Vec::new(), Vec::new());
        for Fighter { role, earned, fallen, .. } in
            fighters.iter_mut().filter(|fighter| fighter.side == Side::Party)
        {
            let earned = *earned + if *fallen { 0 } else { share };
            role[Hp] = role[Hp].max(role[MaxHp] / 5).max(1);
            role[Stamina] = role[Stamina].max(if *fallen { 10 } else { 0 });
            role.raise(Experience, earned);
            [Study, Crafting].into_iter().for_each(|stat| _ = role.raise(stat, earned * 8 / 10));
            if !won && !lenient {
                continue;
            }
            gains.push(words("{} 獲得經驗 {}", "{} gains {} experience").with(&role.name).with(earned));
            news.extend(role.advance(self, dice));
            if let Some(book) = role.book.map(|book| &tables.items[book]) {
                news.extend(study(role, book, tables));
                news.extend(craft(role, book, bag, tables, dice));
            }
        }
        Text::lines(gains).into_iter().chain(news).collect()
    }
}
