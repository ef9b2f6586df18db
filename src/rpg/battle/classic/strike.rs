//! Attacks with a skill.

use glam::IVec2;

use super::Classic;
use crate::rpg::battle::{ActionResult, Fight, Fighter, StatChange};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{Id, KnownSkill, Role, Shape, Skill, SkillEffect};

const MAX_MASTERY: i32 = 999;
const STAMINA_COST: i32 = 3;
const EXPERIENCE_FOR_A_STRIKE: i32 = 2;
const EXPERIENCE_PER_LEVEL_FELLED: i32 = 10;
/// Lore counts only for a fighter who has more than this.
const SAGE_OVER_LORE: i32 = 80;
/// Damage falls by so much for each cell beyond the first, up to a distance. Past that it is two thirds.
const FALLOFF_PERCENT_PER_CELL: i32 = 3;
const FALLOFF_CELLS: i32 = 10;
/// No skill poisons one who has this much resistance.
const VENOM_PROOF_RESISTANCE: i32 = 90;

/// Ranks count from 0, and the cost goes up with every second one.
pub fn mp_cost(base_cost: i32, rank: usize) -> i32 {
    base_cost * rank.div_ceil(2) as i32
}

/// The highest rank, up to the one that it has, that a role has the MP for.
pub fn affordable_rank(role: &Role, skill: Id, base_cost: i32) -> usize {
    let known_rank = role.known(skill).map_or(0, KnownSkill::rank);
    (0..=known_rank).rfind(|&rank| mp_cost(base_cost, rank) <= role[Mp]).unwrap_or(0)
}

/// What a side's sages add to both its attack and its defence.
fn lore_bonus<'a>(side: impl Iterator<Item = (usize, &'a Fighter)>) -> i32 {
    let lore = side.map(|(_, fighter)| fighter.role[Lore]);
    2 * lore.filter(|&lore| lore > SAGE_OVER_LORE).sum::<i32>()
}

/// A skill, at the rank that it is used at.
struct SkillUse<'a> {
    id: Id,
    skill: &'a Skill,
    rank: usize,
}

impl Classic {
    /// Gives a result for each strike: one, or two at the same cells.
    pub(super) fn use_skill(&self, fight: &mut Fight, id: Id, cells: &[IVec2]) -> Vec<ActionResult> {
        let skill = fight.tables.skills[id].clone();
        let strikes = if fight.actor().role[DoubleStrike] == 1 { 2 } else { 1 };
        let results = (0..strikes).map(|_| self.strike(fight, id, &skill, cells)).collect();
        fight.actor_mut().role.raise(Stamina, -STAMINA_COST);
        results
    }

    fn strike(&self, fight: &mut Fight, id: Id, skill: &Skill, cells: &[IVec2]) -> ActionResult {
        let used = SkillUse { id, skill, rank: affordable_rank(&fight.actor().role, id, skill.cost) };
        // Lines and crosses always take HP, whatever the skill says.
        let drains = skill.harm == SkillEffect::Drain && matches!(skill.shape, Shape::Single | Shape::Square);
        let mut result = ActionResult::of(skill, cells);
        for &cell in cells {
            if let Some(victim) = fight.foe_at(cell) {
                result.marks.push(if drains {
                    drain(fight, &used, victim)
                } else {
                    self.wound(fight, &used, victim)
                });
            }
        }

        let practice = fight.dice.within(1..=2);
        let actor = fight.actor_mut();
        actor.earned += EXPERIENCE_FOR_A_STRIKE;
        actor.role.raise(Mp, -mp_cost(skill.cost, used.rank));
        for known in actor.role.skills.iter_mut().filter(|known| known.skill == id) {
            known.mastery = (known.mastery + practice).min(MAX_MASTERY);
        }
        result
    }

    /// Fist, sword and blade play no part in it: they only say who can read which book.
    fn attack_of_actor(&self, fight: &Fight, used: &SkillUse) -> i32 {
        let role = &fight.actor().role;
        let from_equipment = role.equipped(Attack, &fight.tables.items) - role[Attack];
        let pair =
            self.pairs.iter().find(|&&(weapon, skill, _)| role.weapon == Some(weapon) && skill == used.id);
        let from_pair = pair.map_or(0, |&(_, _, bonus)| bonus);
        (3 * role[Attack] + used.skill.power[used.rank]) / 2
            + from_equipment
            + from_pair
            + lore_bonus(fight.allies())
    }

    fn roll_damage(&self, fight: &mut Fight, used: &SkillUse, victim: usize) -> i32 {
        let attack = self.attack_of_actor(fight, used);
        let defence =
            fight.fighters[victim].role.equipped(Defence, &fight.tables.items) + lore_bonus(fight.foes());
        let mut damage = 2 * (attack - 3 * defence) / 3 + fight.dice.spread(20);
        // A blow that the defence turns still does about a tenth of the attack.
        if damage <= 0 {
            damage = attack / 10 + fight.dice.spread(4);
        }
        if damage < 0 {
            return 1;
        }

        let attacker = fight.actor();
        let target = &fight.fighters[victim];
        damage += attacker.role[Stamina] / 15 + target.role[Injury] / 20;
        at_distance(damage, attacker.cell.manhattan_distance(target.cell) as i32).max(1)
    }

    fn wound(&self, fight: &mut Fight, used: &SkillUse, victim: usize) -> StatChange {
        let damage = self.roll_damage(fight, used, victim);
        let venom = (used.rank as i32 + 1) * used.skill.poison + fight.actor().role[Venom];

        let target = &mut fight.fighters[victim].role;
        let mut earned = damage / 5;
        // As in the original, a blow that takes exactly the last HP earns nothing more.
        if damage > target[Hp] {
            earned += EXPERIENCE_PER_LEVEL_FELLED * target[Level];
        }
        target.raise(Hp, -damage);
        target.raise(Injury, damage / 10);
        if venom > target[Resistance] && target[Resistance] < VENOM_PROOF_RESISTANCE {
            target.raise(Poison, (venom - target[Resistance]) / 15);
        }
        fight.actor_mut().earned += earned;
        StatChange::new(victim, Hp, -damage)
    }
}

fn at_distance(damage: i32, cells: i32) -> i32 {
    if cells > FALLOFF_CELLS {
        2 * damage / 3
    } else {
        damage * (100 - FALLOFF_PERCENT_PER_CELL * (cells - 1)) / 100
    }
}

/// Takes MP from the victim, and adds to the attacker's MP and its maximum.
fn drain(fight: &mut Fight, used: &SkillUse, victim: usize) -> StatChange {
    let base_gain = used.skill.gained[used.rank];
    let gain = base_gain + fight.dice.spread(3);
    let growth = fight.dice.roll(base_gain / 2);
    let attacker = &mut fight.actor_mut().role;
    attacker.raise(MaxMp, growth);
    attacker.raise(Mp, gain);

    let taken = (used.skill.drained[used.rank] + fight.dice.spread(3)).max(0);
    StatChange::new(victim, Mp, fight.fighters[victim].role.raise(Mp, -taken))
}
