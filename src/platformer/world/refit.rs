//! Carries a world over to a level that has been edited since the world was made.

use glam::ivec2;

use super::safe_place::BodyInTerrain;
use super::{Camera, LevelDigest, LevelPhase, World};
use crate::platformer::content::{Attribute, Level};

impl World {
    /// Fits the world to a level as it now is, and returns whether that had been edited.
    ///
    /// `made_in` is of the level as it was, which a save of version 1 does not say. `now` is of `level`.
    pub(in crate::platformer) fn refit(
        &mut self,
        level: &Level,
        made_in: Option<LevelDigest>,
        now: LevelDigest,
    ) -> bool {
        let is_edited = match made_in {
            Some(then) => then != now,
            None => self.is_out_of_place(level),
        };
        if !is_edited {
            return false;
        }
        if made_in.is_some_and(|then| then.objects != now.objects) {
            self.restock(level);
        }
        let ground = BodyInTerrain { terrain: level.terrain(), body: level.rules.hero.body };
        let safe_place_near = |position| ground.safe_place_near(position, level).unwrap_or(level.start);
        self.shared.respawn_at = safe_place_near(self.shared.respawn_at);

        let place = safe_place_near(self.hero.object.px());
        if place != self.hero.object.px() && !self.hero.is_dying() {
            self.hero = self.hero.moved_to(level, place);
            self.shared.camera = Camera::on(self.hero.object.position, &level.rules.world);
            self.update_population(level);
        }
        true
    }

    /// Starts the level's objects afresh. A death goes on to its end, and a level that is over stays so.
    pub(in crate::platformer) fn restock(&mut self, level: &Level) {
        if self.finished() || self.phase == LevelPhase::Lost {
            return;
        }
        let mut fresh = self.with_fresh_objects(level);
        if self.hero.is_dying() {
            fresh.hero = self.hero.clone();
            fresh.phase = self.phase;
        }
        *self = fresh;
    }

    /// Whether the hero is where no play of this level could have left him.
    fn is_out_of_place(&self, level: &Level) -> bool {
        let terrain = level.terrain().with_holes(&self.holes);
        let hero = &self.hero.object;
        let body = hero.body_area();
        let is_outside = hero.px().cmpgt(terrain.size()).any();
        let is_buried = terrain.is(body.centre(), Attribute::Solid);
        let has_floor = (body.left..=body.right).any(|x| terrain.is_floor(ivec2(x, body.bottom + 1)));
        let stands_on_air = self.hero.is_on_his_feet() && hero.riding.is_none() && !has_floor;
        let would_die = || !BodyInTerrain { terrain, body: hero.body }.is_safe(hero.px());
        !self.hero.is_dying() && (is_outside || is_buried || (stands_on_air && would_die()))
    }
}
