//! Choosing a cell, to walk to or to strike at.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Combat, Phase};
use crate::rpg::battle::{Area, BattleAction, Command, Fight};
use crate::rpg::content::{Facing, Shape, Stat};
use crate::rpg::scenes::{Keys, Turn};
use crate::rpg::world::World;

#[derive(Clone, Serialize, Deserialize)]
pub struct Aim {
    /// With none, it is a walk.
    pub deed: Option<(BattleAction, Area)>,
    /// The cells that can be chosen.
    pub allowed: Vec<IVec2>,
    pub cursor: IVec2,
    pub by_keys: bool,
}

impl Aim {
    pub(super) fn walk(fight: &Fight) -> Self {
        Self {
            deed: None,
            allowed: fight.walkable_cells().cells().collect(),
            cursor: fight.actor().cell,
            by_keys: false,
        }
    }

    /// It starts where it catches most, and among those the weakest.
    pub(super) fn strike(deed: BattleAction, area: Area, fight: &Fight) -> Self {
        let here = fight.actor().cell;
        let allowed: Vec<_> = match area.shape {
            Shape::Single | Shape::Square => fight.aimable_cells(here, area.reach).cells().collect(),
            Shape::Line | Shape::Cross => Area { shape: Shape::Cross, ..area }.cells(here, here),
        };
        let worth = |cell: &IVec2| {
            let caught = fight.targets_on(&area.cells(here, *cell), area.friendly);
            let health = |&number: &usize| {
                100 * fight.fighters[number].role[Stat::Hp] / fight.fighters[number].role[Stat::MaxHp].max(1)
            };
            (-(caught.len() as i32), caught.iter().map(health).min())
        };
        let cursor = allowed.iter().copied().min_by_key(worth).unwrap_or(here);
        Self { deed: Some((deed, area)), allowed, cursor, by_keys: true }
    }

    /// The cells that would be hit.
    pub fn covered(&self, fight: &Fight) -> Vec<IVec2> {
        self.deed.map_or(vec![self.cursor], |(_, area)| area.cells(fight.actor().cell, self.cursor))
    }

    fn nudge(&mut self, way: Facing, here: IVec2) {
        let next = match self.deed {
            Some((_, Area { shape: Shape::Line | Shape::Cross, .. })) => here + way.step(),
            _ => self.cursor + way.step(),
        };
        // It may cross whoever is in the way, but not stray.
        let furthest = self.allowed.iter().map(|cell| cell.manhattan_distance(here)).max();
        if Some(next.manhattan_distance(here)) <= furthest {
            (self.cursor, self.by_keys) = (next, true);
        }
    }
}

impl Combat {
    pub(super) fn steer(&mut self, keys: &Keys, world: &mut World) -> Turn {
        let Phase::Aiming(aim) = &mut self.phase else { return Turn::Stay };
        if keys.back {
            world.sound("cancel");
            return self.enter(Phase::Ordering);
        }
        keys.way.into_iter().for_each(|way| aim.nudge(way, self.fight.actor().cell));
        if let Some(point) = keys.point() {
            // Pointing at someone's body means them.
            let cell = world.content.style.iso.for_battle().pointed_at(point, self.camera.cell);
            let is_meant = |cell: &IVec2| {
                aim.deed.is_some_and(|(_, area)| !self.fight.targets_on(&[*cell], area.friendly).is_empty())
            };
            (aim.cursor, aim.by_keys) = ([cell, cell + 1].into_iter().find(is_meant).unwrap_or(cell), false);
        }
        if !keys.goes_on() {
            return Turn::Stay;
        }
        let (at, covered) = (aim.cursor, aim.covered(&self.fight));
        let has_ranks = world.content.rules.has_ranks();
        let is_useful = |(deed, area): (BattleAction, Area)| {
            has_ranks && matches!(deed, BattleAction::Skill(_))
                || !self.fight.targets_on(&covered, area.friendly).is_empty()
        };
        let is_allowed = aim.allowed.contains(&at) && aim.deed.is_none_or(is_useful);
        world.sound(if is_allowed { "confirm" } else { "cancel" });
        match aim.deed {
            _ if !is_allowed => Turn::Stay,
            Some((deed, _)) => self.act(Command { deed, at }, world),
            None => self.enter(Phase::Walking { route: self.fight.walkable_cells().route(at), then: None }),
        }
    }
}
