//! The short input macros that a search chooses between.

use std::ops::Range;

use crate::input::{Action, Actions, Input};
use crate::platformer::content::rules::Weapon;
use crate::platformer::units::FINE;
use crate::platformer::{Level, World};

const ON: u32 = u32::MAX;
/// A gambit that has not come to rest by now is given up. Watching a scene does not count.
const MAX_TICKS: u32 = 600;
const LONGEST_RUN_UP: u32 = 110;
const LONGEST_WAIT_FOR_A_SPRING: u32 = 90;

/// Actions, each held over a span of ticks that is counted from the end of an opening.
/// It ends when the hero is ready for another.
pub struct InputMacro {
    opening: Opening,
    holds: Vec<(Action, Range<u32>)>,
    least_ticks: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Opening {
    None,
    /// Walks to the very edge of the floor, or to a wall, or until he is running.
    RunUp(Action),
    /// Stands until something launches him.
    Launch,
    Choose(Weapon),
}

enum Step {
    Hold(Actions),
    Done,
    Failed,
}

impl Opening {
    fn step(self, tick: u32, world: &World, level: &Level) -> Step {
        let hero = &world.hero;
        match self {
            Self::RunUp(_) if !hero.is_on_his_feet() || hero.object.riding.is_some() => Step::Failed,
            Self::RunUp(side) => {
                let (sign, terrain) = (if side == Action::Left { -1 } else { 1 }, level.terrain());
                let mut ahead = hero.object.clone();
                ahead.position.0.x += sign * 7 * FINE;
                let is_at_brink = !ahead.has_floor_at(-1, terrain) && !ahead.has_floor_at(1, terrain);
                let is_stopped = ahead.is_against_wall(sign, terrain) && hero.is_running(&level.rules.hero);
                if is_at_brink || is_stopped || tick >= LONGEST_RUN_UP {
                    Step::Done
                } else {
                    Step::Hold(side.into())
                }
            }
            Self::Launch if tick >= LONGEST_WAIT_FOR_A_SPRING => Step::Failed,
            Self::Launch if !hero.is_airborne() => Step::Hold(Actions::empty()),
            Self::Choose(_) if tick > 8 => Step::Failed,
            Self::Choose(weapon) if hero.stats.weapon != weapon => {
                Step::Hold(if tick.is_multiple_of(2) { Action::Weapon.into() } else { Actions::empty() })
            }
            _ => Step::Done,
        }
    }
}

const SIDES: [(Action, Action); 2] = [(Action::Left, Action::Right), (Action::Right, Action::Left)];

impl InputMacro {
    pub fn walks() -> Vec<Self> {
        use Action::{Down, Jump, Up};
        let mut all = vec![Self::new(14, [(Up, 0..ON)]), Self::new(14, [(Down, 0..ON)])];
        for (side, back) in SIDES {
            all.extend([
                Self::new(4, [(side, 0..4)]),
                Self::new(14, [(side, 0..ON)]),
                Self::new(14, [(side, 0..14)]),
            ]);
            all.extend([Up, Down].map(|slant| Self::new(14, [(side, 0..ON), (slant, 0..ON)])));
            all.push(Self::new(17, [(Jump, 0..16), (side, 0..ON)]).after(Opening::RunUp(side)));
            // Off a ledge, and back in under it.
            all.push(Self::new(7, [(side, 0..6), (back, 16..ON)]));
        }
        all
    }

    pub fn jumps() -> Vec<Self> {
        use Action::{Jump, Up};
        let mut all = vec![Self::new(17, [(Jump, 0..16), (Up, 1..ON)]), Self::new(17, [(Jump, 0..16)])];
        for (side, back) in SIDES {
            let steered = [
                (3, 0..ON),
                (9, 0..ON),
                (9, 0..14),
                (16, 0..ON),
                (16, 0..10),
                (16, 0..20),
                (16, 0..31),
                (16, 0..44),
                (16, 12..ON),
            ];
            all.extend(steered.map(|(hold, steer)| Self::new(hold + 1, [(Jump, 0..hold), (side, steer)])));
            all.push(Self::new(17, [(Jump, 0..16), (side, 0..ON), (Up, 12..ON)]));
            // Out from under a ledge, and back on to it.
            all.push(Self::new(17, [(Jump, 0..16), (side, 0..10), (back, 14..ON)]));
        }
        all
    }

    /// For one who stands on a spring.
    pub fn flights() -> Vec<Self> {
        let mut all = vec![Self::new(1, []), Self::new(1, [(Action::Up, 20..ON)])];
        for (side, _) in SIDES {
            let steers = [0..ON, 0..15, 0..30, 0..45, 0..60, 15..ON, 30..ON, 25..45];
            all.extend(steers.map(|steer| Self::new(1, [(side, steer)])));
            all.push(Self::new(1, [(side, 0..ON), (Action::Up, 20..ON)]));
        }
        all.into_iter().map(|gambit| gambit.after(Opening::Launch)).collect()
    }

    pub fn waits() -> Vec<Self> {
        let ducked = Self::new(50, [(Action::Down, 0..ON)]);
        [6, 20, 50].map(|ticks| Self::new(ticks, [])).into_iter().chain([ducked]).collect()
    }

    pub fn blows() -> Vec<Self> {
        use Action::{Attack, Down, Shoot};
        vec![
            Self::new(2, [(Attack, 0..1)]),
            Self::new(2, [(Shoot, 0..1)]),
            Self::new(3, [(Down, 0..ON), (Attack, 1..2)]),
        ]
    }

    /// Those that only a boss calls for.
    pub fn tactics() -> Vec<Self> {
        use Action::{Attack, Jump, Shoot};
        const FUSE_TICKS: u32 = 110;
        let mut all = vec![Self::new(150, [])];
        all.extend([8, 16].map(|delay| Self::new(18, [(Jump, 0..16), (Attack, delay..delay + 1)])));
        for (side, _) in SIDES {
            all.push(Self::new(3, [(side, 0..1), (Attack, 1..2)]));
            all.push(Self::new(18, [(Jump, 0..16), (side, 0..12), (Attack, 12..13)]));
            all.extend([60, 90, 120].map(|charge| {
                Self::new(charge + FUSE_TICKS, [(side, 0..1), (Shoot, 1..charge)])
                    .after(Opening::Choose(Weapon::Dynamite))
            }));
        }
        all
    }

    pub fn new(least_ticks: u32, holds: impl Into<Vec<(Action, Range<u32>)>>) -> Self {
        Self { opening: Opening::None, holds: holds.into(), least_ticks }
    }

    fn after(self, opening: Opening) -> Self {
        Self { opening, ..self }
    }

    fn actions_at(&self, tick: u32) -> Actions {
        let held = self.holds.iter().filter(|(_, span)| span.contains(&tick));
        held.fold(Actions::empty(), |all, &(action, _)| all | action)
    }

    /// Returns the ticks that it took, or `None` if he died. `before_tick` sees each tick's actions, and may end it early.
    ///
    /// Every gambit lets go of its buttons before it ends, so each can start from no input at all.
    pub fn play(
        &self,
        world: &mut World,
        level: &Level,
        mut before_tick: impl FnMut(&mut World, Actions) -> bool,
    ) -> Option<u32> {
        let (mut input, mut cues, mut opened_at, mut deadline) =
            (Input::default(), Vec::new(), None, MAX_TICKS);
        for tick in 0.. {
            let actions =
                match opened_at.map_or_else(|| self.opening.step(tick, world, level), |_| Step::Done) {
                    Step::Failed => break,
                    Step::Hold(actions) => actions,
                    Step::Done => self.actions_at(tick - *opened_at.get_or_insert(tick)),
                };
            let is_over =
                opened_at.is_some_and(|opened| tick - opened >= self.least_ticks) && world.hero.is_ready();
            if is_over || world.finished() || !before_tick(world, actions) {
                return Some(tick);
            }
            input = input.then(actions);
            world.tick(level, input, &mut cues);
            cues.clear();
            deadline += u32::from(world.hero.watches);
            if world.hero.is_dying() || tick >= deadline {
                break;
            }
        }
        None
    }
}
