//! The actions that an enemy's AI chooses from, and when each of them ends.

use serde::{Deserialize, Serialize};

use super::AiContext;
use crate::platformer::content::Key;
use crate::platformer::units::{Fine, count_down};

/// Something that an enemy does over one or more ticks. Its AI decides again when that is over.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum EnemyAction {
    /// Lasts one tick. It is for an AI that has done this tick's work itself.
    #[serde(rename = "Patrol")]
    OneTick,
    /// With the ticks that are left.
    Wait(u32),
    /// A wait that ends early if the hero comes within reach.
    Reload(u32),
    /// Lasts until the animation ends.
    Perform,
    Melee {
        blow: Key,
        serial: u32,
        /// The blow has been live, and its sound has been played.
        has_begun: bool,
    },
    Shoot {
        shot: Key,
        has_fired: bool,
    },
    /// With the ticks that are left.
    Block(u32),
    /// Along the floor, whichever way it faces.
    #[serde(rename = "Stride")]
    Run {
        /// Negative to the left.
        speed: i32,
        ticks: u32,
        /// It rolls, and nothing can hit it.
        tumbles: bool,
    },
    /// On an arc that ignores the terrain. Nothing can hit it.
    Leap {
        from: Fine,
        to: Fine,
        height: i32,
        tick: u32,
        ticks: u32,
    },
    /// Reaches for the hero, to hug him.
    Grab,
    /// With the ticks for which it has held him.
    Hug(u32),
}

impl EnemyAction {
    pub fn is_attack(self) -> bool {
        matches!(self, Self::Melee { .. } | Self::Shoot { .. } | Self::Grab | Self::Hug(_))
    }

    pub fn is_untouchable(self) -> bool {
        matches!(self, Self::Leap { .. } | Self::Run { tumbles: true, .. })
    }
}

impl AiContext<'_, '_> {
    /// Plays an animation to its end.
    pub fn perform(&mut self, animation: &str) -> EnemyAction {
        self.play(animation);
        EnemyAction::Perform
    }

    /// Does one tick of the current action. Returns what is left of it, or `None` if it is over.
    pub(super) fn continue_action(&mut self) -> Option<EnemyAction> {
        let animation_is_over = self.me.animator.finished();
        let mut action = self.current;
        let goes_on = match &mut action {
            EnemyAction::OneTick => false,
            EnemyAction::Wait(ticks) | EnemyAction::Block(ticks) => !count_down(ticks),
            EnemyAction::Reload(ticks) => !count_down(ticks) && !self.can_reach_hero(),
            EnemyAction::Perform => !animation_is_over,
            EnemyAction::Melee { blow, serial, has_begun } => self.continue_melee(*blow, *serial, has_begun),
            EnemyAction::Shoot { shot, has_fired } => return self.continue_shot(*shot, *has_fired),
            EnemyAction::Run { speed, ticks, .. } => {
                !count_down(ticks) && self.try_step(speed.signum(), *speed)
            }
            EnemyAction::Leap { from, to, height, tick, ticks } => {
                *tick += 1;
                self.me.position = from.along_arc(*to, *height, *tick, *ticks);
                tick < ticks
            }
            EnemyAction::Grab if animation_is_over => return self.finish_grab(),
            EnemyAction::Grab => true,
            EnemyAction::Hug(ticks) => self.continue_hug(ticks),
        };
        goes_on.then_some(action)
    }
}
