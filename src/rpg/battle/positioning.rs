//! Where the computer moves a fighter to, under any rules.

use std::cmp::Reverse;

use glam::IVec2;

use super::{Area, BattleAction, Command, Fight, Fighter, Plan};
use crate::rpg::content::Shape;
use crate::rpg::flood_fill::FloodFill;

impl Plan {
    /// Walks to a cell, and there does something that needs no aiming.
    pub(super) fn at(cell: IVec2, action: BattleAction) -> Self {
        Self { walk_to: cell, command: Command { action, at: cell } }
    }

    /// Walks to a cell, and from there aims at another.
    pub(super) fn aimed(walk_to: IVec2, action: BattleAction, at: IVec2) -> Self {
        Self { walk_to, command: Command { action, at } }
    }
}

/// The cells from which an action could hit one target.
pub(super) struct FiringCells {
    area: Area,
    target: IVec2,
    /// Aiming is the same both ways, so this spreads from the target.
    aimable: FloodFill,
}

impl FiringCells {
    pub fn new(fight: &Fight, area: Area, target: IVec2) -> Self {
        Self { area, target, aimable: fight.aimable_cells(target, area.reach) }
    }

    /// How far the target is from a cell, if it can be hit from there.
    pub fn range_from(&self, cell: IVec2) -> Option<i32> {
        match self.area.shape {
            Shape::Single | Shape::Square => self.aimable.distance(cell),
            Shape::Line | Shape::Cross => {
                let is_in_line = cell.x == self.target.x || cell.y == self.target.y;
                let distance = cell.manhattan_distance(self.target) as i32;
                (is_in_line && distance <= self.area.reach).then_some(distance)
            }
        }
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        self.range_from(cell).is_some()
    }
}

impl Fight {
    /// Where to stand to hit a target: here if that will do, or else the nearest cell at the greatest range.
    pub(super) fn cell_to_hit_from(&self, area: Area, target: IVec2) -> Option<IVec2> {
        let firing = FiringCells::new(self, area, target);
        if firing.contains(self.actor().cell) {
            return Some(self.actor().cell);
        }
        let walkable = self.walkable_cells();
        walkable
            .cells()
            .filter(|&cell| firing.contains(cell))
            .min_by_key(|&cell| Reverse(firing.range_from(cell)))
    }

    /// The cell within reach that is fewest steps from a target, going round walls and, if it can, fighters.
    pub(super) fn cell_towards(&self, target: IVec2) -> IVec2 {
        let here = self.actor().cell;
        let mut routes = self.routes_round_fighters(target);
        if routes.distance(here).is_none() {
            routes = FloodFill::new(target, i32::MAX, |_, to| self.field.is_walkable(to));
        }
        let remoteness =
            |&cell: &IVec2| (routes.distance(cell).unwrap_or(i32::MAX), cell.manhattan_distance(target));
        self.walkable_cells().cells().min_by_key(remoteness).unwrap_or(here)
    }

    /// Spreads from a target, and no further than the actor.
    fn routes_round_fighters(&self, target: IVec2) -> FloodFill {
        let here = self.actor().cell;
        let mut has_reached_actor = false;
        FloodFill::new(target, i32::MAX, |from, to| {
            has_reached_actor |= from == here;
            let is_free = to == here || self.at(to).is_none();
            !has_reached_actor && self.field.is_walkable(to) && is_free
        })
    }

    /// The cell, among those that take all the steps there are, that is furthest from the foes.
    pub(super) fn cell_to_retreat_to(&self) -> IVec2 {
        let walkable = self.walkable_cells();
        let safety = |cell: IVec2| self.foes().map(|(_, foe)| foe.cell.manhattan_distance(cell)).sum::<u32>();
        let furthest = walkable.cells().filter(|&cell| walkable.distance(cell) == Some(self.actor().steps));
        furthest.min_by_key(|&cell| Reverse(safety(cell))).unwrap_or(self.actor().cell)
    }

    pub(super) fn nearest_foe(&self, from: IVec2) -> Option<&Fighter> {
        self.foes().map(|(_, foe)| foe).min_by_key(|foe| foe.cell.manhattan_distance(from))
    }
}
