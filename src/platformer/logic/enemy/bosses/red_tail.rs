//! Red Tail fights between a ledge and the sand under it, with knives, a flare gun, his boots and the wind
//! (see `arena/wind.rs`). Only blows hurt him.

use std::ops::RangeInclusive;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::logic::Projectile;
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi, velocity_towards};
use crate::platformer::world::{ArenaSignal, Object, Strike};

/// Anyone this far below where he is placed is on the sand.
const SAND_BELOW_PX: i32 = 90;
/// His stations, in the order of his table.
const LEDGE: usize = 0;
const SAND_LEFT: usize = 1;
const SAND_RIGHT: usize = 2;
const FLOOR_CHANGE_HEIGHT_PX: i32 = 70;

const RUNS_IN_FROM_PX: i32 = 600;
const FAR_PX: i32 = 300;
const NEAR_PX: i32 = 100;
/// His odds in percent, by the hero's distance.
const FAR_ODDS: [(Trick, i32); 5] =
    [(Trick::Knives, 36), (Trick::Gun, 36), (Trick::Slide, 9), (Trick::Wind, 9), (Trick::ChangeFloor, 10)];
const MIDDLE_ODDS: [(Trick, i32); 5] =
    [(Trick::Knives, 18), (Trick::Gun, 18), (Trick::Slide, 36), (Trick::Wind, 18), (Trick::ChangeFloor, 10)];
const NEAR_SAME_FLOOR_ODDS: [(Trick, i32); 3] =
    [(Trick::Slide, 33), (Trick::Kick, 33), (Trick::ChangeFloor, 34)];
const NEAR_OTHER_FLOOR_ODDS: [(Trick, i32); 3] =
    [(Trick::Knives, 45), (Trick::Wind, 35), (Trick::ChangeFloor, 20)];
const COOLDOWN_MS: RangeInclusive<i32> = 1000..=1500;
const PAUSE_MS: RangeInclusive<i32> = 500..=500;

const SLIDE_SPEED: i32 = 280;
const SLIDES_PAST_HERO_PX: i32 = 150;
const KNIFE_SPEED: i32 = 600;
const KNIFE_SPREAD_PX: i32 = 70;
/// Keeps the product of aim and speed within 32 bits.
const MAX_KNIFE_AIM: IVec2 = IVec2::splat(2000);
/// Every third blow that finds him free makes him change floor, unhurt.
const BLOWS_TO_FLEE: u8 = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RedTail {
    /// What he will do once he is on the floor that it needs.
    plan: Option<Trick>,
    /// What his animation is leading up to.
    doing: Option<Trick>,
    blows_met: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Trick {
    Knives,
    Gun,
    Slide,
    Wind,
    Kick,
    ChangeFloor,
}

fn is_on_sand(object: &Object, ai: &AiContext) -> bool {
    object.px().y > ai.patrol.home.y + SAND_BELOW_PX
}

/// Up to the ledge, or down to the end of the sand that is further from the hero.
fn change_floor(ai: &mut AiContext) -> EnemyAction {
    let from_hero = |place: &IVec2| (place.x - ai.hero.object.px().x).abs();
    let destination = if is_on_sand(ai.me, ai) {
        ai.station(LEDGE)
    } else {
        std::cmp::max_by_key(ai.station(SAND_LEFT), ai.station(SAND_RIGHT), from_hero)
    };
    ai.face_towards(destination.x);
    ai.cry(key!("jump"));
    ai.leap("JUMP", ai.landing_near(destination), FLOOR_CHANGE_HEIGHT_PX)
}

fn choose_trick(hero_distance: i32, ai: &mut AiContext) -> Trick {
    let is_on_same_floor = is_on_sand(ai.me, ai) == is_on_sand(&ai.hero.object, ai);
    match hero_distance {
        FAR_PX.. => ai.choose(FAR_ODDS),
        NEAR_PX.. => ai.choose(MIDDLE_ODDS),
        _ if is_on_same_floor => ai.choose(NEAR_SAME_FLOOR_ODDS),
        _ => ai.choose(NEAR_OTHER_FLOOR_ODDS),
    }
}

/// Does what a trick's animation has led up to.
fn finish_trick(trick: Trick, ai: &mut AiContext) {
    match trick {
        Trick::Knives => throw_knives(ai),
        Trick::Wind => ai.send(ArenaSignal::Wind),
        Trick::Gun | Trick::Slide | Trick::Kick | Trick::ChangeFloor => {}
    }
    ai.start_cooldown(COOLDOWN_MS);
}

fn throw_knives(ai: &mut AiContext) {
    ai.cry(key!("knives"));
    let aim = (ai.hero.object.px() - ai.me.px()).clamp(-MAX_KNIFE_AIM, MAX_KNIFE_AIM);
    for spread in [-KNIFE_SPREAD_PX, 0, KNIFE_SPREAD_PX] {
        let velocity = velocity_towards(aim + IVec2::X * spread, KNIFE_SPEED);
        Projectile::fire(key!("red_tail_knife"), ai.me.px(), velocity, ai.cx);
    }
}

impl RedTail {
    /// Knives and wind come from the other floor, and the rest from the hero's own. He changes floor first if he must.
    fn begin_trick(&mut self, trick: Trick, hero_distance: i32, ai: &mut AiContext) -> EnemyAction {
        let on_sand = is_on_sand(ai.me, ai);
        let hero_on_sand = is_on_sand(&ai.hero.object, ai);
        let needs_sand = match trick {
            Trick::ChangeFloor => return change_floor(ai),
            // These two work only on a hero who is on the sand.
            Trick::Slide | Trick::Wind if !hero_on_sand => {
                return self.begin_trick(Trick::Gun, hero_distance, ai);
            }
            Trick::Knives | Trick::Wind => !hero_on_sand,
            Trick::Gun | Trick::Slide | Trick::Kick => hero_on_sand,
        };
        if on_sand != needs_sand {
            self.plan = Some(trick);
            return change_floor(ai);
        }

        self.doing = Some(trick);
        ai.face_hero();
        match trick {
            Trick::Knives => ai.perform(if on_sand { "STRIKE3" } else { "STRIKE2" }),
            Trick::Gun => ai.shoot(),
            Trick::Wind => ai.perform("STRIKE6"),
            Trick::Slide => {
                ai.cry(key!("slide"));
                ai.run("STRIKE7", hero_distance + SLIDES_PAST_HERO_PX, SLIDE_SPEED)
            }
            Trick::Kick | Trick::ChangeFloor => ai.melee(),
        }
    }
}

impl EnemyAi for RedTail {
    const IS_BOSS: bool = true;

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if let Some(trick) = self.doing.take() {
            finish_trick(trick, ai);
        }
        let Some(distance) = ai.hero_distance() else { return ai.idle() };
        if let Some(trick) = self.plan.take() {
            return self.begin_trick(trick, distance, ai);
        }
        if distance > RUNS_IN_FROM_PX {
            return ai.approach();
        }
        if ai.is_cooling_down() {
            return ai.pause(PAUSE_MS);
        }
        self.begin_trick(choose_trick(distance, ai), distance, ai)
    }

    fn every_tick(&mut self, ai: &mut AiContext) {
        if self.doing == Some(Trick::Slide)
            && let Some(boots) = ai.rules.blow(key!("slide"))
        {
            ai.hurt_on_touch(boots.area, boots.damage);
        }
    }

    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        let is_free = self.doing.is_none();
        match strike.kind {
            StrikeKind::Blow => {
                if is_free {
                    self.blows_met += 1;
                }
                if self.blows_met < BLOWS_TO_FLEE {
                    return Defence::TakeDamage(strike.damage);
                }
                self.blows_met = 0;
                Defence::Absorb(change_floor(ai))
            }
            _ if !is_free => Defence::Absorb(ai.current),
            StrikeKind::Blast => match ai.hop_back("JUMP") {
                Some(hop) => Defence::Absorb(hop),
                None => Defence::Miss,
            },
            _ => ai.block(),
        }
    }

    fn on_wound(&mut self, _: &Strike) {
        self.doing = None;
    }
}
