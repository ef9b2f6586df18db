//! Choosing a cell, to walk to or to act on.

use std::cmp::Reverse;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::rpg::battle::{Area, BattleAction, BattleRules, Fight};
use crate::rpg::content::{Facing, Shape, Stat};

#[derive(Clone, Serialize, Deserialize)]
pub struct Aim {
    /// With none, it is a walk.
    #[serde(rename = "deed")]
    pub action: Option<(BattleAction, Area)>,
    /// The cells that can be chosen.
    pub allowed: Vec<IVec2>,
    pub cursor: IVec2,
    /// The cursor was not put there by the mouse, so the camera may follow it.
    pub by_keys: bool,
}

impl Aim {
    pub(super) fn for_walk(fight: &Fight) -> Self {
        let allowed = fight.walkable_cells().cells().collect();
        Self { action: None, allowed, cursor: fight.actor().cell, by_keys: false }
    }

    /// It starts where it catches most fighters, and among such cells where it catches the weakest.
    pub(super) fn for_action(action: BattleAction, area: Area, fight: &Fight) -> Self {
        let here = fight.actor().cell;
        let allowed: Vec<_> = match area.shape {
            Shape::Single | Shape::Square => fight.aimable_cells(here, area.reach).cells().collect(),
            Shape::Line | Shape::Cross => Area { shape: Shape::Cross, ..area }.cells(here, here),
        };
        let best = allowed.iter().copied().min_by_key(|&cell| {
            let caught = fight.targets_on(&area.cells(here, cell), area.friendly);
            let weakest = caught.iter().map(|&number| health_percent(number, fight)).min();
            (Reverse(caught.len()), weakest)
        });
        Self { action: Some((action, area)), cursor: best.unwrap_or(here), allowed, by_keys: true }
    }

    pub fn area(&self) -> Option<Area> {
        self.action.map(|(_, area)| area)
    }

    /// The cells that would be hit.
    pub fn covered(&self, fight: &Fight) -> Vec<IVec2> {
        match self.area() {
            Some(area) => area.cells(fight.actor().cell, self.cursor),
            None => vec![self.cursor],
        }
    }

    pub(super) fn step(&mut self, direction: Facing, fight: &Fight) {
        let here = fight.actor().cell;
        let next = match self.area() {
            Some(Area { shape: Shape::Line | Shape::Cross, .. }) => here + direction.step(),
            _ => self.cursor + direction.step(),
        };
        // It may cross whoever is in the way, but not stray.
        let distance = next.manhattan_distance(here);
        if self.allowed.iter().any(|cell| cell.manhattan_distance(here) >= distance) {
            self.cursor = next;
            self.by_keys = true;
        }
    }

    /// Pointing at a target's body, which is drawn over the cell behind its own, means that target.
    pub(super) fn point_at(&mut self, cell: IVec2, fight: &Fight) {
        let has_target = |cell: IVec2| {
            self.area().is_some_and(|area| !fight.targets_on(&[cell], area.friendly).is_empty())
        };
        let in_front = cell + IVec2::ONE;
        self.cursor = if !has_target(cell) && has_target(in_front) { in_front } else { cell };
        self.by_keys = false;
    }

    /// An action needs a target, except that a skill may be practised on thin air where skills have ranks.
    pub(super) fn can_be_confirmed(&self, fight: &Fight, rules: &dyn BattleRules) -> bool {
        if !self.allowed.contains(&self.cursor) {
            return false;
        }
        match self.action {
            None => true,
            Some((BattleAction::Skill(_), _)) if rules.has_ranks() => true,
            Some((_, area)) => !fight.targets_on(&self.covered(fight), area.friendly).is_empty(),
        }
    }
}

fn health_percent(fighter: usize, fight: &Fight) -> i32 {
    let role = &fight.fighters[fighter].role;
    100 * role[Stat::Hp] / role[Stat::MaxHp].max(1)
}
