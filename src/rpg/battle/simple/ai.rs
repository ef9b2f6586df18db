//! The computer goes for whoever has least HP, with the best that it can use now.

use std::cmp::Reverse;

use super::Simple;
use crate::rpg::battle::{BattleAction, BattleRules, Command, Fight, Plan};
use crate::rpg::content::Stat::*;

/// A whim is one of this many best options.
pub const WHIMS: usize = 3;

impl Simple {
    /// The best way to use each deed on each target within reach, best first.
    pub(super) fn options(&self, fight: &Fight) -> Vec<Plan> {
        let (actor, walks) = (fight.actor(), fight.walkable_cells());
        let skills = actor.role.skills.iter().filter(|known| self.skill_cost(fight, known.skill).is_usable);
        let mut options = Vec::new();
        for deed in skills.map(|known| BattleAction::Skill(known.skill)).chain([BattleAction::Attack]) {
            let Some((skill, area)) = self.skill(fight, deed).zip(self.area(fight, deed)) else { continue };
            let targets = fight.side(area.friendly).map(|entry| entry.1);
            for target in targets.filter(|target| !area.friendly || 2 * target.role[Hp] <= target.role[MaxHp])
            {
                let (at, range) = (target.cell, fight.ranges(area, target.cell));
                let stances =
                    walks.cells().filter(|&cell| at != actor.cell || cell == at).filter_map(|cell| {
                        let range = range(cell)?;
                        Some((
                            fight.targets_on(&area.cells(cell, at), area.friendly).len() as i32,
                            range,
                            cell,
                        ))
                    });
                if let Some((caught, _, walk_to)) =
                    stances.min_by_key(|&(caught, range, _)| Reverse((caught, range)))
                {
                    let worth = caught * (actor.role[Attack] + skill.power[0] + skill.poison);
                    options.push((
                        (!area.friendly, target.role[Hp], -worth),
                        Plan { walk_to, command: Command { deed, at } },
                    ));
                }
            }
        }
        options.sort_by_key(|option| option.0);
        options.into_iter().map(|option| option.1).collect()
    }

    pub(super) fn close_in(fight: &Fight) -> Plan {
        let here = fight.actor().cell;
        let prey = fight.foes().min_by_key(|(_, foe)| (foe.role[Hp], foe.cell.manhattan_distance(here)));
        Fight::stand(prey.map_or(here, |(_, foe)| fight.towards(foe.cell)), BattleAction::Rest)
    }
}
