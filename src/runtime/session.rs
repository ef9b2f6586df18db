//! A running game, with everything that its frames are made from.

use std::mem::{Discriminant, discriminant};
use std::path::PathBuf;

use glam::UVec2;

use super::home::{Home, numbered_path};
use super::notices::Notices;
use super::palettes::Palettes;
use super::settings::PictureSettings;
use super::shader_file::ShaderFile;
use super::view;
use crate::base::{BoxError, TICKS_PER_SECOND};
use crate::draw::{Atlas, DrawList, EmitterError, Filter, FrameBuilder, Layout};
use crate::game::{Cue, DrawOptions, Game, Preferences};
use crate::input::{Action, Bindings, Input, Key, Prompts, TickInput};
use crate::text::Message;
use crate::vfs::{FileError, storage};

/// More than a tick gives, so that ticks do not allocate.
const CUE_CAPACITY: usize = 256;

/// It knows no device and no clock. [`GameLoop`](super::GameLoop) decides when it ticks.
pub struct Session<G: Game + ?Sized = dyn Game> {
    pub game: Box<G>,
    pub frame: FrameBuilder,
    pub palettes: Palettes,
    pub picture: PictureSettings,
    /// The one that [`Self::picture`] names, as it was at the last [`Self::follow_shader`].
    pub shader: ShaderFile,
    pub notices: Notices,
    /// The game ends after this many ticks.
    pub tick_limit: Option<u64>,
    /// A programmer is given an error. A player is only told, and plays on.
    pub ends_on_refused_particles: bool,
    /// These two are kept so that a session which takes this one's place can be given them.
    preferences: Preferences,
    prompts: Prompts,
    input: Input,
    /// Those of the last tick.
    cues: Vec<Cue>,
    ticks: u64,
    /// The player is told only once of each kind of reason why an emitter was refused.
    told_refusals: Vec<Discriminant<EmitterError>>,
}

impl<G: Game + ?Sized> Session<G> {
    /// `atlas` is the one that the game has put its first images in.
    pub fn new(mut game: Box<G>, atlas: Atlas) -> Self {
        let prompts = Bindings::default().prompts(Key::to_string);
        game.set_prompts(prompts.clone());
        Self {
            game,
            frame: FrameBuilder { atlas, ..FrameBuilder::default() },
            palettes: Palettes::default(),
            picture: PictureSettings::default(),
            shader: ShaderFile::default(),
            notices: Notices::default(),
            tick_limit: None,
            ends_on_refused_particles: false,
            preferences: Preferences::default(),
            prompts,
            input: Input::default(),
            cues: Vec::with_capacity(CUE_CAPACITY),
            ticks: 0,
            told_refusals: Vec::new(),
        }
    }

    pub fn load_assets(&mut self) -> Result<(), BoxError> {
        self.game.load_assets(&mut self.frame.atlas)
    }

    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences;
        self.game.set_preferences(preferences);
    }

    pub fn set_prompts(&mut self, prompts: Prompts) {
        self.game.set_prompts(prompts.clone());
        self.prompts = prompts;
    }

    /// Advances the game and its particles by one step.
    pub fn tick(&mut self, input: TickInput) -> Result<(), BoxError> {
        self.ticks += 1;
        self.input = self.input.then(input.actions).with(input.gesture);
        self.cues.clear();
        self.game.tick(self.input, &mut self.cues);
        self.load_assets()?;

        self.tick_particles()?;
        if self.input.pressed(Action::NextPalette) {
            self.palettes.step(1);
            self.announce_palette();
        }
        Ok(())
    }

    fn tick_particles(&mut self) -> Result<(), EmitterError> {
        let pool = &mut self.frame.particles;
        pool.tick();
        for cue in &self.cues {
            match cue {
                Cue::Particles(emitter) => match pool.try_emit(emitter) {
                    Err(error) if self.ends_on_refused_particles => return Err(error),
                    Err(error) if !self.told_refusals.contains(&discriminant(&error)) => {
                        self.notices
                            .warn(Message::from("Particles are left out: {}").with(error.to_string()));
                        self.told_refusals.push(discriminant(&error));
                    }
                    _ => {}
                },
                Cue::StopParticles(tag) => pool.stop(*tag),
                Cue::PauseParticles(group, is_paused) => pool.set_paused(*group, *is_paused),
                Cue::ClearParticles | Cue::SceneChanged => pool.clear(),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn announce_palette(&mut self) {
        // That choice is kept from run to run, so the player may have forgotten it.
        let template = if self.palettes.style().hero_only { "The hero's palette: {}" } else { "Palette: {}" };
        self.notices.show(Message::from(template).with(self.palettes.source().title()));
    }

    /// Those of the last tick.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    pub fn is_out_of_ticks(&self) -> bool {
        self.tick_limit.is_some_and(|limit| self.ticks >= limit)
    }

    /// Begins a frame, and draws the game as the player has chosen to see it.
    pub fn draw(&mut self, output: UVec2, blend: f32) {
        let layout = self
            .game
            .layout(output)
            .unwrap_or_else(|| view::layout(&self.picture, self.game.framing(), output));
        // The game may choose the filter as it draws. A frame in which that changes the zoom is drawn again.
        for _ in 0..2 {
            let expected = layout.suited_to(self.frame.list.filter());
            self.draw_world(expected, blend);
            self.choose_post_passes(blend);
            if layout.suited_to(self.frame.list.filter()) == expected {
                break;
            }
        }
        self.frame.begin_menus();
    }

    /// Fills the frame's list with the game in the player's colours.
    pub fn draw_world(&mut self, layout: Layout, blend: f32) {
        let painted = self.game.palette();
        let aid = self.picture.color_aid;
        self.palettes.follow(self.game.id(), self.game.steady_palette());
        let list = &mut self.frame.list;
        // Lights would change hue with each step of a cycle.
        list.begin(layout, &self.palettes.still(&painted, aid).all);
        list.set_painted_palette(&painted);
        let hero_palette = self.palettes.apply(&painted, aid, self.ticks).set_in(list);
        self.game.draw(DrawOptions { blend, classic: self.picture.classic, hero_palette }, list);
    }

    /// What the player has chosen takes the place of what the game has.
    fn choose_post_passes(&mut self, blend: f32) {
        let list = &mut self.frame.list;
        if self.picture.classic {
            list.clear_post_passes();
            return;
        }
        let filter = self.picture.chosen_filter();
        if filter != Filter::Pixels {
            list.set_filter(filter);
        }
        if let Some(shader) = self.shader.shader() {
            list.set_shader(shader, (self.ticks as f32 + blend) / TICKS_PER_SECOND as f32);
        }
    }

    /// Reads the player's shader if they have chosen another or saved it.
    pub fn follow_shader(&mut self) {
        self.shader.follow(&self.picture.shader, &mut self.notices);
    }

    /// The last tick in the game's own colours, with no filter.
    pub fn draw_plain(&self, layout: Layout) -> DrawList {
        let mut list = DrawList::default();
        list.begin(layout, &self.game.palette());
        self.game
            .draw(DrawOptions { blend: 1.0, classic: self.picture.classic, hero_palette: None }, &mut list);
        list
    }

    /// Takes up what the player did to this game in the studio before, and keeps what they do from now on.
    pub fn keep_studio_edits_in(&mut self, home: &Home) {
        self.palettes.follow(self.game.id(), self.game.steady_palette());
        if let Err(error) = self.palettes.keep_in(home.studio_file(self.game.id())) {
            self.notices.warn(error.to_string());
        }
    }

    /// Writes a GIMP palette among the player's own, and returns its path.
    pub fn export_palette(&self, home: &Home) -> Result<PathBuf, FileError> {
        let path = numbered_path(&home.palettes(), self.game.id(), "gpl");
        let text = self.palettes.export();
        // It joins the player's looks, wherever their own copy goes.
        if storage::is_private() {
            storage::write(&path, text.as_bytes())?;
        }
        storage::export(&path, text.as_bytes())
    }
}

/// What saves and the launcher need. A game of the library's has neither.
impl Session {
    /// What the game was given in the last tick.
    pub fn input(&self) -> Input {
        self.input
    }

    /// Treats every action as released, as it is when a game starts.
    pub fn reset_input(&mut self) {
        self.input = Input::default();
    }

    /// After the game has jumped to a saved state, nothing from before may be heard or seen.
    pub fn cut_to_new_scene(&mut self) {
        self.cues.clear();
        self.cues.push(Cue::SceneChanged);
        self.frame.particles.clear();
    }

    /// Takes over all that the player has chosen from the session that this one replaces.
    pub fn inherit(&mut self, old: &mut Self) {
        self.palettes = std::mem::take(&mut old.palettes);
        self.picture = old.picture.clone();
        self.shader = std::mem::take(&mut old.shader);
        self.tick_limit = old.tick_limit;
        self.set_preferences(old.preferences);
        self.set_prompts(old.prompts.clone());
        // The mouse is placed by the last frame's layout.
        self.frame.list.begin(old.frame.list.layout(), &self.game.palette());
    }
}
