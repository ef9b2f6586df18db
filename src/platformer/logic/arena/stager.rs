//! The cutscene that begins a boss fight: the camera finds the boss, he and the hero speak, and his name comes
//! down on a banner. The stager is the unseen object that the hero sets it off at.

use glam::{IVec2, ivec2};
use serde::{Deserialize, Serialize};

use crate::base::Rect;
use crate::platformer::content::rules::Wake;
use crate::platformer::content::{Key, Placement, key};
use crate::platformer::hero::Hero;
use crate::platformer::logic::{Behaviour, Landmarks};
use crate::platformer::units::{Millis, count_down};
use crate::platformer::world::{Context, Object, Tally};

const TOUCH_BOX: Rect = Rect::new(-16, -16, 16, 16);
const BOSS_WITHIN: IVec2 = ivec2(1000, 700);

const PAN_TO_BOSS: Millis = Millis(950);
const PAUSE_AFTER_TAUNT: Millis = Millis(100);
const PAN_TO_HERO: Millis = Millis(850);
const PAUSE_AFTER_REPLY: Millis = Millis(300);
const BANNER_SHAKE: Millis = Millis(750);
const BANNER_REST: Millis = Millis(1500);

/// These three are from the middle of the view's top edge.
const BANNER_START: IVec2 = ivec2(0, -120);
const BANNER_REST_Y: i32 = 160;
const BANNER_EXIT_X: i32 = 900;
const BANNER_DROP_PX_PER_TICK: i32 = 4;
const BANNER_LEAVE_PX_PER_TICK: i32 = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stager {
    #[serde(rename = "scene")]
    step: CutsceneStep,
    /// Ticks for which the step must still last.
    wait: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum CutsceneStep {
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
        let me = Object::invisible(placed, Wake::Normal, &cx.level.assets);
        cx.spawn(me, Self { step: CutsceneStep::Waiting, wait: 0 });
    }

    fn begin(&mut self, step: CutsceneStep, least_time: Millis) {
        self.step = step;
        self.wait = least_time.ticks();
    }

    /// The step lasts longer by the length of the line.
    fn say(&mut self, line: Key, cx: &mut Context) {
        self.wait += cx.level.assets.sound_ticks(line);
        cx.sound(line);
    }

    /// The place becomes the hero's checkpoint. After a death the fight is on again at once, with no cutscene.
    fn await_hero(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if cx.shared.boss.is_some() || !hero.is_on_his_feet() || !hero.touches(me.area(TOUCH_BOX)) {
            return;
        }
        cx.shared.respawn_at = hero.object.px();
        if !cx.shared.boss_at.is_some_and(|boss| (boss - me.px()).abs().cmplt(BOSS_WITHIN).all()) {
            return;
        }
        // The boss puts his real health in on his next tick.
        cx.shared.boss = Some(Tally { now: 1, full: 1 });
        if self.step == CutsceneStep::Waiting {
            hero.is_in_cutscene = true;
            me.wake = Wake::Always;
            self.begin(CutsceneStep::FindingBoss, PAN_TO_BOSS);
        }
    }

    /// Moves the camera or the banner, and returns whether that has arrived.
    fn animate(&self, me: &mut Object, hero: &Hero, cx: &mut Context) -> bool {
        let camera = &mut cx.shared.camera;
        let banner = me.sprite.pinned_at.get_or_insert(BANNER_START);
        match self.step {
            CutsceneStep::FindingBoss => cx.shared.boss_at.is_none_or(|boss| camera.pan_to(boss)),
            CutsceneStep::FindingHero => camera.pan_to(hero.object.px()),
            CutsceneStep::BannerDrops => {
                banner.y += BANNER_DROP_PX_PER_TICK;
                banner.y >= BANNER_REST_Y
            }
            CutsceneStep::BannerLeaves => {
                banner.x += BANNER_LEAVE_PX_PER_TICK;
                banner.x >= BANNER_EXIT_X
            }
            _ => true,
        }
    }

    fn begin_next_step(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        match self.step {
            CutsceneStep::FindingBoss => {
                self.begin(CutsceneStep::BossSpeaks, PAUSE_AFTER_TAUNT);
                self.say(key!("boss_taunt"), cx);
            }
            CutsceneStep::BossSpeaks => self.begin(CutsceneStep::FindingHero, PAN_TO_HERO),
            CutsceneStep::FindingHero => {
                self.begin(CutsceneStep::HeroSpeaks, PAUSE_AFTER_REPLY);
                self.say(key!("boss_reply"), cx);
            }
            CutsceneStep::HeroSpeaks => {
                // The stager's own sprite is the banner.
                me.sprite = Object::new(key!("boss_name"), me.px(), me.z, &cx.level.assets).sprite;
                me.sprite.pinned_at = Some(BANNER_START);
                cx.shared.camera.focus = None;
                cx.sound(key!("banner_drop"));
                self.begin(CutsceneStep::BannerDrops, Millis(0));
            }
            CutsceneStep::BannerDrops => {
                cx.shake(BANNER_SHAKE);
                cx.sound(key!("banner_land"));
                cx.sound(key!("boss_announce"));
                self.begin(CutsceneStep::BannerRests, BANNER_REST);
            }
            CutsceneStep::BannerRests => self.begin(CutsceneStep::BannerLeaves, Millis(0)),
            CutsceneStep::BannerLeaves | CutsceneStep::Waiting | CutsceneStep::Over => {
                self.step = CutsceneStep::Over;
                hero.is_in_cutscene = false;
                me.sprite.hidden = true;
                me.wake = Wake::Normal;
            }
        }
    }
}

impl Behaviour for Stager {
    fn update(&mut self, me: &mut Object, hero: &mut Hero, cx: &mut Context) {
        if matches!(self.step, CutsceneStep::Waiting | CutsceneStep::Over) {
            return self.await_hero(me, hero, cx);
        }
        // He may have slid to his death while he watched.
        if !hero.is_in_cutscene {
            self.step = CutsceneStep::Over;
        }
        let has_arrived = self.animate(me, hero, cx);
        let has_waited = count_down(&mut self.wait);
        if (has_arrived && has_waited) || self.step == CutsceneStep::Over {
            self.begin_next_step(me, hero, cx);
        }
    }

    fn add_landmarks(&self, me: &Object, marks: &mut Landmarks) {
        marks.exits.push(me.area(TOUCH_BOX));
    }
}
