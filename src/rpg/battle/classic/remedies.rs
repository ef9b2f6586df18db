//! Poisoning, curing, healing, medicine and hidden weapons.

use glam::IVec2;

use crate::rpg::battle::{ActionResult, Aid, Fight, Side, StatChange};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{Id, Item, Role, Stat};
use crate::rpg::dice::Dice;

/// Returns the change in the patient's poison or HP.
pub fn apply(aid: Aid, ability: i32, patient: &mut Role, dice: &mut Dice) -> i32 {
    match aid {
        Aid::Poison => patient.raise(Poison, ((ability - patient[Resistance]) / 4).max(0)),
        Aid::Cure => {
            let amount = (ability / 3 + dice.swing(10)).max(0);
            patient.raise(Poison, if patient[Poison] > ability + 20 { 0 } else { -amount })
        }
        Aid::Heal if patient[Injury] > ability + 20 => 0,
        Aid::Heal => {
            let (over, under) = match patient[Injury] {
                ..=25 => (4, 5),
                26..=50 => (3, 4),
                51..=75 => (2, 3),
                _ => (1, 2),
            };
            patient.raise(Injury, -ability);
            patient.raise(Hp, dice.roll(5) + ability * over / under)
        }
    }
}

pub fn aid(fight: &mut Fight, aid: Aid, at: IVec2) -> ActionResult {
    let (stat, stamina, flourish) = match aid {
        Aid::Poison => (Poison, 2, 30),
        Aid::Cure => (Poison, 2, 36),
        Aid::Heal => (Hp, 4, 0),
    };
    let (ability, mut marks) = (fight.actor().role[aid.ability()], Vec::new());
    for fighter in fight.targets_on(&[at], aid != Aid::Poison) {
        let change = apply(aid, ability, &mut fight.fighters[fighter].role, &mut fight.dice);
        marks.push(StatChange { fighter, change: Some((stat, change)) });
    }
    let actor = fight.actor_mut();
    actor.role.raise(Stamina, -stamina);
    actor.earned += 1;
    ActionResult {
        title: aid.ability().name(),
        swing: Some(0),
        sound: None,
        flourish: Some(Id(flourish)),
        cells: vec![at],
        marks,
    }
}

/// Nothing is thrown at an empty cell.
pub fn throw(fight: &mut Fight, id: Id, at: IVec2) -> Option<ActionResult> {
    let (fighter, item) = (*fight.targets_on(&[at], false).first()?, fight.tables.items[id].clone());
    let (throwing, is_ours) = (fight.actor().role[Throwing], fight.actor().side == Side::Party);
    let (victim, dice) = (&mut fight.fighters[fighter].role, &mut fight.dice);
    let shrugged = match victim[Injury] {
        ..=0 => 4,
        1..=33 => 3,
        34..=66 => 2,
        _ => 1,
    };
    let change = (item.adds[Hp] / shrugged - dice.roll(5) - 2 * throwing) / 3;
    victim.raise(Hp, change);
    victim.raise(Injury, -change / 4);
    let poison = match item.adds[Poison] {
        poison if !is_ours => poison,
        1.. if victim[Resistance] >= 100 => 0,
        poison @ 1.. => ((poison - throwing) / 2 - victim[Resistance]).max(0) / 2,
        poison => poison / 2 + dice.swing(5),
    };
    victim.raise(Poison, poison);
    fight.spend(id);
    let marks = vec![StatChange { fighter, change: Some((Hp, change)) }];
    Some(ActionResult {
        title: item.name,
        swing: Some(0),
        sound: None,
        flourish: item.flourish,
        cells: vec![at],
        marks,
    })
}

pub fn swallow(item: &Item, role: &mut Role, dice: &mut Dice) -> Vec<(Stat, i32)> {
    let before = role.stats.clone();
    for (stat, adds) in item.adds.nonzero() {
        match stat {
            Hp if adds > 0 => {
                let gain = adds - role[Injury] / 2 + dice.roll(10);
                role.raise(Hp, if gain < 0 { 5 + dice.roll(5) } else { gain });
                role.raise(Injury, -adds / 4);
            }
            Hp => {
                let loss = adds + 50 - role[Injury] / 2 - dice.roll(10);
                let loss = if loss > 0 { -5 - dice.roll(5) } else { loss };
                role[Hp] = (role[Hp] + (loss - 3 * role[Throwing]) / 3).max(1);
            }
            Poison if adds < 0 => _ = role.raise(Poison, (adds / 2 + dice.swing(5)).min(0)),
            Poison => _ = role.raise(Poison, ((role[Throwing] + adds) / 2 - role[Resistance]).max(0) / 2),
            MpNature if adds == 2 => role[MpNature] = 2,
            MpNature | Morality | DoubleStrike => {}
            Mp | MaxMp | MaxHp | Stamina => _ = role.raise(stat, adds),
            // Abilities have no cap here.
            _ => role[stat] = (role[stat] + adds).clamp(0, i16::MAX.into()),
        }
    }
    Stat::ALL.iter().map(|&stat| (stat, role[stat] - before[stat])).filter(|change| change.1 != 0).collect()
}
