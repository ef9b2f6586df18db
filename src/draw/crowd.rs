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
/// A smaller crowd is better off in a batch with its neighbours.
const LEAST_STAGED: usize = 4096;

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

/// Where a crowd's instances went.
pub(super) enum Built {
    Staged(StagedId, Needs),
    Listed(Needs),
}

pub(super) struct Crowd<F> {
    pub len: usize,
    /// Gives the members that have some numbers.
    pub members_in: F,
    pub grid: PixelGrid,
}

impl<M: Member, I: IntoIterator<Item = M>, F: Fn(Range<usize>) -> I + Sync> Crowd<F> {
    const SHARE_LEN: usize = SHARE_BYTES / size_of::<M::Instance>() / BLOCK_LEN * BLOCK_LEN;

    pub fn members(&self) -> I {
        (self.members_in)(0..self.len)
    }

    /// Writes it into a renderer's memory if it can, and else adds it to `instances`. `None`, with nothing added,
    /// if it is empty or its members must go one by one.
    pub fn build(&self, staging: Option<&Staging>, instances: &mut Vec<M::Instance>) -> Option<Built> {
        if self.len == 0 {
            return None;
        }
        let of_shares = Mutex::new(Some(Needs::NONE));
        let build_share = |number, take: &mut dyn FnMut(&[M::Instance])| {
            let needs = self.build_share(number, take);
            let mut so_far = cores::lock(&of_shares);
            *so_far = so_far.zip(needs).map(|(so_far, needs)| so_far.joined(needs));
        };

        let bytes_of = |len: usize| len * size_of::<M::Instance>();
        let staged = staging.filter(|_| self.len >= LEAST_STAGED).and_then(|Staging(memory)| {
            memory.stage(bytes_of(self.len), bytes_of(Self::SHARE_LEN), &|number, sink| {
                build_share(number, &mut |block| sink(bytemuck::cast_slice(block)));
            })
        });
        if let Some(id) = staged {
            return cores::lock(&of_shares).map(|needs| Built::Staged(id, needs));
        }

        let start = instances.len();
        instances.resize(start + self.len, M::Instance::zeroed());
        cores::for_each(instances[start..].chunks_mut(Self::SHARE_LEN).enumerate(), |(number, share)| {
            let mut places = share.chunks_mut(BLOCK_LEN);
            build_share(number, &mut |block| {
                places.next().expect("a share has room for its blocks").copy_from_slice(block);
            });
        });
        let needs = *cores::lock(&of_shares);
        if needs.is_none() {
            instances.truncate(start);
        }
        needs.map(Built::Listed)
    }

    /// It stops at a block whose members must go one by one.
    fn build_share(&self, number: usize, take: &mut dyn FnMut(&[M::Instance])) -> Option<Needs> {
        let start = number * Self::SHARE_LEN;
        let end = self.len.min(start + Self::SHARE_LEN);
        let mut block = [M::BLANK; BLOCK_LEN];
        let mut needs = Needs::NONE;
        for first in (start..end).step_by(BLOCK_LEN) {
            let block = &mut block[..BLOCK_LEN.min(end - first)];
            needs = needs.joined(self.build_block(first, block)?);
            take(block);
        }
        Some(needs)
    }

    #[inline]
    fn build_block(&self, first: usize, block: &mut [M::Instance]) -> Option<Needs> {
        let grid = self.grid;
        let members = (self.members_in)(first..first + block.len()).into_iter();
        let (_, most_members) = members.size_hint();
        if most_members? > block.len() {
            return None;
        }

        let mut needs = Needs::NONE;
        let mut built = 0;
        for (instance, member) in block.iter_mut().zip(members) {
            needs = needs.joined(member.needs());
            *instance = member.to_instance(grid);
            built += 1;
        }
        // The game may have left some out.
        block[built..].fill(M::BLANK);
        (!needs.must_go_one_by_one()).then_some(needs)
    }
}
