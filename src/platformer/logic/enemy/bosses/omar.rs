//! Lord Omar's fight has two phases of four hits each, and he teleports after every hit.
//!
//! First he floats over one of two ledges, in a ring of fire or ice (see `arena/shield.rs`). A sword shot of the
//! other element hurts him through its gap, and any other magic heals him. Then he casts from one end of a hall
//! or the other, where only blows hurt him.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::platformer::content::key;
use crate::platformer::content::rules::{Power, StrikeKind};
use crate::platformer::logic::arena::{Shield, ShieldKind};
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::logic::{Need, Objective};
use crate::platformer::units::count_down;
use crate::platformer::world::{Object, Strike, Tally};

const HITS_IN_A_PHASE: i32 = 4;
const TELEPORT_TICKS: u32 = 120;
const CAST_COOLDOWN_MS: RangeInclusive<i32> = 1500..=2500;

/// His stations, in the order of his table.
const FIRE_LEDGE: usize = 0;
const ICE_LEDGE: usize = 1;
const HALL_FIRST_END: usize = 2;
const HALL_SECOND_END: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Omar {
    station: usize,
    /// Ticks left of flashing, half where he was and half where he is going.
    teleporting: u32,
}

impl Omar {
    fn shield(&self) -> Option<ShieldKind> {
        match self.station {
            FIRE_LEDGE => Some(ShieldKind::Fire),
            ICE_LEDGE => Some(ShieldKind::Ice),
            _ => None,
        }
    }

    /// The other one of this phase.
    fn other_station(&self) -> usize {
        match self.station {
            FIRE_LEDGE => ICE_LEDGE,
            ICE_LEDGE => FIRE_LEDGE,
            HALL_FIRST_END => HALL_SECOND_END,
            _ => HALL_FIRST_END,
        }
    }

    fn teleport(&mut self, station: usize, ai: &mut AiContext) -> Defence {
        self.station = station;
        self.teleporting = TELEPORT_TICKS;
        ai.cry(key!("teleport"));
        ai.cx.effect(key!("halo"), ai.me.px());
        ai.play("HITHIGH");
        Defence::Absorb(EnemyAction::Wait(TELEPORT_TICKS))
    }

    fn meet_magic(&mut self, strike: &Strike, shield: ShieldKind, ai: &mut AiContext) -> Defence {
        let comes_from = -strike.push_side(ai.me);
        if !shield.has_gap_towards(comes_from, ai.clock()) {
            return ai.block();
        }
        let one_hit = ai.health.full / HITS_IN_A_PHASE;
        if strike.projectile != Some(shield.weakness()) {
            ai.health.now = (ai.health.now + one_hit).min(ai.health.full);
            return Defence::Absorb(ai.perform("STRIKE4"));
        }
        ai.show_hit(strike);
        if ai.health.now > one_hit {
            ai.health.now -= one_hit;
            return self.teleport(self.other_station(), ai);
        }
        ai.health.now = ai.health.full;
        self.teleport(HALL_FIRST_END, ai)
    }

    fn meet_blow(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        let one_hit = ai.health.full / HITS_IN_A_PHASE;
        if ai.health.now <= one_hit {
            return Defence::TakeDamage(one_hit);
        }
        ai.health.now -= one_hit;
        ai.show_hit(strike);
        self.teleport(self.other_station(), ai)
    }
}

impl EnemyAi for Omar {
    const IS_BOSS: bool = true;

    fn decide(&mut self, ai: &mut AiContext) -> EnemyAction {
        if !ai.notices_hero() {
            ai.idle()
        } else if self.shield().is_some() || ai.is_cooling_down() {
            ai.stand_ready()
        } else {
            ai.start_cooldown(CAST_COOLDOWN_MS);
            ai.shoot()
        }
    }

    fn every_tick(&mut self, ai: &mut AiContext) {
        ai.me.sprite.blinks = !count_down(&mut self.teleporting);
        if self.teleporting == TELEPORT_TICKS / 2 {
            ai.me.place(ai.station(self.station));
            ai.idle();
        }
        if let Some(shield) = self.shield() {
            ai.send(shield.signal());
            // The ring lasts for as long as it hears him, so there is none if he was silent a tick ago.
            if ShieldKind::heard(ai.cx).is_none() {
                Shield::raise(ai.me, ai.cx);
            }
        }
    }

    fn defend(&mut self, strike: &Strike, ai: &mut AiContext) -> Defence {
        match (strike.kind, self.shield()) {
            (StrikeKind::Magic, Some(shield)) => self.meet_magic(strike, shield, ai),
            (StrikeKind::Blow, None) => self.meet_blow(strike, ai),
            _ => ai.block(),
        }
    }

    fn is_untouchable(&self) -> bool {
        self.teleporting > 0
    }

    fn objective(&self, me: &Object, health: Tally) -> Option<Objective> {
        let later_phase_percent = if self.shield().is_some() { 100 } else { 0 };
        let has_arrived = self.teleporting < TELEPORT_TICKS / 2;
        Some(Objective {
            steps: Objective::PER_HARD_WON_PERCENT * (health.percent() + later_phase_percent),
            at: has_arrived.then_some(me.px()),
            needs: self.shield().map(|shield| Need::Power(Power::Sword(shield.weakness()))),
            is_after_victory: false,
        })
    }
}
