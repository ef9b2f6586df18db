//! Attacks with a skill.

use glam::IVec2;

use super::Classic;
use crate::rpg::battle::{ActionResult, Fight, StatChange};
use crate::rpg::content::Stat::*;
use crate::rpg::content::{Id, Role, Shape, Skill, SkillEffect, Stat};

const MAX_MASTERY: i32 = 999;

pub fn cost(base: i32, rank: usize) -> i32 {
    base * (rank.div_ceil(2) as i32)
}

pub fn affordable_rank(role: &Role, skill: Id, base: i32) -> usize {
    let real = role.known(skill).map_or(0, |known| known.rank());
    (0..=real).rfind(|&rank| cost(base, rank) <= role[Mp]).unwrap_or(0)
}

/// What a side's sages add to both its attack and its defence.
fn lore(fight: &Fight, friendly: bool) -> i32 {
    fight.side(friendly).map(|entry| entry.1.role[Lore]).filter(|&lore| lore > 80).sum::<i32>() * 2
}

impl Classic {
    pub(super) fn strike(&self, fight: &mut Fight, id: Id, cells: &[IVec2]) -> Vec<ActionResult> {
        let skill = fight.tables.skills[id].clone();
        let drains = skill.harm == SkillEffect::Drain && matches!(skill.shape, Shape::Single | Shape::Square);
        let mut blows = Vec::new();
        for _ in 0..=i32::from(fight.actor().role[DoubleStrike] == 1) {
            let rank = affordable_rank(&fight.actor().role, id, skill.cost);
            let mut marks = Vec::new();
            for fighter in fight.targets_on(cells, false) {
                let change = if drains {
                    drain(fight, &skill, rank, fighter)
                } else {
                    self.wound(fight, (id, &skill), rank, fighter)
                };
                marks.push(StatChange { fighter, change: Some(change) });
            }
            let practice = 1 + fight.dice.roll(2);
            let actor = fight.actor_mut();
            actor.earned += 2;
            actor.role.raise(Mp, -cost(skill.cost, rank));
            for known in actor.role.skills.iter_mut().filter(|known| known.skill == id) {
                known.mastery = (known.mastery + practice).min(MAX_MASTERY);
            }
            blows.push(ActionResult { marks, ..ActionResult::of(&skill, cells) });
        }
        fight.actor_mut().role.raise(Stamina, -3);
        blows
    }

    fn wound(&self, fight: &mut Fight, (id, skill): (Id, &Skill), rank: usize, victim: usize) -> (Stat, i32) {
        let (ours, theirs) = (lore(fight, true), lore(fight, false));
        let (attacker, target, items) =
            (&fight.fighters[fight.turn()], &fight.fighters[victim], &fight.tables.items);
        let (role, distance) = (&attacker.role, attacker.cell.manhattan_distance(target.cell) as i32);
        let pair = self
            .pairs
            .iter()
            .find(|pair| role.weapon == Some(pair.0) && pair.1 == id)
            .map_or(0, |pair| pair.2);
        let attack = (3 * role[Attack] + skill.power[rank]) / 2 + role.equipped(Attack, items) - role[Attack]
            + pair
            + ours;
        let defence = target.role.equipped(Defence, items) + theirs;

        let mut harm = 2 * (attack - 3 * defence) / 3 + fight.dice.swing(20);
        if harm <= 0 {
            harm = attack / 10 + fight.dice.swing(4);
        }
        if harm >= 0 {
            harm += role[Stamina] / 15 + target.role[Injury] / 20;
            harm = if distance > 10 { 2 * harm / 3 } else { harm * (100 - 3 * (distance - 1)) / 100 };
        }
        let (harm, venom) = (harm.max(1), (rank as i32 + 1) * skill.poison + role[Venom]);

        let target = &mut fight.fighters[victim].role;
        let earned = harm / 5 + if harm > target[Hp] { 10 * target[Level] } else { 0 };
        target.raise(Hp, -harm);
        target.raise(Injury, harm / 10);
        if venom > target[Resistance] && target[Resistance] < 90 {
            target.raise(Poison, (venom - target[Resistance]) / 15);
        }
        fight.actor_mut().earned += earned;
        (Hp, -harm)
    }
}

fn drain(fight: &mut Fight, skill: &Skill, rank: usize, victim: usize) -> (Stat, i32) {
    let (luck, growth) = (fight.dice.swing(3), fight.dice.roll(skill.gained[rank] / 2));
    let attacker = &mut fight.actor_mut().role;
    attacker.raise(MaxMp, growth);
    attacker.raise(Mp, skill.gained[rank] + luck);
    let taken = skill.drained[rank] + fight.dice.swing(3);
    (Mp, fight.fighters[victim].role.raise(Mp, -taken.max(0)))
}
