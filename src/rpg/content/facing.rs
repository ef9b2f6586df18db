//! The four directions of the grid.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

/// Named for its key. On screen, up is up and to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    Up,
    Right,
    Left,
    #[default]
    Down,
}

impl Facing {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Left, Self::Down];

    pub fn numbered(number: i32) -> Self {
        Self::ALL[number.rem_euclid(4) as usize]
    }

    pub fn step(self) -> IVec2 {
        match self {
            Self::Up => IVec2::NEG_Y,
            Self::Right => IVec2::X,
            Self::Left => IVec2::NEG_X,
            Self::Down => IVec2::Y,
        }
    }

    pub fn reversed(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Right => Self::Left,
            Self::Left => Self::Right,
            Self::Down => Self::Up,
        }
    }

    /// The four cells around one, in the order of [`Self::ALL`].
    pub fn neighbours(cell: IVec2) -> [IVec2; 4] {
        Self::ALL.map(|facing| cell + facing.step())
    }

    /// The one that is nearest to a direction, unless that is zero. A diagonal goes to x.
    pub fn along(way: IVec2) -> Option<Self> {
        let across = way.x.abs() >= way.y.abs();
        let step = if across { ivec2(way.x.signum(), 0) } else { ivec2(0, way.y.signum()) };
        Self::ALL.into_iter().find(|facing| facing.step() == step)
    }
}
