//! A role-playing game, as a [`Game`].

use std::sync::Arc;

use glam::{IVec2, UVec2, ivec2};
use serde::Deserialize;
use serde_json::{Value, json};

use super::content::{Id, Stat};
use super::dice::Dice;
use super::gallery::Gallery;
use super::scenes::dialog::Dialog;
use super::scenes::menu::Page;
use super::scenes::{Explore, Scene, Stack};
use super::source::Source;
use super::view::{self, Voice};
use super::world::{Progress, Signal, World};
use crate::base::{Palette, Song, mix};
use crate::draw::{Atlas, DrawList, Timing};
use crate::game::{Cue, Framing, Gain, Game, GameError, Input, Look, Preferences, Start};

/// Raise it when the shape of a save changes, and bring older ones up to date in [`Saved::read`].
const SAVE_FORMAT: u64 = 1;
/// A picture that fills the original screen is shown this much taller in a wide view, not lost in it.
const STILL_MARGIN: u32 = 16;
const EFFECT_TICKS: u16 = 30;

#[derive(Deserialize)]
struct Saved {
    world: Progress,
    stack: Stack,
}

impl Saved {
    fn read(saved: Value) -> Result<Self, GameError> {
        match saved["format"].as_u64() {
            Some(SAVE_FORMAT) => Ok(serde_json::from_value(saved)?),
            _ => Err("it was saved by a newer palcade".into()),
        }
    }
}

pub struct Adventure {
    source: Box<dyn Source>,
    world: World,
    stack: Stack,
    gallery: Gallery,
    voice: Voice,
    ticks: u64,
    /// The place or battle whose weather is in the air, if the particles are known to be right.
    aired: Option<Option<Id>>,
}

impl Adventure {
    pub fn start(source: Box<dyn Source>, start: &Start, atlas: &mut Atlas) -> Result<Self, GameError> {
        source.remarks().iter().for_each(|remark| log::warn!("{remark}"));
        let mut world = World::begin(source.content().clone(), Dice::new(start.seed));
        let scenes = match &start.name {
            Some(name) => {
                world.christen(name);
                Scene::new_game(&mut world)
            }
            None => Scene::title(&mut world),
        };
        let (gallery, voice) =
            (Gallery::new(&world.content, atlas), Voice::new(world.content.style.script, atlas));
        let mut adventure =
            Self { source, world, stack: Stack::new(scenes), gallery, voice, ticks: 0, aired: None };
        adventure.load_assets(atlas)?;
        Ok(adventure)
    }

    /// Goes on from a state, which may be of an older edition of the game's files.
    fn resume(
        &mut self,
        source: Option<Box<dyn Source>>,
        Saved { world, mut stack }: Saved,
    ) -> Result<(), GameError> {
        let world = World::new(source.as_ref().unwrap_or(&self.source).content().clone(), world);
        if !world.content.maps.contains_key(&world.now.place)
            || world.now.party.is_empty()
            || stack.scenes.is_empty()
        {
            return Err("the game no longer has the hero, or the place that the hero is in".into());
        }
        for scene in &mut stack.scenes {
            if let Scene::Combat(combat) = scene {
                if !combat.is_whole() {
                    return Err("its battle names a fighter who is not there".into());
                }
                combat.fight.bind(&world);
            }
        }
        (self.world, self.stack, self.aired) = (world, stack, None);
        source.into_iter().for_each(|source| self.source = source);
        Ok(())
    }

    fn import(&mut self, slot: u8) {
        let stack = Stack::new(vec![Scene::Explore(Explore::default())]);
        let dice = self.world.now.dice.clone();
        if let Err(error) = self
            .source
            .import(slot)
            .and_then(|world| self.resume(None, Saved { world: Progress { dice, ..world }, stack }))
        {
            self.stack.scenes.push(Dialog::notice(&error.to_string().into(), &self.world));
        }
    }

    fn is_still(&self) -> bool {
        !matches!(self.stack.scenes.first(), Some(Scene::Explore(_)))
    }

    /// Clears the particles when the view has moved elsewhere, and starts those that belong there.
    fn air(&mut self, cues: &mut Vec<Cue>) {
        let (world, combat) = (&self.world, self.stack.combat());
        let here =
            (!self.is_still()).then(|| combat.map_or(world.now.place, |combat| Id(!combat.fight.battle.0)));
        if self.aired.replace(here) == Some(here) {
            return;
        }
        cues.push(Cue::Cut);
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
            Scene::Dialog(_) | Scene::Key => "dialog",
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
                Page::Orders | Page::Particulars => "battle",
                _ => "menu",
            },
        }
    }
}

impl Game for Adventure {
    fn load_assets(&mut self, atlas: &mut Atlas) -> Result<(), GameError> {
        let Self { source, world, stack, gallery, voice, .. } = self;
        view::sheets(stack, world, |sheet| gallery.load(sheet, &**source, atlas));
        view::rehearse(stack, world, gallery, voice);
        voice.learn_letters(atlas);
        let music = match (stack.scenes.first(), stack.combat()) {
            (Some(Scene::Title), _) => world.content.style.title_music,
            (Some(Scene::Defeat), _) => None,
            (_, combat) => combat.and_then(|combat| combat.fight.setup.music).or(world.now.music),
        };
        gallery.choose_song(music, &**source);
        Ok(())
    }

    fn reload(&mut self, atlas: &mut Atlas) -> Result<(), GameError> {
        self.resume(
            Some(self.source.reopen()?),
            Saved { world: self.world.now.clone(), stack: self.stack.clone() },
        )?;
        std::mem::replace(&mut self.gallery, Gallery::new(&self.world.content, atlas)).free(atlas);
        self.load_assets(atlas)
    }

    fn tick(&mut self, input: Input, cues: &mut Vec<Cue>) {
        self.ticks += 1;
        self.stack.tick(input, &mut self.world);
        self.air(cues);
        for signal in std::mem::take(&mut self.world.signals) {
            match signal {
                Signal::Sound(id) => cues
                    .extend(self.gallery.sound(id, &*self.source).map(|sound| Cue::Sound(sound, Gain::FULL))),
                Signal::Effect(effect, cell) => self.burst(effect, cell, cues),
                Signal::Rumble => cues.push(Cue::Rumble { percent: 40, ticks: 8 }),
                Signal::SystemMenu => cues.push(Cue::Pause),
                Signal::Quit => cues.push(Cue::Quit),
                Signal::SwitchLanguage => self.voice.switch(),
                Signal::Import(slot) => self.import(slot),
            }
        }
    }

    fn draw(&self, look: Look, out: &mut DrawList) {
        view::draw(&self.stack, &self.world, &self.gallery, &self.voice, look, out);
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
        self.gallery.song()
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

    fn save(&self) -> Value {
        json!({ "format": SAVE_FORMAT, "world": self.world.now, "stack": self.stack })
    }

    fn restore(&mut self, saved: Value, atlas: &mut Atlas) -> Result<(), GameError> {
        self.resume(None, Saved::read(saved)?)?;
        self.load_assets(atlas)
    }

    fn state(&self) -> Value {
        let (world, top, combat) = (&self.world, self.stack.top(), self.stack.combat());
        let menu = if let Scene::Menu(menu) = top { Some(menu) } else { None };
        let picking =
            menu.and_then(|menu| if let Page::Team { battle, .. } = menu.page { Some(battle) } else { None });
        let hash =
            crc32fast::hash(&serde_json::to_vec(&(&world.now, &self.stack)).expect("a world is plain data"));
        let fighters = combat.into_iter().flat_map(|combat| combat.fight.living());
        json!({
            "game": self.id(),
            "tick": self.ticks,
            "screen": self.screen(),
            "hash": format!("{hash:08x}"),
            "busy": self.stack.is_busy(world),
            "scene": (!world.is_outdoors()).then(|| world.content.name_of(world.now.place)),
            "cell": world.now.hero.cell,
            "text": if let Scene::Dialog(dialog) = top { Some(dialog.page().chinese()) } else { None },
            "battle": picking.or(combat.map(|combat| combat.fight.battle)).map(|battle| world.content.name_of(battle)),
            "party": Vec::from_iter(world.members().map(|member| member.1.name.chinese())),
            "battles_won": world.now.battles_won,
            "ending": if let Scene::Finale(finale) = top { Some(world.content.name_of(finale.ending)) } else { None },
            "choices": menu.map(|menu| Vec::from_iter(menu.entries.iter().map(|entry| entry.label.chinese()))),
            "cursor": menu.map(|menu| menu.cursor),
            "fighters": Vec::from_iter(fighters.map(|(_, it)| json!({ "name": it.role.name.chinese(), "cell": it.cell, "hp": it.role[Stat::Hp] }))),
        })
    }

    fn set_preferences(&mut self, preferences: Preferences) {
        self.voice.prefer(preferences);
    }

    fn wants_text(&self) -> bool {
        match self.stack.top() {
            Scene::Menu(menu) => menu.is_searchable(),
            scene => matches!(scene, Scene::Naming(_)),
        }
    }

    fn handles_menu(&self) -> bool {
        match self.stack.top() {
            Scene::Explore(_) | Scene::Naming(_) | Scene::Key => true,
            Scene::Menu(menu) => menu.can_cancel(),
            Scene::Combat(combat) => combat.auto || combat.aim().is_some(),
            _ => false,
        }
    }
}
