//! What every device does in one tick, for a library game, which may read each of them.

use glam::{I16Vec2, IVec2, Vec2};

use super::action::Actions;
use super::button::PadButton;
use super::mouse::KeyOrMouse;

pub const MAX_PLAYERS: usize = 4;

/// One thing that is held. Players are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Held {
    Key(KeyOrMouse),
    Button {
        player: usize,
        button: PadButton,
    },
    /// By its position among the [scheme's](super::Scheme) actions.
    Named {
        player: usize,
        action: usize,
    },
}

/// A pad's sticks and triggers, the left one first. They are whole numbers, so that a replay has them exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PadAxes {
    /// To the right and down.
    pub sticks: [I16Vec2; 2],
    pub triggers: [i16; 2],
}

impl PadAxes {
    /// An axis at the end of its travel.
    pub const FULL: i16 = 1000;

    /// A stick is up to 1 long, and a trigger runs from 0 to 1.
    pub fn new(sticks: [Vec2; 2], triggers: [f32; 2]) -> Self {
        let full = f32::from(Self::FULL);
        Self {
            sticks: sticks.map(|stick| (stick.clamp_length_max(1.0) * full).round().as_i16vec2()),
            triggers: triggers.map(|trigger| (trigger.clamp(0.0, 1.0) * full).round() as i16),
        }
    }

    pub fn stick(self, side: usize) -> Vec2 {
        (self.sticks[side].as_vec2() / f32::from(Self::FULL)).clamp_length_max(1.0)
    }

    pub fn trigger(self, side: usize) -> f32 {
        f32::from(self.triggers[side]) / f32::from(Self::FULL)
    }
}

/// All that the players do in one tick, which is what a library game's replay stores.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeviceInput {
    /// The engine's own, from all devices together.
    pub actions: Actions,
    pub held: Vec<Held>,
    /// `None` for a player who has no pad.
    pub pads: [Option<PadAxes>; MAX_PLAYERS],
    /// The game pixel under the mouse, from the view's top left corner.
    pub pointer: IVec2,
    /// In notches. Up is negative.
    pub wheel: i32,
    pub typed: Option<char>,
}
