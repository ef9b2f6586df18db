//! How the turns and rounds of a fight follow each other, under a set of rules.

use glam::IVec2;

use super::{ActionResult, BattleAction, BattleRules, Command, Fight, Fighter, Outcome, Side, StatChange};
use crate::rpg::content::{Facing, Stat};

impl Fight {
    /// After so many, a fight with no player is a draw.
    pub const MAX_ROUNDS: u32 = 500;

    /// Turns each fighter to face the first foe, and begins the first round.
    pub fn begin(&mut self, rules: &dyn BattleRules) {
        for number in 0..self.fighters.len() {
            let Fighter { side, cell, .. } = self.fighters[number];
            let foe = self.fighters.iter().find(|other| other.side != side);
            self.fighters[number].facing =
                foe.and_then(|foe| Facing::along(foe.cell - cell)).unwrap_or_default();
        }
        self.remove_fallen();
        if self.outcome.is_none() {
            self.begin_round(rules);
        }
    }

    pub fn step(&mut self, to: IVec2, rules: &dyn BattleRules) {
        let actor = self.actor_mut();
        rules.pay_for_step(actor);
        actor.facing = Facing::along(to - actor.cell).unwrap_or(actor.facing);
        actor.cell = to;
        actor.steps -= 1;
    }

    pub fn perform(&mut self, command: Command, rules: &dyn BattleRules) -> Vec<ActionResult> {
        if command.action == BattleAction::Wait {
            self.queue.push(self.turn());
            return Vec::new();
        }
        let actor = self.actor_mut();
        actor.facing = Facing::along(command.at - actor.cell).unwrap_or(actor.facing);
        rules.perform(self, command)
    }

    /// Ends a turn, and perhaps a round or the battle. Returns what the round's end did.
    pub fn end_turn(&mut self, rules: &dyn BattleRules) -> Vec<StatChange> {
        self.remove_fallen();
        if self.outcome.is_some() {
            return Vec::new();
        }
        self.queue = self.queue.iter().skip(1).copied().filter(|&next| !self.fighters[next].fallen).collect();
        if !self.queue.is_empty() {
            return Vec::new();
        }
        let marks = rules.end_round(self);
        self.begin_round(rules);
        marks
    }

    fn begin_round(&mut self, rules: &dyn BattleRules) {
        self.round += 1;
        self.queue = self.living().map(|(number, _)| number).collect();
        rules.begin_round(self);
    }

    /// And ends the battle if a side has nobody left. If neither has, the party has won.
    fn remove_fallen(&mut self) {
        for fighter in &mut self.fighters {
            fighter.fallen |= fighter.role[Stat::Hp] <= 0;
        }
        if !self.has_living(Side::Enemies) {
            self.outcome.get_or_insert(Outcome::Won);
        } else if !self.has_living(Side::Party) {
            self.outcome.get_or_insert(Outcome::Lost);
        }
    }

    fn has_living(&self, side: Side) -> bool {
        self.living().any(|(_, fighter)| fighter.side == side)
    }

    /// Lets the computer play both sides.
    pub fn play_out(&mut self, rules: &dyn BattleRules) {
        while self.outcome.is_none() && self.round < Self::MAX_ROUNDS {
            let plan = rules.plan(self);
            let mut route = self.walkable_cells().route(plan.walk_to);
            while let Some(cell) = route.pop() {
                self.step(cell, rules);
            }
            self.perform(plan.command, rules);
            self.end_turn(rules);
        }
    }
}
