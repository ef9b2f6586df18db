//! How the computer fights under the simple rules: it heals the badly hurt, and otherwise goes for whoever has
//! least HP, with the best that it can use now.

use std::cmp::Reverse;

use glam::IVec2;

use super::Simple;
use crate::rpg::battle::positioning::FiringCells;
use crate::rpg::battle::{Area, BattleAction, BattleRules, Fight, Fighter, Plan};
use crate::rpg::content::Stat::*;
use crate::rpg::flood_fill::FloodFill;

/// Now and then it acts on a whim, and takes any of this many best plans.
const WHIM_CHOICES: usize = 3;

/// How good a plan is. The least is best, field by field.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
struct Preference {
    is_hostile: bool,
    target_hp: i32,
    worth: Reverse<i32>,
}

/// A cell to act from.
struct ActingCell {
    cell: IVec2,
    targets_hit: i32,
    range: i32,
}

impl Simple {
    pub(super) fn choose_plan(&self, fight: &mut Fight) -> Plan {
        let is_whim = fight.dice.roll(100) < self.tuning.whim_percent;
        let plans = self.plans_within_reach(fight);
        let choice = if is_whim { fight.dice.roll(plans.len().min(WHIM_CHOICES) as i32) as usize } else { 0 };
        plans.get(choice).copied().unwrap_or_else(|| close_in(fight))
    }

    /// The best way to use each action on each target within reach, best first.
    fn plans_within_reach(&self, fight: &Fight) -> Vec<Plan> {
        let role = &fight.actor().role;
        let walkable = fight.walkable_cells();
        let usable = role.skills.iter().filter(|known| self.skill_cost(fight, known.skill).is_usable);
        let mut plans = Vec::new();
        for action in usable.map(|known| BattleAction::Skill(known.skill)).chain([BattleAction::Attack]) {
            let Some(skill) = self.skill_for(fight, action) else { continue };
            let area = super::area_of(&skill);
            for (_, target) in fight.living().filter(|(_, fighter)| is_target(fight, area, fighter)) {
                let Some(from) = best_cell(fight, &walkable, area, target.cell) else { continue };
                let worth = from.targets_hit * (role[Attack] + skill.power[0] + skill.poison);
                let preference = Preference {
                    is_hostile: !area.friendly,
                    target_hp: target.role[Hp],
                    worth: Reverse(worth),
                };
                plans.push((preference, Plan::aimed(from.cell, action, target.cell)));
            }
        }
        plans.sort_by_key(|&(preference, _)| preference);
        plans.into_iter().map(|(_, plan)| plan).collect()
    }
}

/// Healing is only for one who is down to half.
fn is_target(fight: &Fight, area: Area, fighter: &Fighter) -> bool {
    if area.friendly {
        fight.is_ally(fighter) && 2 * fighter.role[Hp] <= fighter.role[MaxHp]
    } else {
        !fight.is_ally(fighter)
    }
}

/// The one that hits most targets, and among those the one at the greatest range.
fn best_cell(fight: &Fight, walkable: &FloodFill, area: Area, target: IVec2) -> Option<ActingCell> {
    let firing = FiringCells::new(fight, area, target);
    // One who aims at his own cell must not walk off it.
    let aims_at_self = target == fight.actor().cell;
    let candidates = walkable.cells().filter(|&cell| !aims_at_self || cell == target).filter_map(|cell| {
        let range = firing.range_from(cell)?;
        let targets_hit = fight.targets_on(&area.cells(cell, target), area.friendly).len() as i32;
        Some(ActingCell { cell, targets_hit, range })
    });
    candidates.min_by_key(|from| Reverse((from.targets_hit, from.range)))
}

/// Walks towards the foe with least HP, and rests.
fn close_in(fight: &Fight) -> Plan {
    let here = fight.actor().cell;
    let prey = fight.foes().min_by_key(|(_, foe)| (foe.role[Hp], foe.cell.manhattan_distance(here)));
    let cell = prey.map_or(here, |(_, foe)| fight.cell_towards(foe.cell));
    Plan::at(cell, BattleAction::Rest)
}
