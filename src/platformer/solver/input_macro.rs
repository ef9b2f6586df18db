//! The short sequences of input that a search chooses between.

use std::ops::Range;

use crate::input::{Action, Actions, Input};
use crate::platformer::content::Level;
use crate::platformer::content::rules::Weapon;
use crate::platformer::hero::Hero;
use crate::platformer::units::{FINE, LEFT, RIGHT};
use crate::platformer::world::World;

/// A hold that ends here lasts until its macro does.
pub const END: u32 = u32::MAX;
/// A macro that has not come to rest by now is given up. A cutscene does not count.
const MAX_TICKS: u32 = 600;
const LONGEST_RUN_UP_TICKS: u32 = 110;
/// A run-up ends when a step this long would leave the floor.
const RUN_UP_LOOK_AHEAD_PX: i32 = 7;
const LONGEST_WAIT_FOR_SPRING_TICKS: u32 = 90;
const LONGEST_WEAPON_CHOICE_TICKS: u32 = 8;
/// Holding Jump for this long gives the highest jump.
const FULL_JUMP: Range<u32> = 0..16;
/// From a throw of dynamite until its blast is over.
const FUSE_TICKS: u32 = 110;

/// Each side, with the way back.
const SIDES: [(Action, Action); 2] = [(Action::Left, Action::Right), (Action::Right, Action::Left)];

/// Actions, each held over a span of ticks that is counted from the end of an opening.
/// It ends when it has lasted `least_ticks` and the hero is ready for another.
pub struct InputMacro {
    opening: Opening,
    holds: Vec<(Action, Range<u32>)>,
    least_ticks: u32,
}

/// What is done first, for as long as it takes.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    None,
    /// Walks to the very edge of the floor, or to a wall, or until he is running.
    RunUp(Action),
    /// Stands until something launches him.
    AwaitLaunch,
    ChooseWeapon(Weapon),
}

enum OpeningStep {
    Hold(Actions),
    Done,
    Failed,
}

impl Opening {
    fn step(self, tick: u32, hero: &Hero, level: &Level) -> OpeningStep {
        match self {
            Self::RunUp(_) if !hero.is_on_his_feet() || hero.object.riding.is_some() => OpeningStep::Failed,
            Self::RunUp(side) if tick < LONGEST_RUN_UP_TICKS && can_run_on(hero, side, level) => {
                OpeningStep::Hold(side.into())
            }
            Self::AwaitLaunch if tick >= LONGEST_WAIT_FOR_SPRING_TICKS => OpeningStep::Failed,
            Self::AwaitLaunch if !hero.is_airborne() => OpeningStep::Hold(Actions::empty()),
            Self::ChooseWeapon(_) if tick > LONGEST_WEAPON_CHOICE_TICKS => OpeningStep::Failed,
            Self::ChooseWeapon(weapon) if hero.stats.weapon != weapon => {
                // The button must be let go between presses.
                OpeningStep::Hold(if tick.is_multiple_of(2) {
                    Action::Weapon.into()
                } else {
                    Actions::empty()
                })
            }
            _ => OpeningStep::Done,
        }
    }
}

fn can_run_on(hero: &Hero, direction: Action, level: &Level) -> bool {
    let side = if direction == Action::Left { LEFT } else { RIGHT };
    let terrain = level.terrain();
    let mut ahead = hero.object.clone();
    ahead.position.0.x += side * RUN_UP_LOOK_AHEAD_PX * FINE;
    let has_floor = ahead.has_floor_at(LEFT, terrain) || ahead.has_floor_at(RIGHT, terrain);
    let is_stopped = ahead.is_against_wall(side, terrain) && hero.is_running(&level.rules.hero);
    has_floor && !is_stopped
}

// All the numbers in these lists are ticks. Their order breaks ties in the search.
impl InputMacro {
    pub fn walks() -> Vec<Self> {
        use Action::{Down, Jump, Up};
        let mut all = vec![Self::lasting(14).hold(Up, 0..END), Self::lasting(14).hold(Down, 0..END)];
        for (side, back) in SIDES {
            all.extend([
                Self::lasting(4).hold(side, 0..4),
                Self::lasting(14).hold(side, 0..END),
                Self::lasting(14).hold(side, 0..14),
                Self::lasting(14).hold(side, 0..END).hold(Up, 0..END),
                Self::lasting(14).hold(side, 0..END).hold(Down, 0..END),
                Self::lasting(17).after(Opening::RunUp(side)).hold(Jump, FULL_JUMP).hold(side, 0..END),
                // Off a ledge, and back in under it.
                Self::lasting(7).hold(side, 0..6).hold(back, 16..END),
            ]);
        }
        all
    }

    pub fn jumps() -> Vec<Self> {
        let jump = |held_ticks: u32| Self::lasting(held_ticks + 1).hold(Action::Jump, 0..held_ticks);
        let full_jump = || jump(FULL_JUMP.end);
        let mut all = vec![full_jump().hold(Action::Up, 1..END), full_jump()];
        for (side, back) in SIDES {
            all.extend([jump(3).hold(side, 0..END), jump(9).hold(side, 0..END), jump(9).hold(side, 0..14)]);
            all.extend(
                [0..END, 0..10, 0..20, 0..31, 0..44, 12..END].map(|steer| full_jump().hold(side, steer)),
            );
            all.push(full_jump().hold(side, 0..END).hold(Action::Up, 12..END));
            // Out from under a ledge, and back on to it.
            all.push(full_jump().hold(side, 0..10).hold(back, 14..END));
        }
        all
    }

    /// For one who stands on a spring.
    pub fn flights() -> Vec<Self> {
        let flight = || Self::lasting(1).after(Opening::AwaitLaunch);
        let mut all = vec![flight(), flight().hold(Action::Up, 20..END)];
        for (side, _) in SIDES {
            let steers = [0..END, 0..15, 0..30, 0..45, 0..60, 15..END, 30..END, 25..45];
            all.extend(steers.map(|steer| flight().hold(side, steer)));
            all.push(flight().hold(side, 0..END).hold(Action::Up, 20..END));
        }
        all
    }

    pub fn waits() -> Vec<Self> {
        vec![
            Self::lasting(6),
            Self::lasting(20),
            Self::lasting(50),
            Self::lasting(50).hold(Action::Down, 0..END),
        ]
    }

    pub fn attacks() -> Vec<Self> {
        use Action::{Attack, Down, Shoot};
        vec![
            Self::lasting(2).hold(Attack, 0..1),
            Self::lasting(2).hold(Shoot, 0..1),
            Self::lasting(3).hold(Down, 0..END).hold(Attack, 1..2),
        ]
    }

    /// Those that only a boss calls for.
    pub fn boss_tactics() -> Vec<Self> {
        use Action::{Attack, Jump, Shoot};
        let mut all = vec![
            Self::lasting(150),
            Self::lasting(18).hold(Jump, FULL_JUMP).hold(Attack, 8..9),
            Self::lasting(18).hold(Jump, FULL_JUMP).hold(Attack, 16..17),
        ];
        for (side, _) in SIDES {
            all.push(Self::lasting(3).hold(side, 0..1).hold(Attack, 1..2));
            all.push(Self::lasting(18).hold(Jump, FULL_JUMP).hold(side, 0..12).hold(Attack, 12..13));
            for charge in [60, 90, 120] {
                let throw = Self::lasting(charge + FUSE_TICKS).after(Opening::ChooseWeapon(Weapon::Dynamite));
                all.push(throw.hold(side, 0..1).hold(Shoot, 1..charge));
            }
        }
        all
    }
}

impl InputMacro {
    pub fn lasting(least_ticks: u32) -> Self {
        Self { opening: Opening::None, holds: Vec::new(), least_ticks }
    }

    pub fn hold(mut self, action: Action, ticks: Range<u32>) -> Self {
        self.holds.push((action, ticks));
        self
    }

    fn after(self, opening: Opening) -> Self {
        Self { opening, ..self }
    }

    fn actions_at(&self, tick: u32) -> Actions {
        self.holds.iter().filter(|(_, span)| span.contains(&tick)).map(|&(action, _)| action).collect()
    }

    /// Returns whether it came to a good end, and not to the hero's death or a failed opening. `before_tick` sees
    /// each tick's actions, and ends the macro early by returning false.
    ///
    /// Every macro lets go of its buttons before it ends, so each can start from no input at all.
    pub fn play(
        &self,
        world: &mut World,
        level: &Level,
        mut before_tick: impl FnMut(&mut World, Actions) -> bool,
    ) -> bool {
        let mut input = Input::default();
        let mut unheard = Vec::new();
        let mut opened_at = None;
        let mut deadline = MAX_TICKS;
        for tick in 0.. {
            let step = if opened_at.is_some() {
                OpeningStep::Done
            } else {
                self.opening.step(tick, &world.hero, level)
            };
            let actions = match step {
                OpeningStep::Failed => break,
                OpeningStep::Hold(actions) => actions,
                OpeningStep::Done => self.actions_at(tick - *opened_at.get_or_insert(tick)),
            };
            let has_lasted = opened_at.is_some_and(|opened| tick - opened >= self.least_ticks);
            if (has_lasted && world.hero.is_ready()) || world.finished() || !before_tick(world, actions) {
                return true;
            }

            input = input.then(actions);
            world.tick(level, input, &mut unheard);
            unheard.clear();
            if world.hero.is_in_cutscene {
                deadline += 1;
            }
            if world.hero.is_dying() || tick >= deadline {
                break;
            }
        }
        false
    }
}
