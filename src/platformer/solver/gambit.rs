//! The short input macros that a search chooses between.

use std::ops::Range;

use crate::game::{Action, Actions, Input};
use crate::platformer::{Level, World};

const ON: u32 = u32::MAX;
/// A gambit that has not come to rest by now is given up.
const MAX_TICKS: u32 = 400;

/// Actions, each held over a span of ticks. It ends when the hero is ready for another.
pub struct Gambit {
    holds: Vec<(Action, Range<u32>)>,
    least_ticks: u32,
}

impl Gambit {
    /// Those that get somewhere.
    pub fn travelling() -> Vec<Self> {
        use Action::{Down, Jump, Left, Right, Up};
        let mut all = vec![Self::new(14, [(Up, 0..ON)]), Self::new(14, [(Down, 0..ON)])];
        all.push(Self::new(17, [(Jump, 0..16), (Up, 1..ON)]));
        all.push(Self::new(17, [(Jump, 0..16)]));
        for side in [Left, Right] {
            all.extend([
                Self::new(4, [(side, 0..4)]),
                Self::new(14, [(side, 0..ON)]),
                Self::new(14, [(side, 0..14)]),
            ]);
            for (hold, steers) in
                [(3, &[0..ON][..]), (9, &[0..ON, 0..14]), (16, &[0..ON, 0..10, 0..20, 0..31, 12..ON])]
            {
                all.extend(
                    steers.iter().map(|steer| Self::new(hold + 1, [(Jump, 0..hold), (side, steer.clone())])),
                );
            }
            all.push(Self::new(17, [(Jump, 0..16), (side, 0..ON), (Up, 12..ON)]));
            all.extend([Up, Down].map(|slant| Self::new(14, [(side, 0..ON), (slant, 0..ON)])));
        }
        all
    }

    /// Those that only matter among lifts and enemies.
    pub fn biding() -> Vec<Self> {
        use Action::{Attack, Down, Shoot};
        vec![
            Self::new(8, []),
            Self::new(24, []),
            Self::new(2, [(Attack, 0..1)]),
            Self::new(2, [(Shoot, 0..1)]),
            Self::new(3, [(Down, 0..ON), (Attack, 1..2)]),
        ]
    }

    fn new(least_ticks: u32, holds: impl Into<Vec<(Action, Range<u32>)>>) -> Self {
        Self { holds: holds.into(), least_ticks }
    }

    pub fn actions_at(&self, tick: u32) -> Actions {
        let held = self.holds.iter().filter(|(_, span)| span.contains(&tick));
        held.fold(Actions::NONE, |all, &(action, _)| all | action.into())
    }

    /// Returns the ticks that it took, or `None` if he died. `before_tick` may end it early.
    ///
    /// Every gambit lets go of its buttons before it ends, so each can start from no input at all.
    pub fn play(
        &self,
        world: &mut World,
        level: &Level,
        mut before_tick: impl FnMut(&mut World) -> bool,
    ) -> Option<u32> {
        let (mut input, mut cues) = (Input::default(), Vec::new());
        for tick in 0..MAX_TICKS {
            if !before_tick(world) || world.finished() || (tick >= self.least_ticks && world.hero.is_ready())
            {
                return Some(tick);
            }
            input = input.then(self.actions_at(tick));
            world.tick(level, input, &mut cues);
            cues.clear();
            if world.hero.is_dying() {
                break;
            }
        }
        None
    }
}
