use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::logic::Projectile;
use crate::platformer::logic::enemy::seagull::swoop;
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::world::{ArenaSignal, Strike, StrikeKind};

/// Anyone this far below his ledge is on the sand.
const SAND_BELOW_PX: i32 = 90;
const RUNS_IN_FROM_PX: i32 = 600;
const SLIDE_SPEED: i32 = 280;
const SLIDES_PAST_PX: i32 = 150;
const KNIFE_SPEED: i32 = 600;
const KNIFE_SPREAD_PX: i32 = 70;
const BLOWS_TO_FLEE: u8 = 3;

/// Fights between a ledge and the sand under it, with knives, a flare gun, his boots and the wind.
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

fn is_on_sand(y: i32, turn: &AiContext) -> bool {
    y > turn.patrol.home.y + SAND_BELOW_PX
}

fn change_floor(turn: &mut AiContext) -> EnemyAction {
    let hero_x = turn.hero.object.px().x;
    let (left, right) = (turn.station(1), turn.station(2));
    let to = match is_on_sand(turn.me.px().y, turn) {
        true => turn.station(0),
        false if (left.x - hero_x).abs() > (right.x - hero_x).abs() => left,
        false => right,
    };

    turn.me.sprite.mirrored = to.x > turn.me.px().x;
    turn.cry(key!("jump"));
    turn.leap("JUMP", turn.landing_at(to), 70)
}

/// The odds are by his distance, in the order of [`Trick`].
fn choose(px: i32, shares_floor: bool, turn: &mut AiContext) -> Trick {
    use Trick::{ChangeFloor, Gun, Kick, Knives, Slide, Wind};
    let odds = match px {
        300.. => [36, 36, 9, 9, 0, 10],
        100.. => [18, 18, 36, 18, 0, 10],
        _ if shares_floor => [0, 0, 33, 0, 33, 34],
        _ => [45, 0, 0, 35, 0, 20],
    };
    let mut roll = turn.roll(0, 99);
    let chosen = [Knives, Gun, Slide, Wind, Kick, ChangeFloor].into_iter().zip(odds).find(|&(_, odds)| {
        roll -= odds;
        roll < 0
    });
    chosen.map_or(ChangeFloor, |(trick, _)| trick)
}

impl RedTail {
    fn begin(&mut self, trick: Trick, px: i32, turn: &mut AiContext) -> EnemyAction {
        let [on_sand, hero_on_sand] = [turn.me.px().y, turn.hero.object.px().y].map(|y| is_on_sand(y, turn));
        let needs_sand = match trick {
            Trick::ChangeFloor => return change_floor(turn),
            Trick::Slide | Trick::Wind if !hero_on_sand => return self.begin(Trick::Gun, px, turn),
            Trick::Knives | Trick::Wind => !hero_on_sand,
            Trick::Gun | Trick::Slide | Trick::Kick => hero_on_sand,
        };
        if on_sand != needs_sand {
            self.plan = Some(trick);
            return change_floor(turn);
        }
        self.doing = Some(trick);
        turn.face_hero();
        match trick {
            Trick::Knives => turn.perform(if on_sand { "STRIKE3" } else { "STRIKE2" }),
            Trick::Gun => turn.shoot(false),
            Trick::Wind => turn.perform("STRIKE6"),
            Trick::Slide => {
                turn.cry(key!("slide"));
                turn.stride("STRIKE7", px + SLIDES_PAST_PX, SLIDE_SPEED, false)
            }
            Trick::Kick | Trick::ChangeFloor => turn.melee(),
        }
    }

    fn follow_through(trick: Trick, turn: &mut AiContext) {
        match trick {
            Trick::Knives => {
                turn.cry(key!("knives"));
                for spread in [-KNIFE_SPREAD_PX, 0, KNIFE_SPREAD_PX] {
                    let aim = (turn.hero.object.px() - turn.me.px())
                        .clamp(IVec2::splat(-2000), IVec2::splat(2000))
                        + IVec2::X * spread;
                    Projectile::fire(key!("red_tail_knife"), turn.me.px(), swoop(aim, KNIFE_SPEED), turn.cx);
                }
            }
            Trick::Wind => turn.cx.shared.signals.send(ArenaSignal::Wind),
            _ => {}
        }
        turn.tire(1000, 1500);
    }
}

impl EnemyAi for RedTail {
    const IS_BOSS: bool = true;

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        self.doing.take().into_iter().for_each(|trick| Self::follow_through(trick, turn));
        let Some(px) = turn.range() else { return turn.stand(0) };
        if let Some(trick) = self.plan.take() {
            return self.begin(trick, px, turn);
        }
        if px > RUNS_IN_FROM_PX {
            return turn.approach();
        }
        if !turn.is_rested() {
            return turn.pause(500, 500);
        }
        let shares_floor = is_on_sand(turn.me.px().y, turn) == is_on_sand(turn.hero.object.px().y, turn);
        self.begin(choose(px, shares_floor, turn), px, turn)
    }

    fn watch(&mut self, turn: &mut AiContext) {
        if let Some(boots) = turn.rules.blow(key!("slide")).filter(|_| self.doing == Some(Trick::Slide)) {
            turn.cx.strike(Strike::by(turn.me, StrikeKind::EnemyBlow, boots.area, boots.damage, 0));
        }
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        let is_free = self.doing.is_none();
        match strike.source {
            StrikeKind::Blow => {
                self.blows_met += u8::from(is_free);
                if self.blows_met < BLOWS_TO_FLEE {
                    return Defence::Suffer(strike.damage);
                }
                self.blows_met = 0;
                Defence::Answer(change_floor(turn))
            }
            _ if !is_free => Defence::Answer(turn.current),
            StrikeKind::Blast => turn.hop_back("JUMP").map_or(Defence::Miss, Defence::Answer),
            _ => turn.block(),
        }
    }

    fn wounded(&mut self, _: &Strike) {
        self.doing = None;
    }
}
