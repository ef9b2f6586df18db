//! Builds the instances of a large crowd: on all cores, and in loops that can be vectorised.

use std::ops::Range;
use std::sync::Mutex;

use bytemuck::{Pod, Zeroable};

use super::grid::PixelGrid;
use super::needs::Needs;
use super::shape::Shape;
use super::sprite::{Quad, Sprite, Transform};
use super::staging::{StagedId, Staging};
use crate::base::cores;

/// Instances are built this many at a time, so that they are still in the nearest cache when they are copied out.
const BLOCK_LEN: usize = 128;
/// What one core takes on at a time. Less would not pay for waking it.
const SHARE_BYTES: usize = 256 << 10;

/// What a crowd is made of.
pub(super) trait Member: Copy {
    type Instance: Pod + Send;

    /// It draws nothing.
    const BLANK: Self::Instance;

    fn needs(self) -> Needs;

    fn to_instance(self, grid: PixelGrid) -> Self::Instance;
}

impl Member for Sprite {
    type Instance = Quad;

    const BLANK: Quad = Quad::BLANK;

    #[inline]
    fn needs(self) -> Needs {
        Sprite::needs(self)
    }

    #[inline]
    fn to_instance(self, grid: PixelGrid) -> Quad {
        self.to_quad(grid)
    }
}

impl Member for (Sprite, Transform) {
    type Instance = Shape;

    const BLANK: Shape = Shape::BLANK;

    #[inline]
    fn needs(self) -> Needs {
        self.0.needs().joined(Needs::with_holes(self.0.style))
    }

    #[inline]
    fn to_instance(self, grid: PixelGrid) -> Shape {
        let shape = self.0.to_shape(self.1, grid);
        if shape.can_be_drawn() { shape } else { Shape::BLANK }
    }
}

pub(super) struct Crowd<F> {
    pub len: usize,
    /// Gives the members that have some numbers.
    pub members_in: F,
    pub grid: PixelGrid,
}

impl<M: Member, I: IntoIterator<Item = M>, F: Fn(Range<usize>) -> I + Sync> Crowd<F> {
    const SHARE_LEN: usize = SHARE_BYTES / size_of::<M::Instance>() / BLOCK_LEN * BLOCK_LEN;

    /// Writes all of it into a renderer's memory, if that is still on loan.
    pub fn stage(&self, staging: &Staging) -> Option<(StagedId, Needs)> {
        let bytes_of = |len: usize| len * size_of::<M::Instance>();
        let needs = Mutex::new(Needs::NONE);
        let id = staging.0.stage(bytes_of(self.len), bytes_of(Self::SHARE_LEN), &|number, sink| {
            self.build_share(number, &needs, |block| sink(bytemuck::cast_slice(block)));
        })?;
        Some((id, *cores::lock(&needs)))
    }

    /// Adds all of it to a list.
    pub fn append_to(&self, instances: &mut Vec<M::Instance>) -> Needs {
        let needs = Mutex::new(Needs::NONE);
        let start = instances.len();
        instances.resize(start + self.len, M::Instance::zeroed());
        cores::for_each(instances[start..].chunks_mut(Self::SHARE_LEN).enumerate(), |(number, share)| {
            let mut places = share.chunks_mut(BLOCK_LEN);
            self.build_share(number, &needs, |block| {
                places.next().expect("a share has room for its blocks").copy_from_slice(block);
            });
        });
        *cores::lock(&needs)
    }

    fn build_share(&self, number: usize, of_crowd: &Mutex<Needs>, mut take: impl FnMut(&[M::Instance])) {
        let start = number * Self::SHARE_LEN;
        let end = self.len.min(start + Self::SHARE_LEN);
        let mut block = [M::BLANK; BLOCK_LEN];
        let mut needs = Needs::NONE;
        for first in (start..end).step_by(BLOCK_LEN) {
            let block = &mut block[..BLOCK_LEN.min(end - first)];
            needs = needs.joined(self.build_block(first, block));
            take(block);
        }
        let mut of_crowd = cores::lock(of_crowd);
        *of_crowd = of_crowd.joined(needs);
    }

    #[inline]
    fn build_block(&self, first: usize, block: &mut [M::Instance]) -> Needs {
        let grid = self.grid;
        let members = (self.members_in)(first..first + block.len());
        let mut needs = Needs::NONE;
        let mut built = 0;
        for (instance, member) in block.iter_mut().zip(members) {
            needs = needs.joined(member.needs());
            *instance = member.to_instance(grid);
            built += 1;
        }
        // The game may have left some out.
        block[built..].fill(M::BLANK);
        needs
    }
}
