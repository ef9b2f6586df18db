//! The larger instance of an emitter that asks for more than plain squares.

use bytemuck::{Pod, Zeroable};

use super::block::ParticleBlock;
use crate::base::TICKS_PER_SECOND;
use crate::draw::emitter::MAX_ITEMS;
use crate::draw::{Animation, Emitter, Fade, Picture};

/// Angles are in this many parts of a turn.
const TURN: i32 = 1 << 16;
/// Scales are in this many parts of the whole.
const WHOLE: u32 = 256;

/// A [`ParticleBlock`] with the rest of its emitter: the instance that `particle_rich.wgsl` reads.
///
/// Pairs are inclusive ranges, and angles are in 1/65536 turn.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RichBlock {
    pub plain: ParticleBlock,

    /// Each is the first angle, and how far the last is from it.
    pub cone: [u16; 2],
    pub angle: [u16; 2],

    pub speed: [i16; 2],
    pub floor: [i16; 2],

    pub ring: [u16; 2],
    /// At birth and at death, in 1/256.
    pub scale: [u16; 2],

    /// What a tick adds to the angle.
    pub spin: [i16; 2],
    /// 0 for squares and discs.
    pub frame_count: i16,
    /// How long a frame is shown, or 0 if the frames share the life between them.
    pub frame_ticks: i16,

    /// In 1/256.
    pub squash: u16,
    /// In percent.
    pub drag: u16,
    pub bounce: u16,
    pub flags: u16,

    /// As many of these count as the plain block has colours.
    pub gradient: [u8; MAX_ITEMS],
    /// The opacity takes one of this many parts of the life to rise, and to fall.
    pub fade: [u16; 2],

    /// Atlas regions.
    pub frames: [u32; MAX_ITEMS],
}

impl RichBlock {
    pub const HAS_SPEED: u16 = 1;
    pub const HAS_FLOOR: u16 = 2;
    pub const HAS_GRADIENT: u16 = 4;
    pub const DISC: u16 = 8;
    pub const SILHOUETTE: u16 = 16;
    pub const OUTWARD: u16 = 32;

    #[inline]
    pub fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    /// Whether a plain block would lose something of the emitter. What is not listed needs one that is.
    pub(super) fn is_needed_by(emitter: &Emitter) -> bool {
        let default = Emitter::default();
        Self::flags_of(emitter) != 0
            || emitter.picture.is_some()
            || emitter.ring != default.ring
            || emitter.drag != default.drag
            || emitter.scale != default.scale
            || emitter.angle != default.angle
            || emitter.spin != default.spin
            || emitter.fade != default.fade
    }

    /// The emitter must have passed its check.
    pub(super) fn new(emitter: &Emitter, mut plain: ParticleBlock) -> Self {
        if let Some(gradient) = emitter.gradient {
            plain.color_choices = gradient.len as u16;
            plain.flags |= ParticleBlock::RAMP;
        }
        let (frames, frame_count) = match emitter.picture {
            Some(Picture::Frames(frames)) => (frames.items.map(|image| image.0), frames.len as i16),
            _ => ([0; MAX_ITEMS], 0),
        };
        Self {
            plain,
            cone: arc(emitter.cone),
            angle: arc(emitter.angle),
            speed: emitter.speed.unwrap_or_default(),
            floor: emitter.floor.unwrap_or_default(),
            ring: emitter.ring,
            scale: emitter.scale.map(share),
            spin: emitter.spin.map(|degrees| (turns(degrees) / TICKS_PER_SECOND as i32) as i16),
            frame_count,
            frame_ticks: match emitter.animation {
                Animation::OverLife => 0,
                Animation::Random => Emitter::MAX_LIFE as i16,
                Animation::Loop(ticks) => ticks.into(),
            },
            squash: share(emitter.squash.into()),
            drag: emitter.drag.into(),
            bounce: emitter.bounce.into(),
            flags: Self::flags_of(emitter),
            gradient: emitter.gradient.map(|gradient| gradient.items).unwrap_or_default(),
            fade: steepness(emitter.fade),
            frames,
        }
    }

    fn flags_of(emitter: &Emitter) -> u16 {
        let flags = [
            (Self::HAS_SPEED, emitter.speed.is_some()),
            (Self::HAS_FLOOR, emitter.floor.is_some()),
            (Self::HAS_GRADIENT, emitter.gradient.is_some()),
            (Self::DISC, emitter.disc),
            (Self::SILHOUETTE, emitter.silhouette),
            (Self::OUTWARD, emitter.outward),
        ];
        flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)).sum()
    }
}

fn turns(degrees: i16) -> i32 {
    i32::from(degrees) * TURN / 360
}

/// An arc of more than a turn has the same directions as a whole one.
fn arc([first, last]: [i16; 2]) -> [u16; 2] {
    [turns(first) as u16, turns(last - first).min(TURN - 1) as u16]
}

fn share(percent: u16) -> u16 {
    (u32::from(percent) * WHOLE / 100) as u16
}

fn steepness(fade: Fade) -> [u16; 2] {
    const AT_ONCE: u16 = Emitter::MAX_LIFE;
    match fade {
        Fade::Out => [AT_ONCE, 1],
        Fade::Late => [AT_ONCE, 4],
        Fade::InOut => [4, 4],
        Fade::Never => [AT_ONCE, AT_ONCE],
    }
}
