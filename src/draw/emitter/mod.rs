//! The description of a particle effect.

mod builder;
mod check;
mod picture;
mod table;
#[cfg(test)]
mod tests;

use glam::{IVec2, U16Vec2};
use serde::Deserialize;

pub use self::check::EmitterError;
pub(super) use self::picture::MAX_ITEMS;
pub use self::picture::{Animation, Picture, PictureName, ShortList};
use super::{Blend, PaletteRow};

/// When an emitter's particles are born.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timing {
    /// All at once.
    #[default]
    Burst,
    /// Each again as it dies, for this many ticks. Births follow the pool's clock, so the same emitter
    /// given again when the time is up carries on without a seam.
    Loop(u16),
    /// Each again as it dies, and as if it had always been so.
    Forever,
    /// As [`Self::Forever`], but it starts with none in the air.
    UntilStopped,
}

/// How a particle takes its colour from the emitter's indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Coloring {
    /// One at random.
    #[default]
    Random,
    /// From the first to the last as it ages.
    Ramp,
}

/// How a particle's opacity changes as it ages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fade {
    /// It falls to nothing over the whole life.
    #[default]
    Out,
    /// It falls to nothing over the last quarter.
    Late,
    /// It rises over the first quarter, and falls over the last.
    InOut,
    /// It stays.
    Never,
}

/// Emitters that are drawn and paused together. The default is group 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct ParticleGroup(pub u8);

/// A description of particles. Each particle is a pure function of this and the time, so nothing
/// is stored or updated for it. Pairs are inclusive ranges, from which each particle draws its own value.
///
/// In TOML the keys are the fields' names. `docs/particles.md` has pictures.
///
/// ```
/// # use palcade::{draw::Emitter, glam::vec2};
/// let sparks = Emitter::burst(200).at(vec2(160.0, 90.0)).colors(1..=3).round();
/// let smoke = Emitter::stream(50).cone(-100..=-80).speed(60..=90).discs().scale(100, 400).ramp(15, 8);
/// let gravel = Emitter::burst(40).speed(200..=600).gravity(30).floor(20..=24).bounce(50);
///
/// let mut pool = palcade::draw::ParticlePool::default();
/// for emitter in [sparks, smoke, gravel] {
///     pool.try_emit(&emitter)?;
/// }
/// # Ok::<(), palcade::draw::EmitterError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Emitter {
    /// Where particles are born, in game pixels.
    pub position: IVec2,
    /// The size of the box around `position` in which particles are born.
    pub area: U16Vec2,
    /// How far from there they are born, in game pixels and in a direction of the `cone`.
    pub ring: [u16; 2],
    /// How many particles there are at once.
    pub count: u32,
    /// When they are born.
    pub timing: Timing,
    /// Whether a stream starts with its particles already in the air.
    pub warm: bool,
    /// Ticks before the first birth.
    pub delay: u16,
    /// How long a particle lives, in ticks, up to [`Self::MAX_LIFE`]. Each lives for one at least.
    pub life: [u16; 2],

    /// The speed to the right at birth, in 1/256 pixel a tick.
    pub velocity_x: [i16; 2],
    /// The speed downwards at birth, in 1/256 pixel a tick.
    pub velocity_y: [i16; 2],
    /// Pulls in the corners of the box of velocities, so that a burst looks round.
    pub round: bool,
    /// In place of that box: the speed in a direction of the `cone`. A negative one draws a ring inwards.
    pub speed: Option<[i16; 2]>,
    /// The directions of `speed` and `ring`, in degrees clockwise from the right.
    pub cone: [i16; 2],
    /// The height of a ring or a cone, in percent of its width.
    pub squash: u8,
    /// Added to the downward velocity on each tick.
    pub gravity: i16,
    /// The percentage of its velocity that a particle loses on each tick. Over a floor, only sideways.
    pub drag: u8,
    /// How far below `position` particles land, in game pixels.
    pub floor: Option<[i16; 2]>,
    /// The percentage of its velocity that a particle keeps when it lands.
    pub bounce: u8,

    /// The length of a particle's side, in game pixels. With a picture, that of each of its pixels.
    pub size: [u8; 2],
    /// Game pixels added to each one's height, which turns a drop into a streak.
    pub streak: u8,
    /// Whether particles are discs, and not squares.
    pub disc: bool,
    /// What particles look like, if not squares or discs.
    pub picture: Option<Picture>,
    /// Which of the picture's frames a particle shows.
    pub animation: Animation,
    /// Whether a picture is drawn in the particle's colour, and not in its own.
    pub silhouette: bool,
    /// A particle's size at birth and at death, in percent.
    pub scale: [u16; 2],
    /// How far a particle is turned at birth, in degrees clockwise.
    pub angle: [i16; 2],
    /// Whether its direction in the `cone` is added to that.
    pub outward: bool,
    /// How fast it turns, in degrees a second.
    pub spin: [i16; 2],

    /// Palette indices. A ramp may run downwards. The default is `[1, 255]`. While that is left alone, an
    /// emitter that is made in code takes from the default row only the colours that the palette has.
    pub colors: [u8; 2],
    /// Whether `colors` holds as written even if it equals the default.
    pub(crate) has_exact_colors: bool,
    /// How a particle takes its colour from those indices.
    pub coloring: Coloring,
    /// In place of those: palette indices that a particle goes through as it ages.
    pub gradient: Option<ShortList<u8>>,
    /// The highest opacity, from 0 to 255.
    pub opacity: u8,
    /// How the opacity changes.
    pub fade: Fade,
    /// How particles meet what is behind them: [`Blend::Over`] or [`Blend::Add`].
    pub blend: Blend,
    /// Which palette the colours are in. It has no key in TOML.
    pub palette: PaletteRow,

    /// What it is drawn and paused with.
    pub group: ParticleGroup,
    /// A number to stop it by.
    pub tag: u32,
    /// Chooses the random stream, unless it is [`Self::ANY_SEED`].
    pub seed: u32,
    /// The first particle's number in that stream, so that emitters can share one.
    pub first_slot: u32,
}

impl Emitter {
    /// The longest life, in ticks.
    pub const MAX_LIFE: u16 = 4000;

    /// The default seed. The pool gives each such emitter the next of a fixed series, so that they scatter
    /// differently, and a replay shows the same. All of those with [`Timing::Loop`] share one seed, so that
    /// a loop carries on without a seam.
    // It spells nothing, so that nobody chooses it by chance.
    pub const ANY_SEED: u32 = 0xB74F_1D63;

    const ANY_COLORS: [u8; 2] = [1, 255];

    /// The most frames in a picture.
    pub const MAX_FRAMES: usize = MAX_ITEMS;

    /// The name of a picture whose images have yet to be given to [`Self::frames`].
    pub fn picture_name(&self) -> Option<&str> {
        match &self.picture {
            Some(Picture::Named(name)) => Some(name.as_str()),
            _ => None,
        }
    }

    /// The flag is set only where it matters, so that emitters which look the same are equal.
    fn with_exact_colors(self) -> Self {
        Self {
            has_exact_colors: self.colors == Self::ANY_COLORS && self.coloring == Coloring::Random,
            ..self
        }
    }

    /// Whether its colours were left to the game's palette, however many that has.
    pub(super) fn takes_any_color(&self) -> bool {
        !self.has_exact_colors
            && self.colors == Self::ANY_COLORS
            && self.coloring == Coloring::Random
            && self.palette == PaletteRow::default()
    }
}

// The particle shader divides 256 lives by a life in floats, which is exact only below 2^20.
const _: () = assert!(Emitter::MAX_LIFE <= 4096);

impl Default for Emitter {
    fn default() -> Self {
        Self {
            position: IVec2::ZERO,
            area: U16Vec2::ZERO,
            ring: [0, 0],
            count: 16,
            timing: Timing::Burst,
            warm: false,
            delay: 0,
            life: [20, 40],
            velocity_x: [-256, 256],
            velocity_y: [-256, 256],
            round: false,
            speed: None,
            cone: [0, 360],
            squash: 100,
            gravity: 0,
            drag: 0,
            floor: None,
            bounce: 0,
            size: [1, 1],
            streak: 0,
            disc: false,
            picture: None,
            animation: Animation::OverLife,
            silhouette: false,
            scale: [100, 100],
            angle: [0, 0],
            outward: false,
            spin: [0, 0],
            colors: Self::ANY_COLORS,
            has_exact_colors: false,
            coloring: Coloring::Random,
            gradient: None,
            opacity: u8::MAX,
            fade: Fade::Out,
            blend: Blend::Over,
            palette: PaletteRow::default(),
            group: ParticleGroup::default(),
            tag: 0,
            seed: Self::ANY_SEED,
            first_slot: 0,
        }
    }
}
