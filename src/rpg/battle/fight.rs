//! The state of a battle: who stands where, and whose turn it is.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::Aid;
use crate::rpg::content::{Bag, Battle, Facing, Id, Map, Role, Shape, Tables, cells_between};
use crate::rpg::dice::Dice;
use crate::rpg::flood_fill::FloodFill;

/// No skill reaches further, whatever a mod says.
const MAX_REACH: i32 = 64;
/// In the order in which they are hit, which is the order of the dice.
const CROSS_ARMS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::Y, IVec2::NEG_X, IVec2::X];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    #[default]
    Party,
    Enemies,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Lost,
    Fled,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Fighter {
    pub id: Id,
    pub role: Role,
    pub side: Side,
    pub cell: IVec2,
    pub facing: Facing,
    /// Those that it has left in this round.
    pub steps: i32,
    /// The experience that its actions have earned so far.
    pub earned: i32,
    /// Rounds until each skill can be used again.
    #[serde(rename = "cooling")]
    pub cooldowns: BTreeMap<Id, i32>,
    /// The help that it has called for.
    #[serde(rename = "plea")]
    pub asks_for: Option<Aid>,
    pub fallen: bool,
}

/// Where an action can be aimed, and what it then covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub shape: Shape,
    pub reach: i32,
    pub radius: i32,
    /// It is meant for the actor's own side.
    pub friendly: bool,
}

impl Area {
    pub fn one_foe(reach: i32) -> Self {
        Self { shape: Shape::Single, reach, radius: 0, friendly: false }
    }

    /// The cells that are hit from one cell when it is aimed at another.
    pub fn cells(self, from: IVec2, at: IVec2) -> Vec<IVec2> {
        let distances = 1..=self.reach.min(MAX_REACH);
        match self.shape {
            Shape::Single | Shape::Square => {
                let radius = self.radius.clamp(0, MAX_REACH);
                cells_between(at - radius, at + radius).collect()
            }
            Shape::Line => match Facing::along(at - from) {
                Some(facing) => distances.map(|distance| from + facing.step() * distance).collect(),
                None => Vec::new(),
            },
            Shape::Cross => {
                distances.flat_map(|distance| CROSS_ARMS.map(|arm| from + arm * distance)).collect()
            }
        }
    }
}

/// A fighter is known by its number, which is its place in `fighters`. The actor is the one whose turn it is.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fight {
    pub battle: Id,
    pub fighters: Vec<Fighter>,
    /// Those who have yet to act in this round, the actor first.
    pub queue: Vec<usize>,
    pub round: u32,
    pub outcome: Option<Outcome>,
    pub bag: Bag,
    pub dice: Dice,
    #[serde(skip)]
    pub setup: Battle,
    #[serde(skip)]
    pub field: Arc<Map>,
    #[serde(skip)]
    pub tables: Tables,
}

impl Fight {
    /// The actor's number.
    pub fn turn(&self) -> usize {
        self.queue.first().copied().unwrap_or(0)
    }

    pub fn actor(&self) -> &Fighter {
        &self.fighters[self.turn()]
    }

    pub fn actor_mut(&mut self) -> &mut Fighter {
        let turn = self.turn();
        &mut self.fighters[turn]
    }

    pub fn living(&self) -> impl Iterator<Item = (usize, &Fighter)> {
        self.fighters.iter().enumerate().filter(|(_, fighter)| !fighter.fallen)
    }

    pub fn is_ally(&self, fighter: &Fighter) -> bool {
        fighter.side == self.actor().side
    }

    /// The living on the actor's side, itself included.
    pub fn allies(&self) -> impl Iterator<Item = (usize, &Fighter)> {
        self.living().filter(|(_, fighter)| self.is_ally(fighter))
    }

    /// The living on the other side.
    pub fn foes(&self) -> impl Iterator<Item = (usize, &Fighter)> {
        self.living().filter(|(_, fighter)| !self.is_ally(fighter))
    }

    pub fn at(&self, cell: IVec2) -> Option<usize> {
        self.living().find(|(_, fighter)| fighter.cell == cell).map(|(number, _)| number)
    }

    /// Those on some cells whom an [`Area`] that is friendly, or is not, is meant for.
    pub fn targets_on(&self, cells: &[IVec2], friendly: bool) -> Vec<usize> {
        let present = cells.iter().filter_map(|&cell| self.at(cell));
        present.filter(|&number| self.is_ally(&self.fighters[number]) == friendly).collect()
    }

    pub fn ally_at(&self, cell: IVec2) -> Option<usize> {
        self.at(cell).filter(|&number| self.is_ally(&self.fighters[number]))
    }

    pub fn foe_at(&self, cell: IVec2) -> Option<usize> {
        self.at(cell).filter(|&number| !self.is_ally(&self.fighters[number]))
    }

    /// Where the actor can walk.
    pub fn walkable_cells(&self) -> FloodFill {
        FloodFill::new(self.actor().cell, self.actor().steps, |_, to| {
            self.field.is_walkable(to) && self.at(to).is_none()
        })
    }

    /// Where one can aim, which only obstacles hinder.
    pub fn aimable_cells(&self, from: IVec2, reach: i32) -> FloodFill {
        FloodFill::new(from, reach.min(MAX_REACH), |_, to| {
            self.field.index(to).is_some() && !self.field.is_built_on(to)
        })
    }

    /// What the actor has to use: the bag, or an enemy's own things.
    pub fn inventory(&self) -> &[(Id, i32)] {
        if self.actor().side == Side::Party { &self.bag.0 } else { &self.actor().role.carried }
    }

    pub fn spend(&mut self, item: Id) {
        if self.actor().side == Side::Party {
            return self.bag.add(item, -1);
        }
        let carried = &mut self.actor_mut().role.carried;
        if let Some((_, count)) = carried.iter_mut().find(|(held, _)| *held == item) {
            *count -= 1;
        }
        carried.retain(|&(_, count)| count > 0);
    }
}
