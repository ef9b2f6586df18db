//! Poisoning, curing, healing, medicine and hidden weapons.

use glam::IVec2;

use crate::rpg::battle::{ActionResult, Aid, Fight, Side, StatChange};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{ANY_MP_NATURE, Id, Item, Role, Stat, Stats};
use crate::rpg::dice::Dice;

/// An ailment that is more than this above the ability is beyond it.
const TREATABLE_MARGIN: i32 = 20;
const IMMUNE_RESISTANCE: i32 = 100;
const EXPERIENCE_FOR_AID: i32 = 1;
/// Aids and throws are shown with a fighter's first swing.
const FIRST_SWING: Option<usize> = Some(0);

/// The original's numbers for what is seen on the patient.
const POISON_FLOURISH: Id = Id(30);
const CURE_FLOURISH: Id = Id(36);
const HEAL_FLOURISH: Id = Id(0);

/// Returns the change in the patient's poison or HP.
pub fn apply(aid: Aid, ability: i32, patient: &mut Role, dice: &mut Dice) -> i32 {
    match aid {
        Aid::Poison => patient.raise(Poison, ((ability - patient[Resistance]) / 4).max(0)),
        Aid::Cure => cure(ability, patient, dice),
        Aid::Heal => heal(ability, patient, dice),
    }
}

/// The dice are rolled even for a poison that is beyond it.
fn cure(ability: i32, patient: &mut Role, dice: &mut Dice) -> i32 {
    let amount = (ability / 3 + dice.spread(10)).max(0);
    let is_treatable = patient[Poison] <= ability + TREATABLE_MARGIN;
    patient.raise(Poison, if is_treatable { -amount } else { 0 })
}

/// The worse the injury, the less HP comes back.
fn heal(ability: i32, patient: &mut Role, dice: &mut Dice) -> i32 {
    if patient[Injury] > ability + TREATABLE_MARGIN {
        return 0;
    }
    let hp = match patient[Injury] {
        ..=25 => ability * 4 / 5,
        26..=50 => ability * 3 / 4,
        51..=75 => ability * 2 / 3,
        _ => ability / 2,
    };
    patient.raise(Injury, -ability);
    patient.raise(Hp, hp + dice.roll(5))
}

/// It takes the actor's turn and stamina even if nobody is there.
pub fn give_aid(fight: &mut Fight, aid: Aid, at: IVec2) -> ActionResult {
    let (shown_stat, stamina_cost, flourish) = match aid {
        Aid::Poison => (Poison, 2, POISON_FLOURISH),
        Aid::Cure => (Poison, 2, CURE_FLOURISH),
        Aid::Heal => (Hp, 4, HEAL_FLOURISH),
    };
    let ability = fight.actor().role[aid.ability()];
    let patient = if aid.is_friendly() { fight.ally_at(at) } else { fight.foe_at(at) };
    let mut marks = Vec::new();
    if let Some(patient) = patient {
        let change = apply(aid, ability, &mut fight.fighters[patient].role, &mut fight.dice);
        marks.push(StatChange::new(patient, shown_stat, change));
    }

    let actor = fight.actor_mut();
    actor.role.raise(Stamina, -stamina_cost);
    actor.earned += EXPERIENCE_FOR_AID;
    ActionResult {
        title: aid.ability().name(),
        swing: FIRST_SWING,
        sound: None,
        flourish: Some(flourish),
        cells: vec![at],
        marks,
    }
}

/// Nothing is thrown at an empty cell.
pub fn throw(fight: &mut Fight, id: Id, at: IVec2) -> Option<ActionResult> {
    let target = fight.foe_at(at)?;
    let item = fight.tables.items[id].clone();
    let throwing = fight.actor().role[Throwing];
    let thrower_side = fight.actor().side;

    let victim = &mut fight.fighters[target].role;
    let hp_change = thrown_hp_change(&item, throwing, victim, &mut fight.dice);
    victim.raise(Hp, hp_change);
    victim.raise(Injury, -hp_change / 4);
    let poison = match thrower_side {
        Side::Party => thrown_poison(&item, throwing, victim, &mut fight.dice),
        Side::Enemies => item.adds[Poison],
    };
    victim.raise(Poison, poison);
    fight.spend(id);

    let marks = vec![StatChange::new(target, Hp, hp_change)];
    Some(ActionResult {
        title: item.name,
        swing: FIRST_SWING,
        sound: None,
        flourish: item.flourish,
        cells: vec![at],
        marks,
    })
}

/// It is negative, as a hidden weapon's HP is. The injured take more of that.
fn thrown_hp_change(item: &Item, throwing: i32, victim: &Role, dice: &mut Dice) -> i32 {
    let divisor = match victim[Injury] {
        ..=0 => 4,
        1..=33 => 3,
        34..=66 => 2,
        _ => 1,
    };
    (item.adds[Hp] / divisor - dice.roll(5) - 2 * throwing) / 3
}

/// The original subtracts the thrower's ability here, where its formula for medicine adds it.
fn thrown_poison(item: &Item, throwing: i32, victim: &Role, dice: &mut Dice) -> i32 {
    let poison = item.adds[Poison];
    if poison <= 0 {
        poison / 2 + dice.spread(5)
    } else if victim[Resistance] >= IMMUNE_RESISTANCE {
        0
    } else {
        ((poison - throwing) / 2 - victim[Resistance]).max(0) / 2
    }
}

/// Returns each stat that changed, and by how much.
pub fn take_medicine(item: &Item, role: &mut Role, dice: &mut Dice) -> Vec<(Stat, i32)> {
    let before = role.stats.clone();
    for (stat, adds) in item.adds.nonzero() {
        match stat {
            Hp if adds > 0 => restore_hp(adds, role, dice),
            Hp => lose_hp(adds, role, dice),
            Poison => {
                let change = swallowed_poison(adds, role, dice);
                role.raise(Poison, change);
            }
            MpNature if adds == ANY_MP_NATURE => role[MpNature] = ANY_MP_NATURE,
            MpNature | Morality | DoubleStrike => {}
            Mp | MaxMp | MaxHp | Stamina => {
                role.raise(stat, adds);
            }
            // As in the original, medicine can take an ability past its cap.
            _ => role[stat] = (role[stat] + adds).clamp(0, Stats::LIMIT),
        }
    }
    Stat::ALL.iter().map(|&stat| (stat, role[stat] - before[stat])).filter(|&(_, by)| by != 0).collect()
}

/// Injury weakens a medicine, but never to nothing.
fn restore_hp(adds: i32, role: &mut Role, dice: &mut Dice) {
    let mut gain = adds - role[Injury] / 2 + dice.roll(10);
    if gain < 0 {
        gain = dice.within(5..=9);
    }
    role.raise(Hp, gain);
    role.raise(Injury, -adds / 4);
}

/// `adds` is negative. No medicine kills.
fn lose_hp(adds: i32, role: &mut Role, dice: &mut Dice) {
    let mut change = adds + 50 - role[Injury] / 2 - dice.roll(10);
    if change > 0 {
        change = -dice.within(5..=9);
    }
    role[Hp] = (role[Hp] + (change - 3 * role[Throwing]) / 3).max(1);
}

fn swallowed_poison(adds: i32, role: &Role, dice: &mut Dice) -> i32 {
    let is_antidote = adds < 0;
    if is_antidote {
        (adds / 2 + dice.spread(5)).min(0)
    } else {
        ((role[Throwing] + adds) / 2 - role[Resistance]).max(0) / 2
    }
}
