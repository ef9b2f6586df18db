//! A role-playing game, as a [`Game`].

mod particles;
mod report;

use std::collections::BTreeSet;
use std::path::PathBuf;

use glam::{IVec2, UVec2};
use serde_json::Value;

use self::particles::ParticleCues;
use super::asset_cache::AssetCache;
use super::content::Id;
use super::dice::Dice;
use super::saved::{AdventureSave, Resumed};
use super::scenery::Scenery;
use super::scenes::entries::Page;
use super::scenes::{Scene, SceneStack};
use super::source::RpgSource;
use super::view::{self, LitFlash, ViewContext};
use super::world::{GameState, Signal, World};
use crate::base::BoxError;
use crate::base::{Language, Palette};
use crate::draw::{Atlas, DrawList};
use crate::game::{
    Cue, DrawOptions, Framing, Gain, Game, Pitch, Playback, Preferences, SavePoint, Start, Status,
};
use crate::input::Input;
use crate::text::Translator;

/// A picture that fills the original screen is shown this much taller in a wide view, not lost in it.
const STILL_MARGIN_PX: u32 = 16;
/// A wide view is at most this many times as wide as it is high.
const MAX_ASPECT: u32 = 3;
/// One more than this puts out the oldest.
const MAX_FLASHES: usize = 64;
const HIT_RUMBLE: Cue = Cue::Rumble { player: None, percent: 40, ticks: 8 };

/// What is behind any menus and dialog, which decides the particles that are in the air.
#[derive(Clone, Copy, PartialEq)]
enum Backdrop {
    /// The title, the screen of defeat or an ending.
    Still,
    Place(Id),
    Battle(Id),
}

pub struct Adventure {
    source: Box<dyn RpgSource>,
    world: World,
    stack: SceneStack,
    assets: AssetCache,
    translator: Translator,
    is_calm: bool,
    ticks: u64,
    /// What the particles in the air belong to. `None` after a load, when that is not known.
    particles_of: Option<Backdrop>,
    /// They belong to the same. Some may be over.
    flashes: Vec<LitFlash>,
    /// Those of the source when it was opened. Asking it again would read the files as they are now.
    remarks: Vec<String>,
}

impl Adventure {
    pub fn start(source: Box<dyn RpgSource>, start: &Start, atlas: &mut Atlas) -> Result<Self, BoxError> {
        let remarks = source.remarks();
        for remark in &remarks {
            log::warn!("{remark}");
        }
        let mut world = World::begin(source.content().clone(), Dice::new(start.seed));
        let stack = match &start.name {
            Some(name) => {
                world.name_and_roll_hero(name);
                SceneStack::new_game(&mut world)
            }
            None => SceneStack::at_title(&mut world),
        };
        let assets = AssetCache::new(&world.content, atlas);
        let translator = Translator::new(world.content.style.script.language());
        let mut adventure = Self {
            source,
            world,
            stack,
            assets,
            translator,
            is_calm: false,
            ticks: 0,
            particles_of: None,
            flashes: Vec::new(),
            remarks,
        };
        adventure.load_assets(atlas)?;
        Ok(adventure)
    }

    /// Returns what the player should know.
    fn resume(&mut self, Resumed { world, stack, changes }: Resumed) -> Vec<&'static str> {
        self.world = world;
        self.stack = stack;
        self.particles_of = None;
        self.flashes.clear();
        changes
    }

    /// A save of the original program has no dice, so the game's go on as they are.
    fn read_old_save(&self, slot: u8) -> Result<Resumed, BoxError> {
        let state = GameState { dice: self.world.state.dice.clone(), ..self.source.import(slot)? };
        let saved = AdventureSave { map_digest: None, world: state, stack: SceneStack::exploring() };
        Ok(saved.resume(self.source.content().clone())?)
    }

    fn load_old_save(&mut self, slot: u8) {
        match self.read_old_save(slot) {
            Ok(resumed) => {
                for change in self.resume(resumed) {
                    log::warn!("{change}");
                }
            }
            Err(error) => self.stack.show_notice(error.to_string().into(), &mut self.world),
        }
    }

    /// The Chinese that the game is written in.
    fn own_language(&self) -> Language {
        self.world.content.style.script.language()
    }

    fn switch_language(&mut self) {
        let is_english = self.translator.language() == Language::English;
        self.translator = Translator::new(if is_english { self.own_language() } else { Language::English });
    }

    fn backdrop(&self) -> Backdrop {
        match (self.stack.scenes.first(), self.stack.combat()) {
            (Some(Scene::Explore(_)), Some(combat)) => Backdrop::Battle(combat.fight.battle),
            (Some(Scene::Explore(_)), None) => Backdrop::Place(self.world.state.place),
            _ => Backdrop::Still,
        }
    }

    /// Clears the particles when the view has moved elsewhere, and starts those that belong there.
    fn update_particles(&mut self, cues: &mut Vec<Cue>) {
        let backdrop = self.backdrop();
        if self.particles_of == Some(backdrop) {
            return;
        }
        self.particles_of = Some(backdrop);
        cues.push(Cue::SceneChanged);
        self.flashes.clear();
        if backdrop == Backdrop::Still {
            return;
        }
        let mut particles = ParticleCues { world: &self.world, assets: &self.assets, cues };
        if let Some(combat) = self.stack.combat() {
            particles.start_scenery(Scenery::of_battle(&combat.fight, &self.world));
        } else {
            particles.start_scenery(Scenery::of_place(&self.world));
            particles.start_events();
        }
    }

    fn set_off(&mut self, effect: Id, cell: IVec2, cues: &mut Vec<Cue>) {
        ParticleCues { world: &self.world, assets: &self.assets, cues }.burst(effect, cell, self.ticks);

        let content = &self.world.content;
        let now = self.world.state.clock as u32;
        self.flashes.retain(|lit| now.wrapping_sub(lit.began) < lit.flash.ticks.get() as u32);
        if let Some(&flash) = content.ambience.flashes.get(&effect) {
            if self.flashes.len() == MAX_FLASHES {
                self.flashes.remove(0);
            }
            self.flashes.push(LitFlash { flash, position: content.style.iso.centre(cell), began: now });
        }
    }

    fn handle_signal(&mut self, signal: Signal, cues: &mut Vec<Cue>) {
        match signal {
            Signal::Sound(id) => {
                if let Some(sound) = self.assets.sound(id, &*self.source) {
                    cues.push(Cue::Sound(sound, Gain::FULL, Pitch::ORIGINAL));
                }
            }
            Signal::Effect(effect, cell) => self.set_off(effect, cell, cues),
            Signal::Rumble => cues.push(HIT_RUMBLE),
            Signal::CorrectedRule => cues.push(Cue::CorrectedRule),
            Signal::SystemMenu => cues.push(Cue::Pause),
            Signal::Quit => cues.push(Cue::Quit),
            Signal::SwitchLanguage => self.switch_language(),
            Signal::Import(slot) => self.load_old_save(slot),
        }
    }

    /// The battle that the player is choosing a team for.
    fn battle_being_prepared(&self) -> Option<Id> {
        let Scene::Menu(menu) = self.stack.top() else { return None };
        let Page::Team { battle, .. } = menu.page else { return None };
        Some(battle)
    }

    fn save_point(&self) -> SavePoint {
        match self.stack.combat() {
            _ if self.backdrop() == Backdrop::Still => SavePoint::Useless,
            Some(combat) if combat.is_game_over() => SavePoint::Useless,
            Some(_) => SavePoint::Risky,
            // The choice of a team cannot be backed out of.
            None if self.battle_being_prepared().is_some() => SavePoint::Risky,
            None => SavePoint::Safe,
        }
    }

    fn wants_text(&self) -> bool {
        match self.stack.top() {
            Scene::Menu(menu) => menu.is_searchable(),
            scene => matches!(scene, Scene::Naming(_)),
        }
    }

    fn handles_menu(&self) -> bool {
        match self.stack.top() {
            Scene::Explore(_) | Scene::Naming(_) | Scene::AnyKey => true,
            Scene::Menu(menu) => menu.can_cancel(),
            Scene::Combat(combat) => combat.auto || combat.aim().is_some(),
            _ => false,
        }
    }
}

impl Game for Adventure {
    fn load_assets(&mut self, atlas: &mut Atlas) -> Result<(), BoxError> {
        let Self { source, world, stack, assets, .. } = self;
        view::list_sheets(stack, world, |sheet| assets.load_sheet(sheet, &**source, atlas));
        let music = match (stack.scenes.first(), stack.combat()) {
            (Some(Scene::Title), _) => world.content.style.title_music,
            (Some(Scene::Defeat), _) => None,
            (_, combat) => combat.and_then(|combat| combat.fight.setup.music).or(world.state.music),
        };
        assets.load_song(music, &**source);
        Ok(())
    }

    fn reload(&mut self, atlas: &mut Atlas) -> Result<(), BoxError> {
        let source = self.source.reopen()?;
        let resumed = AdventureSave::of(&self.world, &self.stack).resume(source.content().clone())?;
        let told = BTreeSet::from_iter(std::mem::replace(&mut self.remarks, source.remarks()));
        for remark in self.remarks.iter().filter(|&remark| !told.contains(remark)) {
            log::warn!("{remark}");
        }
        self.source = source;
        self.resume(resumed);
        std::mem::replace(&mut self.assets, AssetCache::new(&self.world.content, atlas)).free(atlas);
        self.load_assets(atlas)
    }

    fn tick(&mut self, input: Input, cues: &mut Vec<Cue>) {
        self.ticks += 1;
        self.stack.tick(input, &mut self.world);
        self.update_particles(cues);
        for signal in std::mem::take(&mut self.world.signals) {
            self.handle_signal(signal, cues);
        }
    }

    fn draw(&self, options: DrawOptions, out: &mut DrawList) {
        let cx = ViewContext {
            world: &self.world,
            assets: &self.assets,
            translator: &self.translator,
            options,
            is_calm: self.is_calm,
            flashes: &self.flashes,
        };
        view::draw(&self.stack, cx, out);
    }

    fn palette(&self) -> Palette {
        let content = &self.world.content;
        if let Scene::Finale(finale) = self.stack.top()
            && let Some(ending) = content.endings.get(&finale.ending)
            && let Some(palette) = &ending.palette
        {
            return palette.clone();
        }
        content.style.palette.clone()
    }

    fn music(&self) -> Option<Playback> {
        self.assets.song().map(Playback::looped)
    }

    fn id(&self) -> &str {
        &self.world.content.id
    }

    fn framing(&self) -> Framing {
        let style = &self.world.content.style;
        let mut framing = Framing {
            classic: style.view,
            wide_height: style.wide_height,
            max_wide_width: MAX_ASPECT * style.wide_height,
            least: UVec2::ONE,
        };
        if self.backdrop() == Backdrop::Still {
            framing.wide_height = style.wide_height.min(style.view.y + STILL_MARGIN_PX);
            framing.least = style.frame.as_uvec2();
        }
        framing
    }

    fn status(&self) -> Status {
        Status {
            save_point: self.save_point(),
            wants_text: self.wants_text(),
            handles_menu: self.handles_menu(),
            is_busy: self.stack.is_busy(&self.world),
        }
    }

    fn caption(&self) -> String {
        Vec::from_iter(self.world.members().map(|(_, role)| role.name.chinese())).join(" ")
    }

    fn save(&self) -> Vec<u8> {
        serde_json::to_vec(&AdventureSave::of(&self.world, &self.stack)).expect("a world is plain data")
    }

    fn restore(&mut self, saved: &[u8], atlas: &mut Atlas) -> Result<Vec<&'static str>, BoxError> {
        let resumed =
            serde_json::from_slice::<AdventureSave>(saved)?.resume(self.source.content().clone())?;
        let changes = self.resume(resumed);
        self.load_assets(atlas)?;
        Ok(changes)
    }

    fn content_digest(&self) -> u32 {
        self.source.files().content_digest()
    }

    fn input_files(&self) -> Vec<PathBuf> {
        self.source.files().real_files()
    }

    fn state(&self) -> Value {
        self.report()
    }

    fn set_preferences(&mut self, preferences: Preferences) {
        self.is_calm = preferences.calm;
        let language = preferences.language.unwrap_or(self.own_language());
        if language != self.translator.language() {
            self.translator = Translator::new(language);
        }
    }
}
