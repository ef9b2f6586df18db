//! All that the platformer's pictures are made from.

use crate::game::DrawOptions;
use crate::game::effects::Moment;
use crate::input::Prompts;
use crate::platformer::content::Level;
use crate::platformer::world::{LevelPhase, World};
use crate::text::Translator;

#[derive(Clone, Copy)]
pub struct ViewContext<'a> {
    pub world: &'a World,
    pub level: &'a Level,
    pub options: DrawOptions,
    /// The player wants no shaking or flashing.
    pub is_calm: bool,
    pub translator: &'a Translator,
    /// The names of the player's controls, for signs.
    pub prompts: &'a Prompts,
}

impl ViewContext<'_> {
    /// Ticks since the level began.
    pub fn clock(&self) -> u32 {
        self.world.shared.clock
    }

    /// The level's clock stands still between lives, and so must its effects.
    pub fn moment(&self) -> Moment {
        let blend = if self.world.phase == LevelPhase::Playing { self.options.blend } else { 0.0 };
        Moment::new(self.clock(), blend, self.is_calm)
    }
}
