//! A new hero, and what battles teach: levels, books and crafts.

use super::Classic;
use crate::rpg::battle::{Fight, Fighter, Outcome, Side};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{ANY_MP_NATURE, Bag, Item, KnownSkill, Role, Stat, Tables, Text, words};
use crate::rpg::dice::Dice;

/// The original rolls for these in this order.
const ROLLED_ABILITIES: [Stat; 12] =
    [Attack, Speed, Defence, Medicine, Poisoning, Curing, Resistance, Fist, Sword, Blade, Special, Throwing];
/// These grow with a level only once they are over [`TRAINED_OVER`]. Throwing always does.
const TRAINED_ABILITIES: [Stat; 6] = [Medicine, Poisoning, Curing, Fist, Sword, Blade];
const TRAINED_OVER: i32 = 20;
/// A book that teaches no skill costs as much as a skill's second rank.
const PLAIN_BOOK_COST_FACTOR: i32 = 2;
const STAMINA_OF_THE_REVIVED: i32 = 10;

pub fn roll_hero(hero: &mut Role, dice: &mut Dice) {
    hero[MpNature] = dice.roll(2);
    hero[MaxMp] = dice.within(21..=40);
    for stat in ROLLED_ABILITIES {
        hero[stat] = dice.within(21..=30);
    }
    hero[Growth] = dice.within(3..=7);
    hero[MaxHp] = 29 + 3 * hero[Growth];
    // Two heroes in ten are slow to learn, and two are quick.
    hero[Aptitude] = match dice.roll(10) {
        0..=1 => dice.within(30..=64),
        2..=7 => dice.within(60..=79),
        _ => dice.within(75..=94),
    };
    hero.restore();
}

/// The dice are rolled once for all of the levels.
pub fn level_up(role: &mut Role, levels: i32, dice: &mut Dice) {
    // The more that goes into attack, speed and defence, the less goes into MP.
    let greatest_gain = ((role[Aptitude] + 30) / 20).clamp(2, 6);
    let gain = dice.within(1..=greatest_gain);
    role[Level] += levels;
    role.raise(MaxHp, 3 * levels * (role[Growth] + dice.roll(3)));
    role.raise(MaxMp, 4 * levels * (9 - gain));
    for stat in [Attack, Speed, Defence] {
        role.raise(stat, levels * gain);
    }
    role.restore();

    for stat in TRAINED_ABILITIES {
        if role[stat] > TRAINED_OVER {
            role.raise(stat, dice.roll(3));
        }
    }
    role.raise(Throwing, dice.roll(3));
}

/// What the costs of study and crafting are multiplied by: from 7 for the slowest to 1 for the quickest.
fn slowness(role: &Role) -> i32 {
    (7 - role[Aptitude] / 15).max(1)
}

/// The points that a book's next lesson takes, if it has one.
fn lesson_cost(role: &Role, book: &Item) -> Option<i32> {
    let factor = match book.teaches {
        Some(skill) => match role.known(skill).map_or(0, KnownSkill::rank) {
            KnownSkill::MAX_RANK => return None,
            rank => rank as i32 + 1,
        },
        None => PLAIN_BOOK_COST_FACTOR,
    };
    Some(book.study_cost * slowness(role) * factor)
}

/// Takes one lesson, if there are points enough, and says so.
fn study(role: &mut Role, book: &Item, tables: &Tables) -> Option<Text> {
    if role[Study] < lesson_cost(role, book)? {
        return None;
    }
    role[Study] = 0;
    for (stat, adds) in book.adds.nonzero() {
        match stat {
            MpNature if adds == ANY_MP_NATURE => role[MpNature] = ANY_MP_NATURE,
            MpNature | Hp | Mp | Stamina | Poison => {}
            _ => {
                role.raise(stat, adds);
            }
        }
    }

    let news = words("{} 修練 {} 成功", "{} has mastered a lesson of {}").with(&role.name).with(&book.name);
    let Some(skill) = book.teaches else { return Some(news) };
    match role.skills.iter().position(|known| known.skill == skill) {
        Some(place) => role.skills[place].mastery += KnownSkill::MASTERY_PER_RANK,
        None if role.skills.len() < Role::MAX_SKILLS => role.learn(KnownSkill { skill, mastery: 0 }, None),
        None => return Some(news),
    }
    let shown_rank = role.known(skill)?.rank() as i32 + 1;
    let with_rank = words("{}\n{} 升為第 {} 級", "{}\n{} is now rank {}");
    Some(with_rank.with(news).with(&tables.skills[skill].name).with(shown_rank))
}

/// Makes one of a book's products at random, if there are points and material enough, and says so.
fn craft(role: &mut Role, book: &Item, bag: &mut Bag, tables: &Tables, dice: &mut Dice) -> Option<Text> {
    let material = book.material?;
    if book.crafting_cost <= 0 || role[Crafting] < book.crafting_cost * slowness(role) {
        return None;
    }
    let mut affordable = book.products.clone();
    affordable.retain(|&(_, needed)| bag.count(material) >= needed.max(1));
    let &(product, needed) = affordable.get(dice.roll(affordable.len() as i32) as usize)?;

    let count = if bag.count(product) > 0 { dice.within(1..=3) } else { 1 };
    bag.add(product, count);
    bag.add(material, -needed);
    role[Crafting] = 0;
    Some(words("{} 製造出 {}", "{} has made {}").with(&role.name).with(&tables.items[product].name))
}

/// A victory's experience goes in equal shares to the party's survivors.
fn share_of_experience(fight: &Fight) -> i32 {
    let survivors = fight.living().filter(|(_, fighter)| fighter.side == Side::Party).count().max(1) as i32;
    if fight.outcome == Some(Outcome::Won) { fight.setup.experience / survivors } else { 0 }
}

/// Nobody leaves with less than a fifth of their HP.
fn patch_up(fighter: &mut Fighter) {
    let role = &mut fighter.role;
    role[Hp] = role[Hp].max(role[MaxHp] / 5).max(1);
    let least_stamina = if fighter.fallen { STAMINA_OF_THE_REVIVED } else { 0 };
    role[Stamina] = role[Stamina].max(least_stamina);
}

/// Eight tenths of it count towards study too, and as much towards crafting.
fn gain_experience(role: &mut Role, earned: i32) {
    role.raise(Experience, earned);
    role.raise(Study, earned * 8 / 10);
    role.raise(Crafting, earned * 8 / 10);
}

pub fn award(rules: &Classic, fight: &mut Fight, lenient: bool) -> Vec<Text> {
    let teaches = lenient || fight.outcome == Some(Outcome::Won);
    let share = share_of_experience(fight);
    let Fight { fighters, bag, dice, tables, .. } = fight;
    let mut gains = Vec::new();
    let mut news = Vec::new();
    for fighter in fighters.iter_mut().filter(|fighter| fighter.side == Side::Party) {
        patch_up(fighter);
        let earned = if fighter.fallen { fighter.earned } else { fighter.earned + share };
        let role = &mut fighter.role;
        gain_experience(role, earned);
        if !teaches {
            continue;
        }
        gains.push(words("{} 獲得經驗 {}", "{} gains {} experience").with(&role.name).with(earned));
        news.extend(role.take_earned_levels(rules, dice));
        if let Some(book) = role.book {
            news.extend(study(role, &tables.items[book], tables));
            news.extend(craft(role, &tables.items[book], bag, tables, dice));
        }
    }
    // The gains share one page.
    Text::lines(gains).into_iter().chain(news).collect()
}
