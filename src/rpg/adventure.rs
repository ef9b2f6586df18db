//! A role-playing game, as a [`Game`].

use std::path::PathBuf;
use std::sync::Arc;

use glam::{IVec2, UVec2, ivec2};
use serde_json::{Value, json};

use super::asset_cache::AssetCache;
use super::content::{Id, Stat};
use super::dice::Dice;
use super::saved::{Resumed, Saved};
use super::scenes::entries::Page;
use super::scenes::{Scene, SceneStack};
use super::source::Source;
use super::view::{self, ViewContext};
use super::world::{GameState, Signal, World};
use crate::base::BoxError;
use crate::base::{Language, Palette, Song, mix};
use crate::draw::{Atlas, DrawList, Timing};
use crate::game::{Cue, DrawOptions, Framing, Gain, Game, Preferences, SavePoint, Start, Status, state_hash};
use crate::input::Input;
use crate::text::Translator;

/// A picture that fills the original screen is shown this much taller in a wide view, not lost in it.
const STILL_MARGIN: u32 = 16;
const EFFECT_TICKS: u16 = 30;

pub struct Adventure {
    source: Box<dyn Source>,
    world: World,
    stack: SceneStack,
    assets: AssetCache,
    translator: Translator,
    is_calm: bool,
    ticks: u64,
    /// The place or battle whose weather is in the air, if the particles are known to be right.
    aired: Option<Option<Id>>,
}

impl Adventure {
    pub fn start(source: Box<dyn Source>, start: &Start, atlas: &mut Atlas) -> Result<Self, BoxError> {
        source.remarks().iter().for_each(|remark| log::warn!("{remark}"));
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
        let mut adventure =
            Self { source, world, stack, assets, translator, is_calm: false, ticks: 0, aired: None };
        adventure.load_assets(atlas)?;
        Ok(adventure)
    }

    /// Returns what the player should know.
    fn go_on_from(&mut self, Resumed { world, stack, changes }: Resumed) -> Vec<&'static str> {
        self.world = world;
        self.stack = stack;
        self.aired = None;
        changes
    }

    fn import(&mut self, slot: u8) {
        let stack = SceneStack::exploring();
        let dice = self.world.state.dice.clone();
        let resumed = self.source.import(slot).and_then(|progress| {
            let saved = Saved { map_digest: None, world: GameState { dice, ..progress }, stack };
            Ok(saved.resume(self.source.content().clone())?)
        });
        match resumed {
            Ok(resumed) => {
                for change in self.go_on_from(resumed) {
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

    fn is_still(&self) -> bool {
        !matches!(self.stack.scenes.first(), Some(Scene::Explore(_)))
    }

    /// Clears the particles when the view has moved elsewhere, and starts those that belong there.
    fn air(&mut self, cues: &mut Vec<Cue>) {
        let (world, combat) = (&self.world, self.stack.combat());
        let here =
            (!self.is_still()).then(|| combat.map_or(world.state.place, |combat| Id(!combat.fight.battle.0)));
        if self.aired.replace(here) == Some(here) {
            return;
        }
        cues.push(Cue::SceneChanged);
        let (iso, size) =
            (world.content.style.iso, combat.map_or(&world.map, |combat| &combat.fight.field).size);
        let parts = |effect: Option<Id>| {
            effect
                .filter(|_| here.is_some())
                .and_then(|effect| world.content.effects.get(&effect))
                .into_iter()
                .flatten()
        };
        let extent = iso.half * (size.x + size.y) + ivec2(800, 600);
        let weather = parts(world.place().weather)
            .zip(1..)
            .map(|(part, seed)| part.spread(iso.centre(size / 2), extent, mix(seed)));
        cues.extend(weather.map(Cue::Particles));
        for (id, event) in world.placed_events().filter(|_| combat.is_none()) {
            cues.extend(parts(event.effect).map(|part| {
                Cue::Particles(part.emitter(iso.centre(event.cell), Timing::Forever, id.0 as u32))
            }));
        }
    }

    fn burst(&self, effect: Id, cell: IVec2, cues: &mut Vec<Cue>) {
        let ground = self.world.content.style.iso.centre(cell);
        let parts = self
            .world
            .content
            .effects
            .get(&effect)
            .into_iter()
            .flatten()
            .zip(mix(self.ticks as u32 + cell.x as u32) / 2..);
        cues.extend(
            parts.map(|(part, seed)| Cue::Particles(part.emitter(ground, Timing::Loop(EFFECT_TICKS), seed))),
        );
    }

    fn screen(&self) -> &'static str {
        match self.stack.top() {
            Scene::Title => "title",
            Scene::Naming(_) => "name",
            Scene::Explore(_) | Scene::Script(_) if self.world.is_outdoors() => "world",
            Scene::Explore(_) | Scene::Script(_) => "scene",
            Scene::Dialog(_) | Scene::AnyKey => "dialog",
            Scene::Combat(_) => "battle",
            Scene::Defeat => "defeat",
            Scene::Finale(_) => "ending",
            Scene::Menu(menu) => match menu.page {
                Page::Title | Page::OldSaves => "title",
                Page::Roll => "roll",
                Page::Defeat => "defeat",
                Page::Shop { .. } => "shop",
                Page::Team { .. } => "team",
                Page::Choice | Page::Confirm => "choice",
                Page::Orders | Page::BattleList => "battle",
                _ => "menu",
            },
        }
    }

    fn save_point(&self) -> SavePoint {
        match self.stack.combat() {
            _ if self.is_still() => SavePoint::Useless,
            Some(combat) if combat.is_game_over() => SavePoint::Useless,
            Some(_) => SavePoint::Risky,
            // The choice of a team cannot be backed out of.
            None if matches!(self.stack.top(), Scene::Menu(menu) if matches!(menu.page, Page::Team { .. })) => {
                SavePoint::Risky
            }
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
        let resumed = Saved::of(&self.world, &self.stack).resume(source.content().clone())?;
        self.source = source;
        self.go_on_from(resumed);
        std::mem::replace(&mut self.assets, AssetCache::new(&self.world.content, atlas)).free(atlas);
        self.load_assets(atlas)
    }

    fn tick(&mut self, input: Input, cues: &mut Vec<Cue>) {
        self.ticks += 1;
        self.stack.tick(input, &mut self.world);
        self.air(cues);
        for signal in std::mem::take(&mut self.world.signals) {
            match signal {
                Signal::Sound(id) => cues
                    .extend(self.assets.sound(id, &*self.source).map(|sound| Cue::Sound(sound, Gain::FULL))),
                Signal::Effect(effect, cell) => self.burst(effect, cell, cues),
                Signal::Rumble => cues.push(Cue::Rumble { percent: 40, ticks: 8 }),
                Signal::CorrectedRule => cues.push(Cue::CorrectedRule),
                Signal::SystemMenu => cues.push(Cue::Pause),
                Signal::Quit => cues.push(Cue::Quit),
                Signal::SwitchLanguage => self.switch_language(),
                Signal::Import(slot) => self.import(slot),
            }
        }
    }

    fn draw(&self, options: DrawOptions, out: &mut DrawList) {
        let cx = ViewContext {
            world: &self.world,
            assets: &self.assets,
            translator: &self.translator,
            options,
            is_calm: self.is_calm,
        };
        view::draw(&self.stack, cx, out);
    }

    fn palette(&self) -> Palette {
        let content = &self.world.content;
        let ending = if let Scene::Finale(finale) = self.stack.top() {
            content.endings.get(&finale.ending)
        } else {
            None
        };
        ending.and_then(|ending| ending.palette.as_ref()).unwrap_or(&content.style.palette).clone()
    }

    fn music(&self) -> Option<&Arc<Song>> {
        self.assets.song()
    }

    fn id(&self) -> &str {
        &self.world.content.id
    }

    fn framing(&self) -> Framing {
        let style = &self.world.content.style;
        let (wide_height, least) = match self.is_still() {
            true => (style.wide_height.min(style.view.y + STILL_MARGIN), style.frame.as_uvec2()),
            false => (style.wide_height, UVec2::ONE),
        };
        Framing { classic: style.view, wide_height, max_wide_width: 3 * style.wide_height, least }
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
        serde_json::to_vec(&Saved::of(&self.world, &self.stack)).expect("a world is plain data")
    }

    fn restore(&mut self, saved: &[u8], atlas: &mut Atlas) -> Result<Vec<&'static str>, BoxError> {
        let resumed = serde_json::from_slice::<Saved>(saved)?.resume(self.source.content().clone())?;
        let changes = self.go_on_from(resumed);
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
        let (world, top, combat) = (&self.world, self.stack.top(), self.stack.combat());
        let menu = if let Scene::Menu(menu) = top { Some(menu) } else { None };
        let picking =
            menu.and_then(|menu| if let Page::Team { battle, .. } = menu.page { Some(battle) } else { None });
        let fighters = combat.into_iter().flat_map(|combat| combat.fight.living());
        json!({
            "game": self.id(),
            "tick": self.ticks,
            "screen": self.screen(),
            "hash": state_hash(&(&world.state, &self.stack)),
            "busy": self.stack.is_busy(world),
            "scene": (!world.is_outdoors()).then(|| world.content.name_of(world.state.place)),
            "cell": world.state.hero.cell,
            "text": if let Scene::Dialog(dialog) = top { Some(dialog.page().chinese()) } else { None },
            "battle": picking.or(combat.map(|combat| combat.fight.battle)).map(|battle| world.content.name_of(battle)),
            "party": Vec::from_iter(world.members().map(|member| member.1.name.chinese())),
            "bag": Vec::from_iter(world.state.bag.0.iter().map(|&(item, count)| (world.content.name_of(item), count))),
            "battles_won": world.state.battles_won,
            "ending": if let Scene::Finale(finale) = top { Some(world.content.name_of(finale.ending)) } else { None },
            "choices": menu.map(|menu| Vec::from_iter(menu.entries.iter().map(|entry| entry.label.chinese()))),
            "cursor": menu.map(|menu| menu.cursor.index),
            "fighters": Vec::from_iter(fighters.map(|(_, it)| json!({ "name": it.role.name.chinese(), "cell": it.cell, "hp": it.role[Stat::Hp] }))),
        })
    }

    fn set_preferences(&mut self, preferences: Preferences) {
        self.is_calm = preferences.calm;
        let language = preferences.language.unwrap_or(self.own_language());
        if language != self.translator.language() {
            self.translator = Translator::new(language);
        }
    }
}
