//! What both rule sets do alike.

use glam::IVec2;

use super::{ActionResult, BattleRules, Fight, Fighter, StatChange};
use crate::rpg::content::{Id, Role, Skill, Stat, Text, words};
use crate::rpg::dice::Dice;

impl ActionResult {
    /// Of a skill, with no marks yet.
    pub(super) fn of(skill: &Skill, cells: &[IVec2]) -> Self {
        Self {
            title: skill.name.clone(),
            swing: Some(skill.kind.clamp(0, Role::SWING_KINDS as i32 - 1) as usize),
            sound: skill.sound,
            flourish: skill.flourish,
            cells: cells.into(),
            marks: Vec::new(),
        }
    }
}

impl StatChange {
    pub(super) fn new(fighter: usize, stat: Stat, by: i32) -> Self {
        Self { fighter, change: Some((stat, by)) }
    }
}

impl Fight {
    /// Gives a fighter one of the actor's medicines. Only its first effect is shown.
    pub(super) fn give_medicine(&mut self, id: Id, fighter: usize, rules: &dyn BattleRules) -> ActionResult {
        let item = self.tables.items[id].clone();
        let changes = rules.take_medicine(&item, &mut self.fighters[fighter].role, &mut self.dice);
        let mut marks = Vec::new();
        if let Some(&(stat, by)) = changes.first() {
            self.spend(id);
            marks.push(StatChange::new(fighter, stat, by));
        }
        let cells = vec![self.fighters[fighter].cell];
        ActionResult { title: item.name, flourish: item.flourish, cells, marks, ..ActionResult::default() }
    }

    /// Takes HP from each of the living, but never the last.
    pub(super) fn drain_hp(&mut self, loss_of: impl Fn(&Role) -> i32) -> Vec<StatChange> {
        let mut marks = Vec::new();
        for (number, Fighter { role, fallen, .. }) in self.fighters.iter_mut().enumerate() {
            if *fallen {
                continue;
            }
            let loss = loss_of(role).min(role[Stat::Hp] - 1).max(0);
            let change = role.raise(Stat::Hp, -loss);
            if change != 0 {
                marks.push(StatChange::new(number, Stat::Hp, change));
            }
        }
        marks
    }
}

impl Role {
    /// Takes any levels that its experience has earned, and says so.
    pub(super) fn take_earned_levels(&mut self, rules: &dyn BattleRules, dice: &mut Dice) -> Option<Text> {
        let mut level = self[Stat::Level];
        while rules.next_level(level).is_some_and(|needed| self[Stat::Experience] >= needed) {
            level += 1;
        }
        if level == self[Stat::Level] {
            return None;
        }
        rules.level_up(self, level - self[Stat::Level], dice);
        Some(words("{} 升到第 {} 級", "{} reaches level {}").with(&self.name).with(self[Stat::Level]))
    }
}
