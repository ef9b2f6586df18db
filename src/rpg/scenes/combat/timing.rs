//! When each part of an action is seen and heard.

use crate::rpg::battle::ActionResult;
use crate::rpg::content::Role;
use crate::rpg::world::GameData;

/// No part of an action lasts longer, whatever a game's files say.
const MAX_FRAMES: i32 = 99;

/// In ticks from the action's start.
pub struct ActionTiming {
    pub sound: i32,
    /// The animation on the cells that are hit starts.
    pub flourish: i32,
    /// Stats change, and numbers appear.
    pub impact: i32,
    pub end: i32,
}

impl ActionTiming {
    /// How long a number floats over a fighter.
    pub const NUMBER_TICKS: i32 = 40;

    pub fn of(result: &ActionResult, actor: &Role, content: &GameData) -> Self {
        let ticks = |frames: i32| frames.clamp(0, MAX_FRAMES) * content.style.frame_ticks;
        let swing = result.swing.map(|kind| actor.swings[actor.swing_for(kind)]).unwrap_or_default();
        let flourish = result.flourish.and_then(|id| content.flourishes.get(&id));

        let flourish_start = ticks(swing.effect_at);
        let flourish_ticks = ticks(flourish.map_or(0, |flourish| flourish.frames.len));
        let impact = flourish_start + flourish_ticks / 3;
        let end = (impact + Self::NUMBER_TICKS).max(flourish_start + flourish_ticks).max(ticks(swing.frames));
        Self { sound: ticks(swing.sound_at), flourish: flourish_start, impact, end }
    }
}
