//! Blows and shots. Their timing comes from the events in his animations.

use serde::{Deserialize, Serialize};

use super::{Hero, Intent, State};
use crate::base::Rect;
use crate::platformer::content::rules::{AttackRules, CheatToggle, HeroRules, Power, Stances, Weapon};
use crate::platformer::content::{Key, key};
use crate::platformer::logic::{Dynamite, Projectile};
use crate::platformer::world::{Actor, BlowStyle, Context, Strike, StrikeKind};

const BLOW_IS_LIVE: i16 = 1;
const SHOT_LEAVES: i16 = 2;
const MAY_FIRE_AGAIN: i16 = 3;
const SWORD_SHOT_LEAVES: i16 = 5;
const LONG_REACH_PX: i32 = 320;
const PISTOL_LINE_PERCENT: u32 = 30;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Attack {
    kind: Kind,
    stance: Stance,
    serial: u32,
    stage: Stage,
    /// Ticks for which the button was held.
    charge: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Kind {
    Sword,
    PowerSword(Key),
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
enum Stage {
    WindingUp,
    Armed,
    Spent,
}

impl Attack {
    pub fn is_shot(&self) -> bool {
        matches!(self.kind, Kind::Shot(_))
    }

    fn rules<'a>(&self, rules: &'a HeroRules) -> &'a AttackRules {
        let of = |stances: &'a Stances<AttackRules>| match self.stance {
            Stance::Standing => &stances.standing,
            Stance::Airborne => &stances.airborne,
            Stance::Ducking => &stances.ducking,
        };
        match self.kind {
            Kind::Sword => of(&rules.sword),
            Kind::PowerSword(_) => of(&rules.power_sword),
            Kind::Brawl(choice) => rules.brawl.get(choice).unwrap_or(&rules.sword.standing),
            Kind::Shot(Weapon::Pistol) => of(&rules.pistol),
            Kind::Shot(Weapon::Magic) => of(&rules.magic),
            Kind::Shot(Weapon::Dynamite) => of(&rules.dynamite),
        }
    }
}

impl Hero {
    pub(super) fn start_attack(&mut self, intent: Intent, others: &[Actor], cx: &mut Context) {
        if self.attack.is_some() || !(intent.attack.pressed || intent.shoot.pressed) {
            return;
        }
        let stance = match self.state {
            State::Duck => Stance::Ducking,
            _ if !self.is_on_his_feet() => Stance::Airborne,
            _ => Stance::Standing,
        };
        let kind = match self.power {
            _ if !intent.attack.pressed => Kind::Shot(self.stats.weapon),
            Some((Power::Sword(projectile), _)) => Kind::PowerSword(projectile),
            _ if stance == Stance::Standing && self.can_punch_any(others, &cx.rules.hero) => {
                Kind::Brawl(cx.shared.rng.within(0..=cx.rules.hero.brawl.len() as i32 - 1) as usize)
            }
            _ => Kind::Sword,
        };
        let charge =
            if stance == Stance::Airborne { cx.rules.world.dynamite.airborne_charge.ticks() } else { 0 };
        let mut attack = Attack { kind, stance, serial: cx.serial(), stage: Stage::Armed, charge };
        let rules = attack.rules(&cx.rules.hero);
        let animation;
        (attack.stage, animation) = match (kind, rules.wind_up) {
            (Kind::Shot(weapon), _) if self.stats.ammo(weapon) <= 0 => (Stage::Spent, rules.empty),
            (_, Some(wind_up)) => (Stage::WindingUp, wind_up),
            _ => (Stage::Armed, rules.animation),
        };
        self.object.play(animation);
        self.attack = Some(attack);
        if self.is_on_his_feet() {
            self.enter(if stance == Stance::Ducking { State::Duck } else { State::Stand });
            self.ticks = 0;
        }
    }

    fn can_punch_any(&self, others: &[Actor], rules: &HeroRules) -> bool {
        let reach =
            self.object.area(Rect { left: 0, right: rules.body.right + rules.brawl_reach, ..rules.body });
        let mut targets = others.iter().map(|actor| &actor.object).filter(|object| object.handling.punchable);
        !rules.brawl.is_empty() && targets.any(|target| target.area(target.body).overlaps(reach))
    }

    pub(super) fn continue_attack(&mut self, intent: Intent, cx: &mut Context) {
        let Some(mut attack) = self.attack else { return };
        let rules = attack.rules(&cx.rules.hero);
        let animator = self.object.animator.clone();
        match (attack.stage, attack.kind) {
            (Stage::WindingUp, _) if intent.shoot.held => attack.charge += 1,
            (Stage::WindingUp, _) => {
                attack.stage = Stage::Armed;
                self.object.play(rules.animation);
            }
            (Stage::Armed, Kind::Shot(weapon)) if animator.reached(SHOT_LEAVES) => {
                attack.stage = Stage::Spent;
                self.fire(weapon, &attack, cx);
            }
            (_, Kind::PowerSword(projectile)) if animator.reached(SWORD_SHOT_LEAVES) => {
                Projectile::launch(projectile, &self.object, rules.muzzle, None, cx);
            }
            _ if animator.at(BLOW_IS_LIVE) && !attack.is_shot() => {
                cx.strike(self.blow(&attack, rules));
            }
            _ => {}
        }
        let fires_again = animator.at(MAY_FIRE_AGAIN) && intent.shoot.pressed;
        let is_over = attack.stage != Stage::WindingUp && self.object.animator.finished();
        self.attack = (!fires_again && !is_over).then_some(attack);
    }

    fn blow(&self, attack: &Attack, rules: &AttackRules) -> Strike {
        let doublings =
            u8::from(self.has(Power::Catnip)) + u8::from(self.stats.has(CheatToggle::StrongBlows));
        let further = if self.stats.has(CheatToggle::LongReach) { LONG_REACH_PX } else { 0 };
        let area = Rect { right: rules.area.right + further, ..rules.area };
        let style = match (attack.kind, attack.stance) {
            (Kind::Brawl(_), _) => BlowStyle::Fist,
            (_, Stance::Ducking) => BlowStyle::Low,
            _ => BlowStyle::Plain,
        };
        Strike {
            high: rules.high,
            style,
            ..Strike::by(&self.object, StrikeKind::Blow, area, rules.damage << doublings, attack.serial)
        }
    }

    /// The number of the attack that he is making, and whether it is a shot.
    pub fn threat(&self) -> Option<(u32, bool)> {
        self.attack.map(|attack| (attack.serial, attack.is_shot()))
    }

    fn fire(&mut self, weapon: Weapon, attack: &Attack, cx: &mut Context) {
        let muzzle = attack.rules(&cx.rules.hero).muzzle;
        self.stats.add_ammo(weapon, -1, &cx.rules.hero);
        match weapon {
            Weapon::Pistol => {
                Projectile::launch(key!("pistol"), &self.object, muzzle, None, cx);
                cx.effect(key!("muzzle"), self.object.px() + self.object.oriented(muzzle));
                cx.rumble(25, 4);
                if cx.shared.rng.percent(PISTOL_LINE_PERCENT) {
                    self.say(key!("pistol_line"), cx);
                }
            }
            Weapon::Magic => Projectile::launch(key!("magic"), &self.object, muzzle, None, cx),
            Weapon::Dynamite => Dynamite::throw(&self.object, muzzle, attack.charge, cx),
        }
    }
}
