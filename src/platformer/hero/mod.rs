//! The hero: a state machine that takes intents. Each file adds the states of one activity.

mod air;
mod attack;
mod carry;
mod climb;
mod ground;
mod held;
mod hurt;
mod intent;
mod stats;
mod swim;
mod swing;

use attack::Attack;
pub use carry::Grip;
use carry::Load;
use glam::IVec2;
pub use intent::Intent;
use serde::{Deserialize, Serialize};
pub use stats::Stats;
pub use swing::Handhold;

use super::content::rules::{Gait, HeroRules, ItemEffect, Power};
use super::content::{Key, Level, Rules, Terrain, key};
use super::units::{DOWN, FINE, LEFT, Millis, RIGHT, UP, count_down};
use super::world::{Actor, Context, Object};
use crate::base::Rect;

/// The camera pans this long after he has begun to look up.
const LOOK_UP_PAN_DELAY: Millis = Millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum HeroState {
    Stand,
    Walk,
    LookUp,
    Duck,
    /// All three are in fine units.
    Jump {
        /// The y at which he took off.
        from: i32,
        /// How high he is going, so far.
        height: i32,
        /// How high a full hold of Jump would take him, or 0 once that is let go.
        full: i32,
    },
    Fall {
        /// The y at which he began to, in fine units.
        from: i32,
    },
    /// After a long fall.
    Land,
    Climb,
    Swim,
    Swing(Handhold),
    /// `renewed` says that his holder has kept hold on this tick.
    Held {
        presses: u8,
        renewed: bool,
    },
    Lift,
    Carry,
    WindUp,
    Throw {
        /// The ticks for which he wound up.
        power: u32,
    },
    Hurt {
        /// The side that he is knocked towards, or 0.
        push: i32,
    },
    /// On a death tile.
    Impaled,
    /// Out of health, and dropping through the floor.
    Tumble {
        from: i32,
    },
    Dead,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hero {
    pub object: Object,
    pub stats: Stats,
    state: HeroState,
    /// Ticks in this state.
    ticks: u32,
    /// Goes on beside the state, since a blow in the air leaves the jump alone.
    attack: Option<Attack>,
    load: Option<Load>,
    /// With the ticks that it has left.
    power: Option<(Power, u32)>,
    // From here to `may_jump_until`, each is a reading of the level clock.
    /// Only shots can hurt him before this.
    recovers_at: u32,
    speaks_until: u32,
    /// An exclamation mark is shown over him.
    pub exclaims_until: u32,
    may_look_at: u32,
    stunned_until: u32,
    /// A press of Jump that came too early still counts.
    wants_jump_until: u32,
    /// He has just left a ledge, and can still jump.
    may_jump_until: u32,
    invulnerable: bool,
    /// Meanwhile he can neither act, nor be seen by enemies, nor be hurt.
    #[serde(rename = "watches")]
    pub is_in_cutscene: bool,
    /// The speed that a belt or a wind adds on this tick.
    pushed: i32,
}

impl Hero {
    pub fn new(level: &Level, position: IVec2, stats: Stats, invulnerable: bool) -> Self {
        let rules = &level.rules.hero;
        let mut object = Object::new(rules.images, position, rules.z, &level.assets);
        object.body = rules.body;
        object.hit_box = Some(rules.hit_box);
        object.snap_to_floor(level.terrain());
        Self {
            object,
            stats,
            state: HeroState::Stand,
            ticks: 0,
            attack: None,
            load: None,
            power: None,
            recovers_at: 0,
            speaks_until: 0,
            exclaims_until: 0,
            may_look_at: 0,
            wants_jump_until: 0,
            may_jump_until: 0,
            stunned_until: 0,
            is_in_cutscene: false,
            pushed: 0,
            invulnerable,
        }
    }

    /// Standing afresh somewhere, with what he has.
    pub fn moved_to(&self, level: &Level, position: IVec2) -> Self {
        Self::new(level, position, self.stats.clone(), self.invulnerable)
    }

    pub fn set_invulnerable(&mut self, invulnerable: bool) {
        self.invulnerable = invulnerable;
    }

    pub fn revive(&mut self, level: &Level, position: IVec2) {
        *self = self.moved_to(level, position);
        self.stats.health = level.rules.hero.health;
    }

    pub fn update(&mut self, intent: Intent, others: &mut [Actor], cx: &mut Context) {
        self.ticks += 1;
        let intent = self.effective_intent(intent, cx);
        if let Some((_, ticks_left)) = &mut self.power
            && count_down(ticks_left)
        {
            self.power = None;
        }
        if intent.next_weapon && !self.is_dying() && cx.rules.hero.weapons.len() > 1 {
            self.stats.next_weapon(&cx.rules.hero);
            cx.sound(key!("click"));
        }

        self.object.follow_platform(cx);
        self.yield_to_push(cx);
        self.continue_attack(intent, cx);
        self.update_state(intent, others, cx);

        if !self.is_dying() {
            self.keep_inside(cx);
            self.enter_water(cx);
            self.fit_boxes(&cx.rules.hero);
            self.die_if_in_death_zone(cx);
        }
        self.object.animate(cx);
        self.move_load(others, cx);
    }

    /// Nothing while he has no control, and otherwise with a press of Jump kept alive for a moment.
    fn effective_intent(&mut self, asked: Intent, cx: &Context) -> Intent {
        let has_control = !self.is_in_cutscene && cx.shared.clock >= self.stunned_until;
        let mut intent = if has_control { asked } else { Intent::default() };
        if intent.jump.pressed {
            self.wants_jump_until = cx.shared.clock + cx.rules.hero.jump_buffer.ticks();
        }
        intent.jump.pressed = cx.shared.clock <= self.wants_jump_until;
        intent
    }

    fn update_state(&mut self, intent: Intent, others: &[Actor], cx: &mut Context) {
        match self.state {
            HeroState::Stand | HeroState::Walk | HeroState::LookUp | HeroState::Duck | HeroState::Land => {
                self.on_ground(intent, others, cx)
            }
            HeroState::Jump { .. } | HeroState::Fall { .. } => self.in_air(intent, others, cx),
            HeroState::Climb => self.climb(intent, cx),
            HeroState::Swim => self.swim(intent, others, cx),
            HeroState::Swing(end) => self.swing(end, intent, cx),
            HeroState::Held { presses, renewed } => self.struggle(presses, renewed, intent, cx),
            HeroState::Lift | HeroState::Carry | HeroState::WindUp | HeroState::Throw { .. } => {
                self.carry(intent, cx)
            }
            HeroState::Hurt { push } => self.flinch(push, cx),
            HeroState::Impaled | HeroState::Tumble { .. } | HeroState::Dead => self.continue_dying(cx),
        }
    }

    fn enter(&mut self, state: HeroState) {
        if std::mem::discriminant(&state) != std::mem::discriminant(&self.state) {
            self.ticks = 0;
        }
        self.state = state;
    }

    /// Plays one of his animations, unless an attack's is playing.
    fn pose(&mut self, animation: &str) {
        if self.attack.is_none() {
            self.object.keep_playing(self.object.sprite.images.join(animation));
        }
    }

    fn face(&mut self, direction: i32) {
        if direction != 0 && self.attack.is_none() {
            self.object.sprite.mirrored = direction < 0;
        }
    }

    /// The side that he faces. He is drawn facing right.
    fn heading(&self) -> i32 {
        if self.object.sprite.mirrored { LEFT } else { RIGHT }
    }

    fn keep_inside(&mut self, cx: &Context) {
        let size = cx.terrain.size() * FINE;
        let position = &mut self.object.position.0;
        let margin = (cx.rules.hero.edge_margin * FINE).min(size.x / 2);
        position.x = position.x.clamp(margin, size.x - margin);
    }

    fn fit_boxes(&mut self, rules: &HeroRules) {
        let ducking = self.is_ducking();
        self.object.body = if ducking { rules.ducked_body } else { rules.body };
        self.object.hit_box = Some(if ducking { rules.ducked_hit_box } else { rules.hit_box });
        if self.state == HeroState::Carry {
            self.object.body.top -= rules.carry_headroom;
        }
    }

    fn gait<'a>(&self, rules: &'a HeroRules) -> &'a Gait {
        if self.has(Power::Catnip) {
            &rules.catnip
        } else if self.is_running(rules) {
            &rules.run
        } else {
            &rules.walk
        }
    }

    /// Takes an item that changes nothing but him, and returns whether he had any use for it.
    pub fn receive(&mut self, effect: ItemEffect, rules: &HeroRules) -> bool {
        match effect {
            ItemEffect::Health(_) if self.stats.health >= rules.health => return false,
            ItemEffect::Health(amount) => self.stats.health = (self.stats.health + amount).min(rules.health),
            ItemEffect::Ammo(weapon, amount) => self.stats.add_ammo(weapon, amount, rules),
            ItemEffect::Power(power, time) => self.empower(power, time, rules),
            ItemEffect::Life => self.stats.add_life(rules),
            ItemEffect::Treasure { .. } | ItemEffect::Warp | ItemEffect::Exit => return false,
        }
        true
    }

    /// The same power again adds time, and another replaces it.
    fn empower(&mut self, power: Power, time: Millis, rules: &HeroRules) {
        let left = match self.power {
            Some((running, ticks)) if running == power => ticks,
            _ => 0,
        };
        self.power = Some((power, (left + time.ticks()).min(rules.max_power.ticks())));
    }

    pub fn has(&self, power: Power) -> bool {
        self.power.is_some_and(|(running, _)| running == power)
    }

    pub fn power_ticks(&self) -> Option<u32> {
        self.power.map(|(_, ticks)| ticks)
    }

    /// Speaks, unless he is speaking already. Returns the clock at which the line ends.
    pub fn say(&mut self, line: Key, cx: &mut Context) -> Option<u32> {
        if cx.shared.clock < self.speaks_until {
            return None;
        }
        cx.sound(line);
        self.speaks_until = cx.shared.clock + cx.level.assets.sound_ticks(line);
        Some(self.speaks_until)
    }

    pub fn teleport(&mut self, destination: IVec2, terrain: Terrain) {
        self.let_go(IVec2::ZERO);
        self.pushed = 0;
        self.object.place(destination.clamp(IVec2::ZERO, terrain.size()));
        self.fall();
    }

    /// Whether he is alive and touches an area.
    pub fn touches(&self, area: Rect) -> bool {
        self.object.hit_box.is_some_and(|hit_box| self.object.area(hit_box).overlaps(area))
    }

    /// Where he is from `position`, if enemies can see him at all.
    pub fn seen_from(&self, position: IVec2) -> Option<IVec2> {
        (!self.is_dying() && !self.is_in_cutscene && !self.has(Power::Ghost))
            .then(|| self.object.px() - position)
    }

    /// `UP` or `DOWN` once he has looked that way for long enough to move the camera, and otherwise 0.
    pub fn gaze(&self, rules: &Rules) -> i32 {
        match self.state {
            HeroState::LookUp
                if self.ticks >= rules.hero.look_up_after.ticks() + LOOK_UP_PAN_DELAY.ticks() =>
            {
                UP
            }
            HeroState::Duck if self.ticks >= rules.hero.look_down_after.ticks() => DOWN,
            _ => 0,
        }
    }

    pub fn is_ducking(&self) -> bool {
        self.state == HeroState::Duck
    }

    pub fn is_on_his_feet(&self) -> bool {
        !self.is_airborne()
            && !matches!(
                self.state,
                HeroState::Climb | HeroState::Swim | HeroState::Swing(_) | HeroState::Held { .. }
            )
    }

    pub fn is_airborne(&self) -> bool {
        matches!(self.state, HeroState::Jump { .. } | HeroState::Fall { .. })
    }

    /// Whether he is not in mid-air, and would do as he is told.
    pub fn is_ready(&self) -> bool {
        matches!(
            self.state,
            HeroState::Stand
                | HeroState::Walk
                | HeroState::LookUp
                | HeroState::Duck
                | HeroState::Climb
                | HeroState::Swim
                | HeroState::Swing(_)
        ) && self.attack.is_none()
            && !self.is_in_cutscene
    }

    /// Whether he has walked for long enough to run.
    pub fn is_running(&self, rules: &HeroRules) -> bool {
        self.state == HeroState::Walk && self.ticks >= rules.run_after.ticks()
    }

    pub fn is_dying(&self) -> bool {
        matches!(self.state, HeroState::Impaled | HeroState::Tumble { .. } | HeroState::Dead)
    }

    pub fn is_dead(&self) -> bool {
        self.state == HeroState::Dead
    }

    pub fn state_name(&self) -> &'static str {
        match (&self.attack, self.state) {
            (Some(attack), _) if attack.is_shot() => "shoot",
            (Some(_), _) => "attack",
            (_, HeroState::Stand | HeroState::LookUp | HeroState::Land) => "idle",
            (_, HeroState::Walk) => "walk",
            (_, HeroState::Duck) => "duck",
            (_, HeroState::Jump { .. }) => "jump",
            (_, HeroState::Fall { .. }) => "fall",
            (_, HeroState::Climb) => "climb",
            (_, HeroState::Swim) => "swim",
            (_, HeroState::Swing(_)) => "swing",
            (_, HeroState::Lift | HeroState::Carry) => "lift",
            (_, HeroState::WindUp | HeroState::Throw { .. }) => "throw",
            (_, HeroState::Held { .. }) => "held",
            (_, HeroState::Hurt { .. }) => "hurt",
            (_, HeroState::Impaled | HeroState::Tumble { .. } | HeroState::Dead) => "death",
        }
    }
}
