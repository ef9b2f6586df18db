use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Landmarks};
use crate::platformer::units::{Millis, count_down};
use crate::platformer::world::{Context, Object, Tally};

const TOUCH: Rect = Rect::new(-16, -16, 16, 16);
const BOSS_WITHIN: IVec2 = ivec2(1000, 700);
/// From the middle of the view's top edge.
const BANNER_START: IVec2 = ivec2(0, -120);
const BANNER_REST_Y: i32 = 160;
const BANNER_EXIT_X: i32 = 900;
/// In pixels a tick.
const BANNER_DROP: i32 = 4;
const BANNER_LEAVE: i32 = 10;

/// Begins a boss fight: the camera finds him, he and the hero speak, and his name comes down.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stager {
    scene: Scene,
    /// Ticks for which the scene must still last.
    wait: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Scene {
    Waiting,
    FindingBoss,
    BossSpeaks,
    FindingHero,
    HeroSpeaks,
    BannerDrops,
    BannerRests,
    BannerLeaves,
    Over,
}

impl Stager {
    pub fn place(placed: &Placement, cx: &mut Context) {
        cx.spawn(
            Object::unseen(placed, Wake::Normal, &cx.level.assets),
            Self { scene: Scene::Waiting, wait: 0 },
        );
    }

    fn begin(&mut self, scene: Scene, time: Millis, line: Option<Key>, cx: &mut Context) {
        (self.scene, self.wait) =
            (scene, time.ticks() + line.map_or(0, |line| cx.level.assets.sound_ticks(line)));
        line.into_iter().for_each(|line| cx.sound(line));
    }

    /// After a death the fight is on again at once.
    fn await_hero(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        let is_near = |boss: IVec2| (boss - me.px()).abs().cmplt(BOSS_WITHIN).all();
        if cx.shared.boss.is_some() || !hero.is_on_his_feet() || !hero.touches(me.area(TOUCH)) {
            return;
        }
        cx.shared.respawn_at = hero.object.px();
        if cx.shared.boss_at.is_some_and(is_near) {
            cx.shared.boss = Some(Tally { now: 1, full: 1 });
            if self.scene == Scene::Waiting {
                (hero.watches, me.wake) = (true, Wake::Always);
                self.begin(Scene::FindingBoss, Millis(950), None, cx);
            }
        }
    }

    /// Returns whether the scene has shown what it must.
    fn show(&self, me: &mut Object, hero: &Hero, cx: &mut Context) -> bool {
        let (camera, banner) = (&mut cx.shared.camera, me.sprite.pinned_at.get_or_insert(BANNER_START));
        match self.scene {
            Scene::FindingBoss => cx.shared.boss_at.is_none_or(|boss| camera.pan_to(boss)),
            Scene::FindingHero => camera.pan_to(hero.object.px()),
            Scene::BannerDrops => {
                banner.y += BANNER_DROP;
                banner.y >= BANNER_REST_Y
            }
            Scene::BannerLeaves => {
                banner.x += BANNER_LEAVE;
                banner.x >= BANNER_EXIT_X
            }
            _ => true,
        }
    }
}

impl Behaviour for Stager {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if matches!(self.scene, Scene::Waiting | Scene::Over) {
            return self.await_hero(me, hero, cx);
        }
        // He may have slid to his death while he watched.
        self.scene = if hero.watches { self.scene } else { Scene::Over };
        if !(self.show(me, hero, cx) & count_down(&mut self.wait)) && self.scene != Scene::Over {
            return;
        }
        match self.scene {
            Scene::FindingBoss => self.begin(Scene::BossSpeaks, Millis(100), Some(key!("boss_taunt")), cx),
            Scene::BossSpeaks => self.begin(Scene::FindingHero, Millis(850), None, cx),
            Scene::FindingHero => self.begin(Scene::HeroSpeaks, Millis(300), Some(key!("boss_reply")), cx),
            Scene::HeroSpeaks => {
                let banner = Object::new(key!("boss_name"), me.px(), me.z, &cx.level.assets);
                (me.sprite, cx.shared.camera.focus) = (banner.sprite, None);
                me.sprite.pinned_at = Some(BANNER_START);
                cx.sound(key!("banner_drop"));
                self.begin(Scene::BannerDrops, Millis(0), None, cx);
            }
            Scene::BannerDrops => {
                cx.shake(Millis(750));
                cx.sound(key!("banner_land"));
                cx.sound(key!("boss_announce"));
                self.begin(Scene::BannerRests, Millis(1500), None, cx);
            }
            Scene::BannerRests => self.begin(Scene::BannerLeaves, Millis(0), None, cx),
            _ => {
                (self.scene, hero.watches, me.sprite.hidden, me.wake) =
                    (Scene::Over, false, true, Wake::Normal)
            }
        }
    }

    fn survey(&self, me: &Object, marks: &mut Landmarks) {
        marks.exits.push(me.area(TOUCH));
    }
}
