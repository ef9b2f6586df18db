//! Footwork, which the computer needs under any rules.

use glam::IVec2;

use super::{Area, BattleAction, Command, Fight, Plan};
use crate::rpg::content::Shape;
use crate::rpg::flood_fill::FloodFill;

impl Fight {
    pub(super) fn stay(&self, deed: BattleAction) -> Plan {
        Self::stand(self.actor().cell, deed)
    }

    pub(super) fn stand(cell: IVec2, deed: BattleAction) -> Plan {
        Plan { walk_to: cell, command: Command { deed, at: cell } }
    }

    /// How far a target is from each cell that `area` could hit it from.
    pub(super) fn ranges(&self, area: Area, target: IVec2) -> impl Fn(IVec2) -> Option<i32> + use<> {
        let aims = self.aimable_cells(target, area.reach);
        move |cell| match area.shape {
            Shape::Single | Shape::Square => aims.distance(cell),
            Shape::Line | Shape::Cross => {
                let distance = cell.manhattan_distance(target) as i32;
                (cell.cmpeq(target).any() && distance <= area.reach).then_some(distance)
            }
        }
    }

    /// Where to stand to hit a target: here if that will do, or else the nearest cell at the greatest range.
    pub(super) fn stance(&self, area: Area, target: IVec2) -> Option<IVec2> {
        let range = self.ranges(area, target);
        let here = Some(self.actor().cell).filter(|&cell| range(cell).is_some());
        here.or_else(|| {
            self.walkable_cells()
                .cells()
                .filter_map(|cell| Some((cell, range(cell)?)))
                .min_by_key(|entry| -entry.1)
                .map(|entry| entry.0)
        })
    }

    /// The cell within reach that is fewest steps from a target, going round walls and, if it can, fighters.
    pub(super) fn towards(&self, target: IVec2) -> IVec2 {
        let (here, walks) = (self.actor().cell, self.walkable_cells());
        let around_all = FloodFill::new(target, i32::MAX, {
            // The flood need go no further than the actor.
            let mut arrived = false;
            move |from, to| {
                arrived |= from == here;
                !arrived && self.field.is_walkable(to) && (to == here || self.at(to).is_none())
            }
        });
        let routes = match around_all.distance(here) {
            Some(_) => around_all,
            None => FloodFill::new(target, i32::MAX, |_, to| self.field.is_walkable(to)),
        };
        walks
            .cells()
            .min_by_key(|&cell| (routes.distance(cell).unwrap_or(i32::MAX), cell.manhattan_distance(target)))
            .unwrap_or(here)
    }

    /// The cell, among those that take all the steps there are, that is furthest from the enemy.
    pub(super) fn refuge(&self) -> IVec2 {
        let walks = self.walkable_cells();
        let safety = |cell: IVec2| self.foes().map(|foe| foe.1.cell.manhattan_distance(cell)).sum::<u32>();
        let furthest = walks.cells().filter(|&cell| walks.distance(cell) == Some(self.actor().steps));
        furthest.min_by_key(|&cell| std::cmp::Reverse(safety(cell))).unwrap_or(self.actor().cell)
    }

    pub(super) fn nearest_foe(&self, from: IVec2) -> Option<usize> {
        self.foes().min_by_key(|foe| foe.1.cell.manhattan_distance(from)).map(|foe| foe.0)
    }
}
