//! What an enemy's AI can sense, and its cooldown, dice and voice.

use std::ops::RangeInclusive;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{EnemyAction, Patrol};
use crate::platformer::content::rules::EnemyRules;
use crate::platformer::content::{Attribute, Key};
use crate::platformer::hero::Hero;
use crate::platformer::units::{FINE, LEFT, Millis, RIGHT};
use crate::platformer::world::{ArenaSignal, Context, Object, Tally};

/// A line of sight is tested for walls at points this far apart.
const SIGHT_STEP_PX: usize = 8;
/// The floor ahead is tested at points this far apart.
const ROOM_STEP_PX: i32 = 4;

/// What an enemy remembers of the fight. Times are readings of the level clock.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CombatMemory {
    #[serde(rename = "rested_at")]
    pub cooldown_ends_at: u32,
    /// It cannot be hurt again before this.
    pub recovers_at: u32,
    /// It will not dodge again before this.
    pub dodges_at: u32,
    /// How often it has tried to dodge since it noticed the hero.
    pub dodges: u32,
    /// The serial number of the hero's attack that it last noticed.
    pub last_threat: u32,
    pub has_spoken: bool,
}

/// All that one enemy's AI works with on one tick.
///
/// Its methods that start actions are in `movement.rs`, `attacks.rs` and `defence.rs`.
pub struct AiContext<'a, 'cx> {
    pub me: &'a mut Object,
    pub hero: &'a mut Hero,
    pub rules: &'a EnemyRules,
    pub patrol: &'a mut Patrol,
    pub memory: &'a mut CombatMemory,
    pub health: Tally,
    /// The action that it is in the middle of.
    pub current: EnemyAction,
    pub cx: &'a mut Context<'cx>,
}

impl AiContext<'_, '_> {
    pub fn clock(&self) -> u32 {
        self.cx.shared.clock
    }

    /// Where the hero is from here, if he can be seen and is within a box of this half size.
    pub fn hero_within(&self, half_size: IVec2) -> Option<IVec2> {
        self.hero.seen_from(self.me.px()).filter(|offset| offset.abs().cmplt(half_size).all())
    }

    /// Where the hero is from here, if he is near enough to be noticed.
    pub fn hero_offset(&self) -> Option<IVec2> {
        self.hero_within(self.rules.notice)
    }

    /// How many pixels across the hero is, if he is near enough to be noticed.
    pub fn hero_distance(&self) -> Option<i32> {
        self.hero_offset().map(|offset| offset.x.abs())
    }

    pub fn notices_hero(&self) -> bool {
        self.hero_offset().is_some()
    }

    /// Whether the hero is near enough to fight hand to hand.
    pub fn can_reach_hero(&self) -> bool {
        self.hero_within(self.rules.reach).is_some()
    }

    /// Whether the hero is at about its height, within the original's screen, and not behind a wall.
    pub fn has_clear_shot(&self) -> bool {
        let Some(offset) = self.hero_within(self.cx.rules.world.enemy.sight) else { return false };
        let towards_hero = IVec2::X * offset.x.signum();
        let is_wall = |px: i32| self.cx.terrain.is(self.me.px() + towards_hero * px, Attribute::Solid);
        !(0..offset.x.abs()).step_by(SIGHT_STEP_PX).any(is_wall)
    }

    /// The side that it faces. Enemies are drawn facing left, so a mirrored one faces right.
    pub fn heading(&self) -> i32 {
        if self.me.sprite.mirrored { RIGHT } else { LEFT }
    }

    /// Whether a place at this offset from it is on the side that it faces.
    pub fn is_ahead(&self, offset: IVec2) -> bool {
        offset.x.signum() == self.heading()
    }

    /// It keeps within its patrol, never walks off a ledge, and stands still on a platform.
    pub(super) fn can_step(&self, body: &Object, side: i32) -> bool {
        self.patrol.allows(body.px().x, side)
            && body.riding.is_none()
            && body.has_floor_at(side, self.cx.terrain)
            && !body.is_against_wall(side, self.cx.terrain)
    }

    /// How many pixels it could walk to one side, up to `most_px`.
    pub fn room(&self, side: i32, most_px: i32) -> i32 {
        if !self.can_step(self.me, side) {
            return 0;
        }
        let mut probe = self.me.clone();
        let mut px = 0;
        while px + ROOM_STEP_PX <= most_px {
            probe.position.0.x += side * ROOM_STEP_PX * FINE;
            if !self.can_step(&probe, side) {
                break;
            }
            px += ROOM_STEP_PX;
        }
        px
    }

    /// Where it would stand, if it came down near this place.
    pub fn landing_near(&self, place: IVec2) -> IVec2 {
        let mut probe = self.me.clone();
        probe.place(place);
        probe.snap_to_floor(self.cx.terrain);
        probe.px()
    }

    /// One of the places that its table lists, in the level's coordinates.
    pub fn station(&self, number: usize) -> IVec2 {
        self.patrol.home + self.rules.stations.get(number).copied().unwrap_or_default()
    }

    /// Whether it is too soon to attack again.
    pub fn is_cooling_down(&self) -> bool {
        self.clock() < self.memory.cooldown_ends_at
    }

    pub fn start_cooldown(&mut self, millis: RangeInclusive<i32>) {
        self.memory.cooldown_ends_at = self.clock() + self.roll_ticks(millis);
    }

    /// A range of one value draws from the random stream too, which replays depend on.
    pub fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.cx.shared.rng.within(range)
    }

    /// A random time, in ticks.
    pub fn roll_ticks(&mut self, millis: RangeInclusive<i32>) -> u32 {
        Millis(self.roll(millis)).ticks()
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.cx.shared.rng.percent(percent)
    }

    pub fn coin_flip(&mut self) -> bool {
        self.chance(50)
    }

    /// Tries the odds that its table gives under this name for this level.
    pub fn table_chance(&mut self, name: Key) -> bool {
        let percent = self.rules.odds.get(&name).map_or(0, |odds| odds.get(self.cx.level.number));
        self.chance(percent)
    }

    /// Picks among choices that each have a chance in percent. The last takes whatever the others leave.
    pub fn choose<T: Copy, const N: usize>(&mut self, choices: [(T, i32); N]) -> T {
        let mut roll = self.roll(0..=99);
        for (choice, percent) in choices {
            if roll < percent {
                return choice;
            }
            roll -= percent;
        }
        choices[N - 1].0
    }

    /// Starts one of its own animations from the beginning.
    pub fn play(&mut self, animation: &str) {
        self.me.play(self.rules.animation(self.me.sprite.images, animation));
    }

    /// Starts one of its own animations, unless that is playing.
    pub fn keep_playing(&mut self, animation: &str) {
        self.me.keep_playing(self.rules.animation(self.me.sprite.images, animation));
    }

    /// Plays the sound that its table gives under this name.
    pub fn cry(&mut self, name: Key) {
        if let Some(&sound) = self.rules.cries.get(&name) {
            self.cx.sound_at(sound, self.me.px());
        }
    }

    /// Says one of its lines, once in its life. As in the original, only one enemy speaks at a time.
    pub fn call_out(&mut self) {
        if self.memory.has_spoken || self.clock() < self.cx.shared.enemy_speaks_until {
            return;
        }
        let Some(&line) = self.cx.shared.rng.pick(&self.rules.calls) else { return };
        self.memory.has_spoken = true;
        self.cx.shared.enemy_speaks_until = self.clock() + self.cx.level.assets.sound_ticks(line);
        self.cx.sound_at(line, self.me.px());
    }

    pub fn hears(&self, signal: ArenaSignal) -> bool {
        self.cx.shared.signals.hear(signal)
    }

    pub fn send(&mut self, signal: ArenaSignal) {
        self.cx.shared.signals.send(signal);
    }
}
