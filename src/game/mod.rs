//! The contract between a game and whatever runs it.

mod cue;
#[cfg(feature = "games")]
pub mod effects;
#[cfg(feature = "games")]
mod hash;
#[cfg(any(feature = "window", feature = "games"))]
pub mod replay;
#[cfg(any(feature = "window", feature = "games"))]
pub mod save;

use std::path::PathBuf;

pub use cue::{Cue, Gain, Pitch, Playback};
use glam::UVec2;
#[cfg(feature = "games")]
pub use hash::state_hash;

use crate::base::{BoxError, Language, Palette};
use crate::draw::{Atlas, DrawList, Layout, PaletteRow};
use crate::input::{Input, Prompts};

/// A fixed-step simulation that knows no device and no clock.
///
/// A game needs only the first five methods. The defaults of the rest are those of a game that has no
/// music, no files and no saves.
pub trait Game {
    /// A short lower-case name, such as `claw`.
    fn id(&self) -> &str;

    /// Advances 1/60 s. The same inputs always give the same game.
    fn tick(&mut self, input: Input, cues: &mut Vec<Cue>);

    /// Draws a moment between the last two ticks.
    fn draw(&self, options: DrawOptions, out: &mut DrawList);

    /// The game's own colours. The frame may begin with a player's in their place.
    fn palette(&self) -> Palette;

    fn framing(&self) -> Framing;

    /// Its palette without any slow change, such as dusk. A player's edits and palettes are matched to this.
    fn steady_palette(&self) -> Palette {
        self.palette()
    }

    /// A layout of its own, in place of the one that the player's settings make of its framing.
    fn layout(&self, _output: UVec2) -> Option<Layout> {
        None
    }

    fn status(&self) -> Status {
        Status::default()
    }

    /// The music that should be playing now.
    fn music(&self) -> Option<Playback> {
        None
    }

    /// Changes how it is shown, and never what happens.
    fn set_preferences(&mut self, _preferences: Preferences) {}

    /// Names the controls on the device in use.
    fn set_prompts(&mut self, _prompts: Prompts) {}

    /// Words that do something when they are typed in play.
    fn cheat_codes(&self) -> Vec<&str> {
        Vec::new()
    }

    // Its files.

    /// Loads whatever the last tick asked for, such as the next level, and frees what it replaces.
    /// It is called after every tick.
    fn load_assets(&mut self, _atlas: &mut Atlas) -> Result<(), BoxError> {
        Ok(())
    }

    /// Reads its files again, and goes on from where it is. If one is broken, the game is as it was.
    /// Otherwise all particles are then ended, as after a load, and its streams must start again.
    fn reload(&mut self, _atlas: &mut Atlas) -> Result<(), BoxError> {
        Ok(())
    }

    /// The real files that it may read.
    fn input_files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// A checksum of its levels, rules and scripts.
    fn content_digest(&self) -> u32 {
        0
    }

    /// What the level being played is known by, whatever its number.
    fn level_name(&self) -> Option<String> {
        None
    }

    /// The name of the file that is being played in place of the game's own levels.
    fn lone_level(&self) -> Option<&str> {
        None
    }

    // Its saves. One is made only when the status has a save point.

    /// Tells a player what a save made now holds, such as `Level 3`.
    fn caption(&self) -> String {
        String::new()
    }

    /// The whole simulation, as one line of JSON that holds no path of this machine.
    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Goes back to a saved state, fitted to the game's files and options as they now are.
    /// Returns a line for the player about each difference. If it fails, the game is as it was.
    fn restore(&mut self, _saved: &[u8], _atlas: &mut Atlas) -> Result<Vec<&'static str>, BoxError> {
        Err("this game has no saves".into())
    }

    /// A summary for tools and tests, with a `hash` of the whole simulation. The engine never reads it.
    fn state(&self) -> serde_json::Value {
        serde_json::Value::Null
    }
}

/// What the runtime and the front end need to know about the moment that a game is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub save_point: SavePoint,
    /// Letter keys should arrive as typed text, and not as the actions that they are bound to.
    pub wants_text: bool,
    /// The Menu action goes to the game, which opens the engine's menu with [`Cue::Pause`] if it wants to.
    pub handles_menu: bool,
    /// A script or an animation is running, and the game is not waiting for the player.
    pub is_busy: bool,
}

/// How good a moment is for saving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SavePoint {
    Safe,
    /// It may already be lost, as in a battle, or in mid-air on the last life.
    Risky,
    /// There is no play to go back to: a title, a new hero's roll, a last death, a game over or an ending.
    #[default]
    Useless,
}

/// How a game begins. With neither a level nor a name, it shows its title.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    pub level: Option<u32>,
    /// Finds that level again if the levels have been reordered.
    pub level_name: Option<String>,
    /// The hero of a new role-playing game.
    pub name: Option<String>,
    pub seed: u64,
    pub invulnerable: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    /// With none, a game speaks as its data does.
    pub language: Option<Language>,
    /// Fewer flashes and less shake.
    pub calm: bool,
}

/// How to draw, which never changes what happens.
#[derive(Clone, Copy, Debug)]
pub struct DrawOptions {
    /// The fraction of a tick that has passed since the last one, from 0 to 1. Things are drawn that far
    /// from where they were before the last tick to where they are.
    pub blend: f32,
    /// As the original looked: whole game pixels and no added effects.
    pub classic: bool,
    /// Colours that the player has chosen for the hero alone.
    pub hero_palette: Option<PaletteRow>,
}

/// The views that a game is made for, in game pixels.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// The original game's screen.
    pub classic: UVec2,
    /// A wide view is this high, and as wide as the output's shape allows.
    pub wide_height: u32,
    pub max_wide_width: u32,
    /// What no view may cut into, such as a picture with words on it.
    pub least: UVec2,
}

impl Framing {
    /// For a game that is made for one view.
    pub fn of_view(view: UVec2) -> Self {
        Self { classic: view, wide_height: view.y, max_wide_width: view.x, least: UVec2::ONE }
    }
}
