//! The methods that describe an emitter in a chain.

use std::ops::RangeInclusive;

use glam::{DVec2, U16Vec2};

use super::{Animation, Coloring, Emitter, Fade, ParticleGroup, Picture, ShortList, Timing};
use crate::draw::{Blend, ImageId, PaletteRow};

impl Emitter {
    /// `count` particles that are born at once.
    pub fn burst(count: u32) -> Self {
        Self { count, ..Self::default() }
    }

    /// `count` particles, each of which is born again as it dies.
    pub fn stream(count: u32) -> Self {
        Self { count, timing: Timing::Forever, ..Self::default() }
    }

    /// Sets where particles are born, in game pixels. It takes an `IVec2`, or a `Vec2` to the nearest pixel.
    #[must_use]
    pub fn at(self, position: impl Into<DVec2>) -> Self {
        Self { position: (position.into() + 0.5).floor().as_ivec2(), ..self }
    }

    /// Spreads their births over a box of this size.
    #[must_use]
    pub fn area(self, area: U16Vec2) -> Self {
        Self { area, ..self }
    }

    /// Sets when they are born.
    #[must_use]
    pub fn timing(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    /// Sets how long they live.
    #[must_use]
    pub fn life(self, ticks: RangeInclusive<u16>) -> Self {
        Self { life: ends(ticks), ..self }
    }

    /// Sets how fast they start, to the right and downwards, in 1/256 pixel a tick.
    #[must_use]
    pub fn velocity(self, x: RangeInclusive<i16>, y: RangeInclusive<i16>) -> Self {
        Self { velocity_x: ends(x), velocity_y: ends(y), ..self }
    }

    /// Makes a burst look round, and not square.
    #[must_use]
    pub fn round(self) -> Self {
        Self { round: true, ..self }
    }

    /// Sets what each tick adds to their downward velocity.
    #[must_use]
    pub fn gravity(self, gravity: i16) -> Self {
        Self { gravity, ..self }
    }

    /// Sets the length of their sides.
    #[must_use]
    pub fn size(self, pixels: RangeInclusive<u8>) -> Self {
        Self { size: ends(pixels), ..self }
    }

    /// Gives each particle one of these palette indices, at random.
    #[must_use]
    pub fn colors(self, indices: RangeInclusive<u8>) -> Self {
        Self { colors: ends(indices), coloring: Coloring::Random, ..self }.with_exact_colors()
    }

    /// Takes each particle through the palette from one index to another, up or down, as it ages.
    #[must_use]
    pub fn ramp(self, at_birth: u8, at_death: u8) -> Self {
        Self { colors: [at_birth, at_death], coloring: Coloring::Ramp, ..self }.with_exact_colors()
    }

    /// Sets their opacity at birth, from 0, invisible, to 255.
    #[must_use]
    pub fn opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// Sets how they meet what is behind them.
    #[must_use]
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Chooses the random stream. Two emitters with the same seed scatter alike. Two with none do not,
    /// unless both have [`Timing::Loop`].
    #[must_use]
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// Starts a [`Timing::Loop`] or [`Timing::UntilStopped`] with its particles already in the air.
    #[must_use]
    pub fn warm(self) -> Self {
        Self { warm: true, ..self }
    }

    /// Waits this long before the first birth.
    #[must_use]
    pub fn delay(self, ticks: u16) -> Self {
        Self { delay: ticks, ..self }
    }

    /// Puts them in a group, which is drawn and paused apart from the others.
    #[must_use]
    pub fn group(self, group: ParticleGroup) -> Self {
        Self { group, ..self }
    }

    /// Gives the emitter a number to [stop](crate::draw::ParticlePool::stop) it by.
    #[must_use]
    pub fn tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// Launches them outwards at this speed, in 1/256 pixel a tick. It replaces [`Self::velocity`].
    #[must_use]
    pub fn speed(self, speed: RangeInclusive<i16>) -> Self {
        Self { speed: Some(ends(speed)), ..self }
    }

    /// Narrows a [`Self::speed`] or a [`Self::ring`] to these directions. 0 is right, and -90 is up.
    #[must_use]
    pub fn cone(self, degrees: RangeInclusive<i16>) -> Self {
        Self { cone: ends(degrees), ..self }
    }

    /// Has them born this far from the position, in game pixels.
    #[must_use]
    pub fn ring(self, radius: RangeInclusive<u16>) -> Self {
        Self { ring: ends(radius), ..self }
    }

    /// Flattens a ring or a cone to this percentage of its height. 50 lies on isometric ground.
    #[must_use]
    pub fn squash(self, percent: u8) -> Self {
        Self { squash: percent, ..self }
    }

    /// Takes this percentage of their velocity away on each tick.
    #[must_use]
    pub fn drag(self, percent: u8) -> Self {
        Self { drag: percent, ..self }
    }

    /// Has them land this many game pixels below the position.
    #[must_use]
    pub fn floor(self, depth: RangeInclusive<i16>) -> Self {
        Self { floor: Some(ends(depth)), ..self }
    }

    /// Has them leave the floor with this percentage of their velocity.
    #[must_use]
    pub fn bounce(self, percent: u8) -> Self {
        Self { bounce: percent, ..self }
    }

    /// Draws each as a disc, whose diameter is its size.
    #[must_use]
    pub fn discs(self) -> Self {
        Self { disc: true, ..self }
    }

    /// Draws each as an image.
    #[must_use]
    pub fn picture(self, image: ImageId) -> Self {
        self.frames(&[image])
    }

    /// Draws each as one of these images, which [`Self::animation`] chooses between.
    #[must_use]
    pub fn frames(self, images: &[ImageId]) -> Self {
        Self { picture: Some(Picture::Frames(ShortList::new(images))), ..self }
    }

    /// Sets which frame each shows.
    #[must_use]
    pub fn animation(self, animation: Animation) -> Self {
        Self { animation, ..self }
    }

    /// Draws the shape of the picture in the particle's colour.
    #[must_use]
    pub fn silhouette(self) -> Self {
        Self { silhouette: true, ..self }
    }

    /// Sets how far they are turned at birth, clockwise.
    #[must_use]
    pub fn angle(self, degrees: RangeInclusive<i16>) -> Self {
        Self { angle: ends(degrees), ..self }
    }

    /// Turns the right side of each towards the direction in which its cone or ring sent it.
    #[must_use]
    pub fn facing_outward(self) -> Self {
        Self { outward: true, ..self }
    }

    /// Sets how fast they turn, clockwise.
    #[must_use]
    pub fn spin(self, degrees_a_second: RangeInclusive<i16>) -> Self {
        Self { spin: ends(degrees_a_second), ..self }
    }

    /// Grows or shrinks them as they age, from one percentage of their size to another.
    #[must_use]
    pub fn scale(self, at_birth: u16, at_death: u16) -> Self {
        Self { scale: [at_birth, at_death], ..self }
    }

    /// Takes each particle through these palette indices as it ages. They need not be neighbours.
    #[must_use]
    pub fn gradient(self, indices: &[u8]) -> Self {
        Self { gradient: Some(ShortList::new(indices)), ..self }
    }

    /// Sets how their opacity changes as they age.
    #[must_use]
    pub fn fade(self, fade: Fade) -> Self {
        Self { fade, ..self }
    }

    /// Adds this many game pixels to their height.
    #[must_use]
    pub fn streak(self, pixels: u8) -> Self {
        Self { streak: pixels, ..self }
    }

    /// Looks their colours up in another palette, which each frame must add as the same row.
    #[must_use]
    pub fn palette(self, row: PaletteRow) -> Self {
        Self { palette: row, ..self }
    }
}

fn ends<T>(range: RangeInclusive<T>) -> [T; 2] {
    range.into_inner().into()
}
