//! Blows and shots. Their timing comes from the events in his animations.

use serde::{Deserialize, Serialize};

use super::{Hero, HeroState, Intent};
use crate::base::Rect;
use crate::platformer::content::rules::{
    AttackRules, CheatToggle, HeroRules, Power, Stances, StrikeKind, Weapon,
};
use crate::platformer::content::{Key, key};
use crate::platformer::logic::{Dynamite, Projectile};
use crate::platformer::world::{Actor, BlowStyle, Context, Rumble, Strike};

const BLOW_IS_LIVE_EVENT: i16 = 1;
const SHOT_LEAVES_EVENT: i16 = 2;
const MAY_FIRE_AGAIN_EVENT: i16 = 3;
const SWORD_SHOT_LEAVES_EVENT: i16 = 5;
/// What a cheat adds to his blows.
const LONG_REACH_PX: i32 = 320;
const PISTOL_LINE_PERCENT: u32 = 30;
const PISTOL_RUMBLE: Rumble = Rumble { percent: 25, ticks: 4 };

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Attack {
    kind: AttackKind,
    stance: Stance,
    pub serial: u32,
    stage: AttackStage,
    /// Ticks for which the button was held.
    charge: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum AttackKind {
    Sword,
    /// With the projectile that it sends.
    PowerSword(Key),
    /// A punch, a kick or an uppercut, by its place in his table.
    Brawl(usize),
    Shot(Weapon),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Stance {
    Standing,
    Airborne,
    Ducking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum AttackStage {
    WindingUp,
    Armed,
    /// Its shot has left, or he had none.
    Spent,
}

impl Attack {
    pub fn is_shot(&self) -> bool {
        matches!(self.kind, AttackKind::Shot(_))
    }

    fn rules<'a>(&self, rules: &'a HeroRules) -> &'a AttackRules {
        let of = |stances: &'a Stances<AttackRules>| match self.stance {
            Stance::Standing => &stances.standing,
            Stance::Airborne => &stances.airborne,
            Stance::Ducking => &stances.ducking,
        };
        match self.kind {
            AttackKind::Sword => of(&rules.sword),
            AttackKind::PowerSword(_) => of(&rules.power_sword),
            AttackKind::Brawl(choice) => rules.brawl.get(choice).unwrap_or(&rules.sword.standing),
            AttackKind::Shot(Weapon::Pistol) => of(&rules.pistol),
            AttackKind::Shot(Weapon::Magic) => of(&rules.magic),
            AttackKind::Shot(Weapon::Dynamite) => of(&rules.dynamite),
        }
    }
}

impl Hero {
    pub(super) fn start_attack(&mut self, intent: Intent, others: &[Actor], cx: &mut Context) {
        if self.attack.is_some() || !(intent.attack.pressed || intent.shoot.pressed) {
            return;
        }
        let stance = match self.state {
            HeroState::Duck => Stance::Ducking,
            _ if !self.is_on_his_feet() => Stance::Airborne,
            _ => Stance::Standing,
        };
        let kind = if intent.attack.pressed {
            self.choose_blow(stance, others, cx)
        } else {
            AttackKind::Shot(self.stats.weapon)
        };
        let charge =
            if stance == Stance::Airborne { cx.rules.world.dynamite.airborne_charge.ticks() } else { 0 };
        let mut attack = Attack { kind, stance, serial: cx.next_serial(), stage: AttackStage::Armed, charge };

        let rules = attack.rules(&cx.rules.hero);
        let has_no_ammo = matches!(kind, AttackKind::Shot(weapon) if self.stats.ammo(weapon) <= 0);
        if has_no_ammo {
            attack.stage = AttackStage::Spent;
            self.object.play(rules.empty);
        } else if let Some(wind_up) = rules.wind_up {
            attack.stage = AttackStage::WindingUp;
            self.object.play(wind_up);
        } else {
            self.object.play(rules.animation);
        }
        self.attack = Some(attack);

        // An attack stops a walk, and so a run-up.
        if self.is_on_his_feet() {
            self.enter(if stance == Stance::Ducking { HeroState::Duck } else { HeroState::Stand });
            self.ticks = 0;
        }
    }

    fn choose_blow(&self, stance: Stance, others: &[Actor], cx: &mut Context) -> AttackKind {
        let rules = &cx.rules.hero;
        if let Some((Power::Sword(projectile), _)) = self.power {
            AttackKind::PowerSword(projectile)
        } else if stance == Stance::Standing && self.can_punch_any(others, rules) {
            AttackKind::Brawl(cx.shared.rng.within(0..=rules.brawl.len() as i32 - 1) as usize)
        } else {
            AttackKind::Sword
        }
    }

    fn can_punch_any(&self, others: &[Actor], rules: &HeroRules) -> bool {
        let reach =
            self.object.area(Rect { left: 0, right: rules.body.right + rules.brawl_reach, ..rules.body });
        let mut targets = others.iter().map(|actor| &actor.object).filter(|object| object.handling.punchable);
        !rules.brawl.is_empty() && targets.any(|target| target.body_area().overlaps(reach))
    }

    pub(super) fn continue_attack(&mut self, intent: Intent, cx: &mut Context) {
        let Some(mut attack) = self.attack else { return };
        let rules = attack.rules(&cx.rules.hero);
        let animator = self.object.animator.clone();
        match (attack.stage, attack.kind) {
            (AttackStage::WindingUp, _) if intent.shoot.held => attack.charge += 1,
            (AttackStage::WindingUp, _) => {
                attack.stage = AttackStage::Armed;
                self.object.play(rules.animation);
            }
            (AttackStage::Armed, AttackKind::Shot(weapon)) if animator.reached(SHOT_LEAVES_EVENT) => {
                attack.stage = AttackStage::Spent;
                self.fire(weapon, &attack, cx);
            }
            (_, AttackKind::PowerSword(projectile)) if animator.reached(SWORD_SHOT_LEAVES_EVENT) => {
                Projectile::launch(projectile, &self.object, rules.muzzle, None, cx);
            }
            _ if animator.at(BLOW_IS_LIVE_EVENT) && !attack.is_shot() => {
                cx.strike(self.blow(&attack, rules));
            }
            _ => {}
        }
        let fires_again = animator.at(MAY_FIRE_AGAIN_EVENT) && intent.shoot.pressed;
        let is_over = attack.stage != AttackStage::WindingUp && self.object.animator.finished();
        self.attack = (!fires_again && !is_over).then_some(attack);
    }

    fn blow(&self, attack: &Attack, rules: &AttackRules) -> Strike {
        let mut damage = rules.damage;
        if self.has(Power::Catnip) {
            damage *= 2;
        }
        if self.stats.has(CheatToggle::StrongBlows) {
            damage *= 2;
        }
        let further = if self.stats.has(CheatToggle::LongReach) { LONG_REACH_PX } else { 0 };
        let area = Rect { right: rules.area.right + further, ..rules.area };
        let style = match (attack.kind, attack.stance) {
            (AttackKind::Brawl(_), _) => BlowStyle::Fist,
            (_, Stance::Ducking) => BlowStyle::Low,
            _ => BlowStyle::Plain,
        };
        Strike {
            high: rules.high,
            style,
            ..Strike::by(&self.object, StrikeKind::Blow, area, damage).once(attack.serial)
        }
    }

    /// The attack that he is making.
    pub fn attack(&self) -> Option<Attack> {
        self.attack
    }

    fn fire(&mut self, weapon: Weapon, attack: &Attack, cx: &mut Context) {
        let muzzle = attack.rules(&cx.rules.hero).muzzle;
        self.stats.add_ammo(weapon, -1, &cx.rules.hero);
        match weapon {
            Weapon::Pistol => {
                Projectile::launch(key!("pistol"), &self.object, muzzle, None, cx);
                cx.effect(key!("muzzle"), self.object.px() + self.object.oriented(muzzle));
                cx.rumble(PISTOL_RUMBLE);
                if cx.shared.rng.percent(PISTOL_LINE_PERCENT) {
                    self.say(key!("pistol_line"), cx);
                }
            }
            Weapon::Magic => Projectile::launch(key!("magic"), &self.object, muzzle, None, cx),
            Weapon::Dynamite => Dynamite::throw(&self.object, muzzle, attack.charge, cx),
        }
    }
}
