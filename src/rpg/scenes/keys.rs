use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::input::{Action, Input};
use crate::rpg::content::Facing;

const TICKS_TO_REPEAT: u32 = 20;
const TICKS_BETWEEN_REPEATS: u32 = 4;

/// A tick's input, as screens think of it.
pub struct Keys {
    pub input: Input,
    /// A direction that has been pressed, or held long enough to repeat.
    pub way: Option<Facing>,
    pub confirm: bool,
    pub back: bool,
}

fn action(facing: Facing) -> Action {
    [Action::Up, Action::Right, Action::Left, Action::Down][facing as usize]
}

impl Keys {
    pub fn holds(&self, facing: Facing) -> bool {
        self.input.held(action(facing))
    }

    pub fn pressed(&self) -> Option<Facing> {
        Facing::ALL.into_iter().find(|&facing| self.input.pressed(action(facing)))
    }

    pub fn point(&self) -> Option<IVec2> {
        self.input.pointer.map(|pointer| pointer.at)
    }

    pub fn click(&self) -> Option<IVec2> {
        self.input.pointer.filter(|pointer| pointer.clicked).map(|pointer| pointer.at)
    }

    pub fn goes_on(&self) -> bool {
        self.confirm || self.click().is_some()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Repeat(Option<(Facing, u32)>);

impl Repeat {
    pub fn read(&mut self, input: Input) -> Keys {
        let any = |actions: [Action; 2]| actions.into_iter().any(|action| input.pressed(action));
        let (confirm, back) = (any([Action::Confirm, Action::Jump]), any([Action::Cancel, Action::Menu]));
        let keys = Keys { input, way: None, confirm, back };
        let held = self.0.filter(|held| keys.holds(held.0)).map(|(facing, ticks)| (facing, ticks + 1));
        self.0 = keys.pressed().map(|facing| (facing, 0)).or(held);
        let is_due = |ticks: u32| {
            ticks == 0 || ticks >= TICKS_TO_REPEAT && ticks.is_multiple_of(TICKS_BETWEEN_REPEATS)
        };
        Keys { way: self.0.filter(|held| is_due(held.1)).map(|held| held.0), ..keys }
    }
}
