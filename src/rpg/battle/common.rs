//! What both rule sets do alike.

use glam::IVec2;

use super::{ActionResult, BattleRules, Fight, Outcome, Side, StatChange};
use crate::rpg::content::{Id, Role, Skill, Stat, Text, words};
use crate::rpg::dice::Dice;

impl ActionResult {
    pub(super) fn of(skill: &Skill, cells: &[IVec2]) -> Self {
        let (title, swing) = (skill.name.clone(), Some(skill.kind.clamp(0, 4) as usize));
        Self {
            title,
            swing,
            sound: skill.sound,
            flourish: skill.flourish,
            cells: cells.into(),
            marks: Vec::new(),
        }
    }
}

impl Fight {
    pub(super) fn swallow(&mut self, id: Id, fighter: usize, rules: &dyn BattleRules) -> ActionResult {
        let item = self.tables.items[id].clone();
        let changes = rules.swallow(&item, &mut self.fighters[fighter].role, &mut self.dice);
        if !changes.is_empty() {
            self.spend(id);
        }
        let marks =
            changes.into_iter().take(1).map(|change| StatChange { fighter, change: Some(change) }).collect();
        let (cells, flourish) = (vec![self.fighters[fighter].cell], item.flourish);
        ActionResult { title: item.name, flourish, cells, marks, ..ActionResult::default() }
    }

    /// Takes HP from each of the living, but never the last.
    pub(super) fn wear_down(&mut self, loss: impl Fn(&Role) -> i32) -> Vec<StatChange> {
        let living = self.fighters.iter_mut().enumerate().filter(|entry| !entry.1.fallen);
        let changes = living.map(|(number, fighter)| {
            let role = &mut fighter.role;
            (number, role.raise(Stat::Hp, -loss(role).min(role[Stat::Hp] - 1).max(0)))
        });
        changes
            .filter(|entry| entry.1 != 0)
            .map(|(fighter, by)| StatChange { fighter, change: Some((Stat::Hp, by)) })
            .collect()
    }

    pub(super) fn share_of_experience(&self) -> i32 {
        let survivors = self.living().filter(|entry| entry.1.side == Side::Party).count().max(1) as i32;
        if self.outcome == Some(Outcome::Won) { self.setup.experience / survivors } else { 0 }
    }
}

impl Role {
    /// Takes any levels that its experience has earned.
    pub(super) fn advance(&mut self, rules: &dyn BattleRules, dice: &mut Dice) -> Option<Text> {
        let is_earned =
            |level: &i32| rules.next_level(*level).is_some_and(|needed| self[Stat::Experience] >= needed);
        let levels =
            Some((self[Stat::Level]..).take_while(is_earned).count() as i32).filter(|&levels| levels > 0)?;
        rules.level_up(self, levels, dice);
        Some(words("{} 升到第 {} 級", "{} reaches level {}").with(&self.name).with(self[Stat::Level]))
    }
}
