use serde::{Deserialize, Serialize};

use crate::platformer::content::rules::Power;
use crate::platformer::content::{Key, key};
use crate::platformer::logic::arena::Shield;
use crate::platformer::logic::enemy::{AiContext, Defence, EnemyAction, EnemyAi};
use crate::platformer::logic::{Flash, Need, Objective};
use crate::platformer::units::count_down;
use crate::platformer::world::{ArenaSignal, Object, Strike, StrikeKind, Tally};

const HITS_IN_A_PHASE: i32 = 4;
const TELEPORT_TICKS: u32 = 120;
/// His stations are two ledges, and then the two ends of the hall.
const FIRST_IN_HALL: usize = 2;

/// First he floats in a ring of fire or ice that only the other element gets through. Then he casts from the hall.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Omar {
    station: usize,
    /// Ticks left of flashing, half where he was and half where he is going.
    teleporting: u32,
}

impl Omar {
    fn is_shielded(&self) -> bool {
        self.station < FIRST_IN_HALL
    }

    fn is_fire(&self) -> bool {
        self.station == 0
    }

    fn weakness(&self) -> Key {
        if self.is_fire() { key!("ice") } else { key!("fire") }
    }

    fn vanish(&mut self, to: usize, turn: &mut AiContext) -> Defence {
        (self.station, self.teleporting) = (to, TELEPORT_TICKS);
        turn.cry(key!("teleport"));
        turn.cx.effect(key!("halo"), turn.me.px());
        turn.perform("HITHIGH");
        Defence::Answer(EnemyAction::Wait(TELEPORT_TICKS))
    }

    fn meet_magic(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        let share = turn.health.full / HITS_IN_A_PHASE;
        if !Shield::is_open_to(-strike.push(turn.me), self.is_fire(), turn.cx.shared.clock) {
            return turn.block();
        }
        if strike.projectile != Some(self.weakness()) {
            turn.health.now = (turn.health.now + share).min(turn.health.full);
            return Defence::Answer(turn.perform("STRIKE4"));
        }
        Flash::of_hit(key!("enemy_hit"), turn.me, strike, turn.cx);
        if turn.health.now > share {
            turn.health.now -= share;
            return self.vanish(self.station ^ 1, turn);
        }
        turn.health.now = turn.health.full;
        self.vanish(FIRST_IN_HALL, turn)
    }
}

impl EnemyAi for Omar {
    const IS_BOSS: bool = true;

    fn decide(&mut self, turn: &mut AiContext) -> EnemyAction {
        if turn.range().is_none() {
            turn.stand(0)
        } else if self.is_shielded() || !turn.is_rested() {
            turn.square_up()
        } else {
            turn.tire(1500, 2500);
            turn.shoot(false)
        }
    }

    fn watch(&mut self, turn: &mut AiContext) {
        turn.me.sprite.blinks = !count_down(&mut self.teleporting);
        if self.teleporting == TELEPORT_TICKS / 2 {
            turn.me.place(turn.station(self.station));
            turn.stand(0);
        }
        if self.is_shielded() {
            let signals = &mut turn.cx.shared.signals;
            signals.send(if self.is_fire() { ArenaSignal::FireShield } else { ArenaSignal::IceShield });
            if !signals.hear(ArenaSignal::FireShield) && !signals.hear(ArenaSignal::IceShield) {
                Shield::raise(turn.me, turn.cx);
            }
        }
    }

    fn defend(&mut self, strike: &Strike, turn: &mut AiContext) -> Defence {
        let share = turn.health.full / HITS_IN_A_PHASE;
        match (strike.source, self.is_shielded()) {
            (StrikeKind::Magic, true) => self.meet_magic(strike, turn),
            (StrikeKind::Blow, false) if turn.health.now <= share => Defence::Suffer(share),
            (StrikeKind::Blow, false) => {
                turn.health.now -= share;
                Flash::of_hit(key!("enemy_hit"), turn.me, strike, turn.cx);
                self.vanish(self.station ^ 1, turn)
            }
            _ => turn.block(),
        }
    }

    fn is_elusive(&self) -> bool {
        self.teleporting > 0
    }

    fn objective(&self, me: &Object, health: Tally) -> Option<Objective> {
        let steps = 3 * (health.percent() + if self.is_shielded() { 100 } else { 0 });
        let needs = self.is_shielded().then(|| Need::Power(Power::Sword(self.weakness())));
        Some(Objective { needs, ..Objective::at(me, steps).when(self.teleporting < TELEPORT_TICKS / 2) })
    }
}
