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
use super::units::{FINE, Millis, count_down};
use super::world::{Actor, Context, Object};
use crate::base::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum State {
    Stand,
    Walk,
    LookUp,
    Duck,
    /// Heights are in fine units. `full` is that of a full hold, and 0 once the button is let go.
    Jump {
        from: i32,
        height: i32,
        full: i32,
    },
    Fall {
        from: i32,
    },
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
        power: u32,
    },
    Hurt {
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
    state: State,
    /// Ticks in this state.
    ticks: u32,
    /// Goes on beside the state, since a blow in the air leaves the jump alone.
    attack: Option<Attack>,
    load: Option<Load>,
    /// With the ticks that it has left.
    power: Option<(Power, u32)>,
    /// These are readings of the level clock.
    recovers_at: u32,
    speaks_until: u32,
    pub exclaims_until: u32,
    may_look_at: u32,
    stunned_until: u32,
    /// A press of Jump counts until the first, and he can jump from thin air until the second.
    wants_jump_until: u32,
    may_jump_until: u32,
    invulnerable: bool,
    /// A scene is playing, in which he can neither act nor be seen or hurt.
    pub watches: bool,
    pushed: i32,
}

impl Hero {
    pub fn new(level: &Level, position: IVec2, stats: Stats, invulnerable: bool) -> Self {
        let rules = &level.rules.hero;
        let mut object = Object::new(rules.images, position, rules.z, &level.assets);
        (object.body, object.hit_box) = (rules.body, Some(rules.hit_box));
        object.settle(level.terrain());
        Self {
            object,
            stats,
            state: State::Stand,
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
            watches: false,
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

    pub fn update(&mut self, mut intent: Intent, others: &mut [Actor], cx: &mut Context) {
        self.ticks += 1;
        if self.watches || cx.shared.clock < self.stunned_until {
            intent = Intent::default();
        }
        self.power.take_if(|(_, ticks)| count_down(ticks));
        if intent.next_weapon && !self.is_dying() && cx.rules.hero.weapons.len() > 1 {
            self.stats.next_weapon(&cx.rules.hero);
            cx.sound(key!("click"));
        }
        if intent.jump.pressed {
            self.wants_jump_until = cx.shared.clock + cx.rules.hero.jump_buffer.ticks();
        }
        intent.jump.pressed = cx.shared.clock <= self.wants_jump_until;
        self.object.ride(cx);
        self.yield_to_push(cx);
        self.continue_attack(intent, cx);
        match self.state {
            State::Stand | State::Walk | State::LookUp | State::Duck | State::Land => {
                self.on_ground(intent, others, cx)
            }
            State::Jump { .. } | State::Fall { .. } => self.in_air(intent, others, cx),
            State::Climb => self.climb(intent, cx),
            State::Swim => self.swim(intent, others, cx),
            State::Swing(end) => self.swing(end, intent, cx),
            State::Held { presses, renewed } => self.struggle(presses, renewed, intent, cx),
            State::Lift | State::Carry | State::WindUp | State::Throw { .. } => self.carry(intent, cx),
            State::Hurt { push } => self.reel(push, cx),
            State::Impaled | State::Tumble { .. } | State::Dead => self.die(cx),
        }
        if !self.is_dying() {
            self.keep_inside(cx);
            self.plunge(cx);
            self.fit_boxes(&cx.rules.hero);
            self.check_footing(cx);
        }
        self.object.animate(cx);
        self.move_load(others, cx);
    }

    fn enter(&mut self, state: State) {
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

    fn keep_inside(&mut self, cx: &Context) {
        let (size, position) = (cx.terrain.size() * FINE, &mut self.object.position.0);
        let margin = (cx.rules.hero.edge_margin * FINE).min(size.x / 2);
        position.x = position.x.clamp(margin, size.x - margin);
    }

    fn fit_boxes(&mut self, rules: &HeroRules) {
        let ducking = self.is_ducking();
        self.object.body = if ducking { rules.ducked_body } else { rules.body };
        self.object.hit_box = Some(if ducking { rules.ducked_hit_box } else { rules.hit_box });
        if self.state == State::Carry {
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

    /// Takes a gift that is his alone, and returns whether he had any use for it.
    pub fn receive(&mut self, gift: ItemEffect, rules: &HeroRules) -> bool {
        match gift {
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
        let left = self.power.filter(|&(running, _)| running == power).map_or(0, |(_, ticks)| ticks);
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
        (cx.shared.clock >= self.speaks_until).then(|| {
            cx.sound(line);
            self.speaks_until = cx.shared.clock + cx.level.assets.sound_ticks(line);
            self.speaks_until
        })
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
        (!self.is_dying() && !self.watches && !self.has(Power::Ghost)).then(|| self.object.px() - position)
    }

    /// -1 when he has looked up long enough to move the camera, 1 when down.
    pub fn gaze(&self, rules: &Rules) -> i32 {
        const PAN_DELAY: Millis = Millis(250);
        match self.state {
            State::LookUp if self.ticks >= (rules.hero.look_up_after.ticks() + PAN_DELAY.ticks()) => -1,
            State::Duck if self.ticks >= rules.hero.look_down_after.ticks() => 1,
            _ => 0,
        }
    }

    pub fn is_ducking(&self) -> bool {
        self.state == State::Duck
    }

    pub fn is_on_his_feet(&self) -> bool {
        !self.is_airborne()
            && !matches!(self.state, State::Climb | State::Swim | State::Swing(_) | State::Held { .. })
    }

    pub fn is_airborne(&self) -> bool {
        matches!(self.state, State::Jump { .. } | State::Fall { .. })
    }

    /// Whether he is not in mid-air, and would do as he is told.
    pub fn is_ready(&self) -> bool {
        matches!(
            self.state,
            State::Stand
                | State::Walk
                | State::LookUp
                | State::Duck
                | State::Climb
                | State::Swim
                | State::Swing(_)
        ) && self.attack.is_none()
            && !self.watches
    }

    /// Whether he has walked for long enough to run.
    pub fn is_running(&self, rules: &HeroRules) -> bool {
        self.state == State::Walk && self.ticks >= rules.run_after.ticks()
    }

    pub fn is_dying(&self) -> bool {
        matches!(self.state, State::Impaled | State::Tumble { .. } | State::Dead)
    }

    pub fn is_dead(&self) -> bool {
        self.state == State::Dead
    }

    pub fn state_name(&self) -> &'static str {
        match (&self.attack, self.state) {
            (Some(attack), _) if attack.is_shot() => "shoot",
            (Some(_), _) => "attack",
            (_, State::Stand | State::LookUp | State::Land) => "idle",
            (_, State::Walk) => "walk",
            (_, State::Duck) => "duck",
            (_, State::Jump { .. }) => "jump",
            (_, State::Fall { .. }) => "fall",
            (_, State::Climb) => "climb",
            (_, State::Swim) => "swim",
            (_, State::Swing(_)) => "swing",
            (_, State::Lift | State::Carry) => "lift",
            (_, State::WindUp | State::Throw { .. }) => "throw",
            (_, State::Held { .. }) => "held",
            (_, State::Hurt { .. }) => "hurt",
            (_, State::Impaled | State::Tumble { .. } | State::Dead) => "death",
        }
    }
}
