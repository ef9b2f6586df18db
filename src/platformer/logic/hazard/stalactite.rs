use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::units::Millis;
use crate::platformer::world::{ArenaSignal, Context, Object, Strike, StrikeKind};

/// Falls when the hero passes under it or a boss's cave is shaken, and is back after a death.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stalactite {
    stage: Stage,
    cue: Cue,
    home: IVec2,
    delay_ticks: u32,
    damage: i32,
    attempt: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Cue {
    Area(Rect),
    /// It falls with this rockfall, counted from 1.
    Rockfall(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    /// With the rockfalls that it has heard.
    Hanging(i32),
    Loosening(u32),
    Falling {
        serial: u32,
    },
    Shattered,
}

impl Stalactite {
    pub fn place(placed: &Placement, area: Rect, damage: i32, on_cue: bool, cx: &mut Context) {
        let wake = if on_cue { Wake::Far } else { Wake::Normal };
        let mut me = Object::placed(placed, cx.rules.world.loot.z, wake, &cx.level.assets);
        me.body = area;
        let cue = if on_cue { Cue::Rockfall(placed.smarts) } else { Cue::Area(placed.user_rects[0]) };
        let delay_ticks = Millis(placed.speed).ticks();
        cx.spawn(
            me,
            Self { stage: Stage::Hanging(0), cue, home: placed.position, delay_ticks, damage, attempt: 0 },
        );
    }

    fn shatter(me: &mut Object, cx: &mut Context) -> Stage {
        me.play(key!("stalactite_crumble"));
        cx.sound_at(key!("stalactite_hit"), me.px());
        cx.effect(key!("rubble"), me.feet());
        Stage::Shattered
    }

    fn fall(&self, me: &mut Object, serial: u32, cx: &mut Context) -> Stage {
        let source =
            if matches!(self.cue, Cue::Rockfall(_)) { StrikeKind::Hazard } else { StrikeKind::EnemyBlow };
        cx.strike(Strike::by(me, source, me.body, self.damage, serial));
        me.accelerate_down(cx.rules.world.gravity, cx.rules.world.max_fall_speed);
        // Only its tip meets the floor, or it would catch on the wall beside it.
        let body = me.body;
        me.body = Rect { left: body.centre().x, right: body.centre().x, ..body };
        let has_landed = me.descend(me.velocity.y, cx.terrain) || me.is_doomed(cx.terrain);
        me.body = body;
        if has_landed { Self::shatter(me, cx) } else { Stage::Falling { serial } }
    }
}

impl Behaviour for Stalactite {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if cx.is_new_attempt(&mut self.attempt) {
            (self.stage, me.velocity, me.sprite.hidden) = (Stage::Hanging(0), IVec2::ZERO, false);
            me.place(self.home);
            me.hold_frame(1);
        }
        self.stage = match (self.stage, self.cue) {
            (Stage::Hanging(_), Cue::Area(area)) if area.contains(hero.object.px()) => {
                Stage::Loosening(self.delay_ticks)
            }
            (Stage::Hanging(heard), Cue::Rockfall(own)) if cx.shared.signals.hear(ArenaSignal::Rockfall) => {
                if heard + 1 == own {
                    Stage::Loosening(0)
                } else {
                    Stage::Hanging(heard + 1)
                }
            }
            (Stage::Hanging(_), _) => {
                cx.strike(Strike::by(me, StrikeKind::EnemyBlow, me.body, self.damage, 0));
                self.stage
            }
            (Stage::Loosening(0), _) => {
                cx.sound_at(key!("stalactite_snap"), me.px());
                Stage::Falling { serial: cx.serial() }
            }
            (Stage::Loosening(ticks), _) => Stage::Loosening(ticks - 1),
            (Stage::Falling { serial }, _) => self.fall(me, serial, cx),
            (Stage::Shattered, _) => {
                me.sprite.hidden = me.animator.finished();
                Stage::Shattered
            }
        };
    }

    fn landed_hit(&mut self, me: &mut Object, cx: &mut Context) {
        if matches!(self.stage, Stage::Falling { .. }) {
            self.stage = Self::shatter(me, cx);
        }
    }
}
