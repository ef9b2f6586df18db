//! The ring of fire or ice that circles Omar, with one gap in it.

use glam::ivec2;
use serde::{Deserialize, Serialize};

use crate::base::TICKS_PER_SECOND;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::Behaviour;
use crate::platformer::units::{FINE, Fine, LEFT, sine};
use crate::platformer::world::{ArenaSignal, Context, Object};

const PIECES: u32 = 9;
const DEGREES_APART: u32 = 33;
const RADIUS_PX: i32 = 80;
const DEGREES_A_SECOND: u64 = 250;
const DAMAGE: i32 = 10;
/// A piece hurts this far inside its picture.
const HARMLESS_RIM_PX: i32 = 4;

#[derive(Clone, Copy)]
pub enum ShieldKind {
    /// Turns anticlockwise.
    Fire,
    /// Turns clockwise.
    Ice,
}

impl ShieldKind {
    /// The one that Omar asked for on the last tick.
    pub fn heard(cx: &Context) -> Option<Self> {
        [Self::Fire, Self::Ice].into_iter().find(|kind| cx.shared.signals.hear(kind.signal()))
    }

    pub fn signal(self) -> ArenaSignal {
        match self {
            Self::Fire => ArenaSignal::FireShield,
            Self::Ice => ArenaSignal::IceShield,
        }
    }

    /// The projectile that hurts Omar while he has it.
    pub fn weakness(self) -> Key {
        match self {
            Self::Fire => key!("ice"),
            Self::Ice => key!("fire"),
        }
    }

    fn images(self) -> Key {
        match self {
            Self::Fire => key!("fire_shield"),
            Self::Ice => key!("ice_shield"),
        }
    }

    /// Where the first piece is, in degrees anticlockwise from the right.
    fn first_angle(self, clock: u32) -> u32 {
        let turned = (u64::from(clock) * DEGREES_A_SECOND / u64::from(TICKS_PER_SECOND) % 360) as u32;
        match self {
            Self::Fire => turned,
            Self::Ice => 360 - turned,
        }
    }

    pub fn has_gap_towards(self, side: i32, clock: u32) -> bool {
        let angle_of_side = if side == LEFT { 180 } else { 0 };
        let past_first_piece = (2 * 360 + angle_of_side - self.first_angle(clock)) % 360;
        past_first_piece > (PIECES - 1) * DEGREES_APART
    }
}

/// One piece of the ring. It lasts for as long as Omar sends its signal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shield {
    #[serde(rename = "place")]
    number: u32,
}

impl Shield {
    pub fn raise(around: &Object, cx: &mut Context) {
        for number in 0..PIECES {
            // In front of the hero too, whom Omar may be just behind.
            let mut me = Object::new(Key::default(), around.px(), around.z + 2, &cx.level.assets);
            me.wake = Wake::Always;
            me.play(key!("cycle"));
            cx.spawn(me, Self { number });
        }
    }
}

impl Behaviour for Shield {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        let Some((kind, centre)) = ShieldKind::heard(cx).zip(cx.shared.boss_at) else {
            me.gone = true;
            return;
        };
        let degrees = kind.first_angle(cx.shared.clock) + self.number * DEGREES_APART;
        let across = sine(RADIUS_PX * FINE, degrees + 90, 180);
        let up = sine(RADIUS_PX * FINE, degrees, 180);
        me.position = Fine::from_px(centre) + Fine(ivec2(across, -up));
        me.sprite.images = kind.images();
        me.sprite.frame = me.sprite.frame.max(1);
        cx.hurt_on_touch(me, me.picture_box(&cx.level.assets).grown(-HARMLESS_RIM_PX), DAMAGE);
    }

    fn persists(&self) -> bool {
        false
    }
}
