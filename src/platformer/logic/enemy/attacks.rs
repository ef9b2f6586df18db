//! The actions with which an enemy strikes, shoots and hugs.

use std::ops::RangeInclusive;

use glam::IVec2;

use super::{AiContext, EnemyAction};
use crate::base::Rect;
use crate::platformer::content::rules::StrikeKind;
use crate::platformer::content::{Key, key};
use crate::platformer::logic::Projectile;
use crate::platformer::world::{Rumble, Strike};

/// The event of an animation's frames on which a blow is live, or a shot leaves.
const ATTACK_EVENT: i16 = 1;
const COOLDOWN_AFTER_GRAB_MS: RangeInclusive<i32> = 1000..=1000;
const COOLDOWN_AFTER_HUG_MS: RangeInclusive<i32> = 1500..=1500;
const SQUEEZE_RUMBLE: Rumble = Rumble { percent: 40, ticks: 4 };

/// The height of an attack. A low one is for a hero who ducks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AttackHeight {
    High,
    Low,
}

impl AttackHeight {
    pub fn low_if(is_low: bool) -> Self {
        if is_low { Self::Low } else { Self::High }
    }
}

/// A velocity along `offset` whose speeds across and down add up to `speed`, as the original's seagull dives.
pub fn velocity_towards(offset: IVec2, speed: i32) -> IVec2 {
    offset * speed / offset.abs().element_sum().max(1)
}

impl AiContext<'_, '_> {
    /// Strikes, low if the hero ducks and it has a low blow.
    pub fn melee(&mut self) -> EnemyAction {
        self.melee_aimed(AttackHeight::low_if(self.hero.is_ducking() && self.rules.low_melee.is_some()))
    }

    pub fn melee_aimed(&mut self, aim: AttackHeight) -> EnemyAction {
        match aim {
            AttackHeight::High => self.strike(key!("melee")),
            AttackHeight::Low => self.strike(key!("low_melee")),
        }
    }

    /// Begins the blow of this name. As in the original, only one enemy in the level strikes at a time.
    pub fn strike(&mut self, blow: Key) -> EnemyAction {
        let Some(melee) = self.rules.blow(blow) else { return self.stand_ready() };
        if self.is_another_striking() {
            return self.stand_ready();
        }
        self.face_hero();
        self.play(&melee.animation);
        self.cx.shared.striker = Some((self.me.id, self.clock()));
        EnemyAction::Melee { blow, serial: self.cx.next_serial(), has_begun: false }
    }

    fn is_another_striking(&self) -> bool {
        let Some((striker, last_struck_at)) = self.cx.shared.striker else { return false };
        striker != self.me.id && last_struck_at + 1 >= self.clock()
    }

    /// Returns whether the blow goes on.
    pub(super) fn continue_melee(&mut self, blow: Key, serial: u32, has_begun: &mut bool) -> bool {
        let Some(melee) = self.rules.blow(blow) else { return false };
        if self.me.animator.finished() {
            self.memory.cooldown_ends_at =
                self.memory.cooldown_ends_at.max(self.clock() + melee.rest.ticks());
            return false;
        }
        self.cx.shared.striker = Some((self.me.id, self.clock()));
        if melee.lunge > 0 {
            self.try_step(self.heading(), self.heading() * melee.lunge);
        }

        let is_live = match melee.frames {
            Some([first, last]) => (first..=last).contains(&self.me.sprite.frame),
            None => self.me.animator.at(ATTACK_EVENT),
        };
        if is_live {
            if !*has_begun {
                *has_begun = true;
                self.cx.sound_at(melee.sound, self.me.px());
            }
            self.cx.strike(Strike::by(self.me, StrikeKind::EnemyBlow, melee.area, melee.damage).once(serial));
        }
        true
    }

    /// Hurts the hero on this tick if he touches one of its boxes.
    pub fn hurt_on_touch(&mut self, own_box: Rect, damage: i32) {
        self.cx.hurt_on_touch(self.me, own_box, damage);
    }

    /// One tick of a bird's dive, in which its melee's box is its beak.
    pub fn peck(&mut self) {
        if let Some(beak) = &self.rules.melee {
            self.keep_playing(&beak.animation);
            self.hurt_on_touch(beak.area, beak.damage);
        }
    }

    pub fn shoot(&mut self) -> EnemyAction {
        self.shoot_aimed(AttackHeight::High)
    }

    /// One who has no low shot on this level shoots high all the same.
    pub fn shoot_aimed(&mut self, aim: AttackHeight) -> EnemyAction {
        let has_low_shot =
            self.rules.low_shot.as_ref().is_some_and(|shot| self.cx.level.number >= shot.from_level);
        let shot = if aim == AttackHeight::Low && has_low_shot { key!("low_shot") } else { key!("shot") };
        let Some(rules) = self.rules.shot_named(shot) else { return self.stand_ready() };
        self.face_hero();
        self.play(&rules.animation);
        EnemyAction::Shoot { shot, has_fired: false }
    }

    pub(super) fn continue_shot(&mut self, name: Key, has_fired: bool) -> Option<EnemyAction> {
        let shot = self.rules.shot_named(name)?;
        let is_due = match shot.frame {
            Some(frame) => frame == self.me.sprite.frame,
            None => self.me.animator.at(ATTACK_EVENT),
        };
        if is_due && !has_fired {
            Projectile::launch(shot.projectile, self.me, shot.muzzle, Some(self.hero.object.px()), self.cx);
            self.cx.sound_at(shot.sound, self.me.px());
            self.cx.effect(key!("muzzle"), self.me.px() + self.me.oriented(shot.muzzle));
        }
        if self.me.animator.finished() {
            return Some(EnemyAction::Reload(shot.wait.get(self.cx.level.number).ticks()));
        }
        Some(EnemyAction::Shoot { shot: name, has_fired: has_fired || is_due })
    }

    pub fn grab(&mut self) -> EnemyAction {
        let Some(hug) = &self.rules.hug else { return self.stand_ready() };
        self.play(&hug.grab);
        EnemyAction::Grab
    }

    /// Begins a hug, if the grab has caught the hero.
    pub(super) fn finish_grab(&mut self) -> Option<EnemyAction> {
        let hug = self.rules.hug.as_ref()?;
        self.start_cooldown(COOLDOWN_AFTER_GRAB_MS);
        if !self.hero.touches(self.me.area(hug.area)) || !self.hero.seize(self.cx) {
            return None;
        }
        self.hero.object.sprite.mirrored = self.me.sprite.mirrored;
        self.cx.sound_at(hug.sound, self.me.px());
        self.keep_playing(&hug.animation);
        Some(EnemyAction::Hug(0))
    }

    /// Returns whether it still holds him.
    pub(super) fn continue_hug(&mut self, ticks: &mut u32) -> bool {
        *ticks += 1;
        self.start_cooldown(COOLDOWN_AFTER_HUG_MS);
        let Some(hug) = &self.rules.hug else { return false };
        if !self.hero.is_held() || *ticks > hug.longest.ticks() {
            return false;
        }
        self.hero.hold_at(self.me.px() + self.me.oriented(hug.grip), self.cx);
        if ticks.is_multiple_of(hug.squeeze.ticks()) {
            self.cx.rumble(SQUEEZE_RUMBLE);
            self.hero.lose_health(1);
        }
        true
    }
}
