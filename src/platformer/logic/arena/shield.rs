use glam::ivec2;
use serde::{Deserialize, Serialize};

use crate::base::TICKS_PER_SECOND;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::units::{FINE, Fine, sine};
use crate::platformer::world::{ArenaSignal, Context, Object, Strike, StrikeKind};

const PIECES: u32 = 9;
const DEGREES_APART: u32 = 33;
const RADIUS_PX: i32 = 80;
const DEGREES_A_SECOND: u32 = 250;
const DAMAGE: i32 = 10;

/// One piece of the ring around Omar. Fire turns anticlockwise, and ice the other way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shield {
    place: u32,
}

/// Of the ring's first piece, in degrees anticlockwise from the right.
fn first_angle(is_fire: bool, clock: u32) -> u32 {
    let turned = (u64::from(clock) * u64::from(DEGREES_A_SECOND) / u64::from(TICKS_PER_SECOND) % 360) as u32;
    if is_fire { turned } else { 360 - turned }
}

impl Shield {
    pub fn raise(around: &Object, cx: &mut Context) {
        for place in 0..PIECES {
            let mut me = Object::new(Key::default(), around.px(), around.z + 2, &cx.level.assets);
            me.wake = Wake::Always;
            me.play(key!("cycle"));
            cx.spawn(me, Self { place });
        }
    }

    /// Whether the gap in the ring is on this side: -1 for the left, 1 for the right.
    pub fn is_open_to(side: i32, is_fire: bool, clock: u32) -> bool {
        let towards = if side < 0 { 180 } else { 0 };
        (720 + towards - first_angle(is_fire, clock)) % 360 > (PIECES - 1) * DEGREES_APART
    }
}

impl Behaviour for Shield {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let signals = cx.shared.signals;
        let is_fire = signals.hear(ArenaSignal::FireShield);
        let centre = cx.shared.boss_at.filter(|_| is_fire || signals.hear(ArenaSignal::IceShield));
        let Some(centre) = centre else { return me.gone = true };
        let angle = first_angle(is_fire, cx.shared.clock) + self.place * DEGREES_APART;
        me.position = Fine::from_px(centre)
            + Fine(ivec2(sine(RADIUS_PX * FINE, angle + 90, 180), -sine(RADIUS_PX * FINE, angle, 180)));
        me.sprite.images = if is_fire { key!("fire_shield") } else { key!("ice_shield") };
        me.sprite.frame = me.sprite.frame.max(1);
        cx.strike(Strike::by(me, StrikeKind::EnemyBlow, me.picture(&cx.level.assets).grown(-4), DAMAGE, 0));
    }

    fn outlasts_sleep(&self) -> bool {
        false
    }
}
