//! A role-playing game as a library: its battles, under any formula, and its effects.

use std::path::Path;
use std::sync::Arc;

use glam::IVec2;

use super::{Error, Formula};
use crate::base::Palette;
use crate::draw::{Atlas, Emitter, ParticleGroup, Timing};
use crate::import::{self, Location};
use crate::rpg::battle::SharedFormula;
use crate::rpg::content::{Effect, Id};
use crate::rpg::{AssetCache, AutoBattle, RpgSource};
use crate::vfs::FileError;

/// A role-playing game with an `rpg.toml`, as `docs/making-an-rpg.md` describes.
///
/// ```
/// use palcade::kit::{Combatant, Dice, Formula, Rpg};
///
/// struct OneBlow;
///
/// impl Formula for OneBlow {
///     fn damage(&self, _: &Combatant, defender: &Combatant, _: i32, _: &mut Dice) -> i32 {
///         defender.hp
///     }
/// }
///
/// let game = Rpg::open("qingya")?.with_formula(OneBlow)?;
/// assert!(game.battle("wolves", 0)?.rounds < 5);
/// # Ok::<(), palcade::kit::Error>(())
/// ```
pub struct Rpg {
    pub(super) location: Location,
    pub(super) source: Box<dyn RpgSource>,
    /// Set once its particles' pictures are in an atlas.
    pictures: Option<AssetCache>,
}

/// How a battle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the party won.
    pub won: bool,
    /// The round that it ended in. It is given up after 500.
    pub rounds: u32,
}

impl Rpg {
    /// Opens a folder or a zip, or with `qingya` the built-in game.
    ///
    /// # Errors
    /// If it is no such game, or has mistakes, which are listed by file and line.
    pub fn open(game: impl AsRef<Path>) -> Result<Self, Error> {
        Self::at(Location { game: game.as_ref().into(), ..Location::default() }, None)
    }

    /// The same game, with its blows worked out by `formula` and not by `rules.toml`.
    ///
    /// # Errors
    /// As for [`Self::open`], since the files are read again.
    pub fn with_formula(self, formula: impl Formula + 'static) -> Result<Self, Error> {
        Self::at(self.location, Some(Arc::new(formula)))
    }

    fn at(location: Location, formula: SharedFormula) -> Result<Self, Error> {
        let story = import::open_native_rpg(&location, formula)?
            .ok_or_else(|| FileError::new(&location.game, "it has no rpg.toml"))?;
        Ok(Self { location, source: Box::new(story), pictures: None })
    }

    /// Fights a battle with the computer on both sides, with the party that its table names.
    ///
    /// # Errors
    /// If there is no such battle.
    pub fn battle(&self, name: &str, seed: u64) -> Result<Verdict, Error> {
        let report = AutoBattle::new(self.source.content(), name, &[], None)?.run(seed);
        Ok(Verdict { won: report.is_won(), rounds: report.rounds })
    }

    /// The colours that its pictures and effects are in.
    pub fn palette(&self) -> Palette {
        self.source.content().style.palette.clone()
    }

    /// The names of its particle effects, in order.
    pub fn effects(&self) -> Vec<&str> {
        let content = self.source.content();
        let mut names =
            Vec::from_iter(content.effects.keys().filter_map(|id| content.names.get(id)).map(String::as_str));
        names.sort_unstable();
        names
    }

    /// Puts the pictures of its particles in an atlas.
    pub fn load_effect_pictures(&mut self, atlas: &mut Atlas) {
        let content = self.source.content();
        let mut pictures = AssetCache::new(content, atlas);
        for sheet in content.effects.values().flatten().filter_map(Effect::sheet) {
            pictures.load_sheet(sheet, &*self.source, atlas);
        }
        self.pictures = Some(pictures);
    }

    /// An effect on the ground at a point: a burst, or one that goes on. An unknown name gives nothing.
    /// All its parts are in the default group. Those with pictures need [`Self::load_effect_pictures`].
    pub fn effect(&self, name: &str, at: IVec2) -> Vec<Emitter> {
        let parts = self.source.content().effects.get(&Id::of(name)).into_iter().flatten();
        let emitters = parts.zip(1..).filter_map(|(part, seed)| {
            let emitter = part.emitter(at, Timing::Forever, seed).group(ParticleGroup::default());
            match &self.pictures {
                Some(pictures) => pictures.with_picture(part, emitter),
                None => part.sheet().is_none().then_some(emitter),
            }
        });
        emitters.collect()
    }
}
