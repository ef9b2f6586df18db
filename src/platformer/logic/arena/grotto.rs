//! What the hero needs to bring Aquatis's roof down.

use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::content::rules::{StrikeKind, Weapon};
use crate::platformer::hero::Hero;
use crate::platformer::logic::landmarks::Supply;
use crate::platformer::logic::{Behaviour, Landmarks, Need, Objective};
use crate::platformer::units::Millis;
use crate::platformer::world::{ArenaSignal, Context, Object, Strike};

const QUAKE: Millis = Millis(4000);
const BETWEEN_QUAKES: Millis = Millis(6000);

/// A blast on it starts a quake, at the end of which a stalactite falls.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Crack {
    /// Ticks since it was blasted.
    blasted: Option<u32>,
    attempt: u32,
}

impl Behaviour for Crack {
    fn update(&mut self, me: &mut Object, _: &mut Hero, cx: &mut Context) {
        me.hit_box = Some(me.picture_box(&cx.level.assets));
        me.keep_playing(key!("crack_glow"));
        if cx.is_new_attempt(&mut self.attempt) {
            self.blasted = None;
        }
        self.blasted = self.blasted.map(|ticks| ticks + 1).filter(|&ticks| ticks < BETWEEN_QUAKES.ticks());
        if self.blasted == Some(QUAKE.ticks()) {
            cx.shared.signals.send(ArenaSignal::Rockfall);
        }
    }

    fn reacts_to(&self, kind: StrikeKind) -> bool {
        kind == StrikeKind::Blast
    }

    fn on_strike(&mut self, me: &mut Object, _: &Strike, _: &mut Hero, cx: &mut Context) -> bool {
        if self.blasted.is_some() {
            return false;
        }
        self.blasted = Some(0);
        cx.shared.signals.send(ArenaSignal::CrackBlasted);
        cx.shake(QUAKE);
        cx.sound(key!("quake"));
        cx.effect(key!("rubble"), me.px());
        true
    }

    fn objective(&self, me: &Object) -> Option<Objective> {
        Some(match self.blasted {
            Some(ticks) if ticks < QUAKE.ticks() => Objective::elsewhere(0),
            _ => Objective { needs: Some(Need::Dynamite), ..Objective::at(me, Objective::SWITCH_TO_WORK) },
        })
    }
}

/// Dynamite that is there whenever the hero has none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Resupply;

impl Behaviour for Resupply {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        me.sprite.hidden = hero.stats.ammo(Weapon::Dynamite) > 0;
        if !me.sprite.hidden
            && hero.touches(me.picture_area(&cx.level.assets))
            && let Some(item) = cx.rules.item_drawn_as(me.sprite.images)
            && hero.receive(item.gives, &cx.rules.hero)
        {
            cx.sound(item.sound);
        }
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        marks.supplies.push(Supply { meets: Need::Dynamite, area: me.picture_area(&marks.level.assets) });
    }
}
