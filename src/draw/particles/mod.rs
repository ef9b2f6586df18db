//! The emitters that are alive, packed into the instances that renderers evaluate.

mod block;
mod list;
mod rich_block;
#[cfg(test)]
mod tests;

use std::ops::Range;

use glam::{IVec2, Vec2};

use self::block::SUBDIVISIONS;
pub use self::block::{BLOCK_SLOTS, ParticleBlock};
pub use self::list::BlockList;
pub use self::rich_block::RichBlock;
use super::emitter::{Emitter, EmitterError, ParticleGroup, Timing};
use crate::base::mix;

/// From where, and at what moment, particles are seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParticleView {
    /// The view's top left corner, in 1/256 pixel.
    pub camera: IVec2,
    /// Their group's clock, in ticks and 1/256 tick.
    pub now: i32,
    pub fraction: i32,
    /// How many colours the game's palette has before its padding.
    pub palette_len: u32,
}

impl ParticleView {
    /// `camera` is in game pixels, and `blend` is a fraction of a tick. The pool sets the ticks later.
    pub fn new(camera: Vec2, blend: f32, palette_len: u32) -> Self {
        Self {
            camera: (camera * SUBDIVISIONS as f32).round().as_ivec2(),
            now: 0,
            fraction: (blend.clamp(0.0, 1.0) * SUBDIVISIONS as f32) as i32,
            palette_len,
        }
    }
}

/// Each has its own list in the pool, and its own shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockKind {
    Plain,
    Rich,
}

/// Blocks of one group that follow each other in one list, and any blanks between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockRun {
    group: ParticleGroup,
    pub kind: BlockKind,
    pub places: Range<usize>,
    /// The most that any of the blocks has. A GPU runs this many for each.
    pub slots: u32,
    /// Born yet or not.
    pub particles: u64,
}

impl BlockRun {
    /// This many empty slots are taken to cost less than another draw call. It is an estimate.
    const SPARE_SLOTS: u64 = 1024;

    /// Takes in the run that follows it, unless over half of the slots would then be empty.
    fn absorb(&mut self, next: &Self) -> bool {
        let joined = Self {
            places: self.places.start..next.places.end,
            slots: self.slots.max(next.slots),
            particles: self.particles + next.particles,
            ..*self
        };
        let all_slots = joined.places.len() as u64 * u64::from(joined.slots);
        let is_alike = self.group == next.group && self.kind == next.kind;
        let can_join = is_alike && all_slots <= 2 * joined.particles + Self::SPARE_SLOTS;
        if can_join {
            *self = joined;
        }
        can_join
    }
}

/// What one draw call draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParticleBatch {
    pub run: BlockRun,
    pub view: ParticleView,
}

/// What the pool knows of a block, and renderers need not.
#[derive(Clone, Copy)]
struct Entry {
    kind: BlockKind,
    /// In the list of its kind.
    place: usize,
    group: ParticleGroup,
    tag: u32,
    slots: u32,
    /// On its group's clock.
    expiry: i32,
    is_lasting: bool,
}

#[derive(Clone, Copy, Default)]
struct Clock {
    /// In ticks.
    now: i32,
    is_paused: bool,
}

const GROUPS: usize = 1 << u8::BITS;

/// The emitters that are alive, and a clock for each [group](ParticleGroup) of them.
pub struct ParticlePool {
    max_blocks: usize,
    plain: BlockList<ParticleBlock>,
    rich: BlockList<RichBlock>,
    /// One for each block of either list, oldest first.
    entries: Vec<Entry>,
    clocks: Vec<Clock>,
    refusal: Option<EmitterError>,
    /// How many emitters it has chosen a seed for.
    seeds_chosen: u32,

    /// These follow from the entries.
    runs: Vec<BlockRun>,
    next_expiries: Vec<i32>,
    lasting_blocks: usize,
}

impl Default for ParticlePool {
    fn default() -> Self {
        Self::with_capacity(Self::DEFAULT_CAPACITY)
    }
}

impl ParticlePool {
    /// The capacity of the default pool, which is the one that games are given.
    pub const DEFAULT_CAPACITY: u32 = 1 << 17;
    /// The largest capacity. Its emitters fit one buffer on any device.
    pub const MAX_PARTICLES: u32 = 64_000_000;

    /// A pool for this many particles. Each emitter takes a multiple of 128.
    ///
    /// Rendering fails if that is over [`Self::MAX_PARTICLES`].
    pub fn with_capacity(particles: u32) -> Self {
        let max_blocks = particles.clamp(1, Self::MAX_PARTICLES).div_ceil(BLOCK_SLOTS) as usize;
        let allowed = 0..=Self::MAX_PARTICLES.into();
        let too_many = EmitterError::OutOfRange { key: "capacity", value: particles.into(), allowed };
        Self {
            max_blocks,
            plain: BlockList::with_capacity(max_blocks),
            rich: BlockList::with_capacity(max_blocks),
            entries: Vec::with_capacity(max_blocks),
            clocks: vec![Clock::default(); GROUPS],
            refusal: (particles > Self::MAX_PARTICLES).then_some(too_many),
            seeds_chosen: 0,
            runs: Vec::with_capacity(max_blocks),
            next_expiries: vec![i32::MAX; GROUPS],
            lasting_blocks: 0,
        }
    }

    /// Starts an emitter now. If [`Self::try_emit`] would fail, rendering does, until the pool is cleared.
    pub fn emit(&mut self, emitter: &Emitter) {
        if let Err(error) = self.try_emit(emitter) {
            self.refusal.get_or_insert(error);
        }
    }

    /// Starts an emitter now. If the pool is full, the oldest brief particles make room.
    /// A lasting emitter, which is one that goes on until it is stopped, never does.
    ///
    /// # Errors
    /// If it fails its [check](Emitter::check), has no images for its picture, or does not fit beside
    /// the lasting emitters. The pool is then as it was.
    pub fn try_emit(&mut self, emitter: &Emitter) -> Result<(), EmitterError> {
        emitter.check()?;
        if let Some(name) = emitter.picture_name() {
            return Err(EmitterError::UnknownPicture(name.into()));
        }
        self.make_room(emitter.count)?;

        let emitter = &emitter.seed(self.seed_for(emitter));
        let now = self.clock(emitter.group).now;
        let kind = if RichBlock::is_needed_by(emitter) { BlockKind::Rich } else { BlockKind::Plain };
        for first in (0..emitter.count).step_by(BLOCK_SLOTS as usize) {
            let block = ParticleBlock::new(emitter, now, first);
            let entry = Entry {
                kind,
                place: match kind {
                    BlockKind::Plain => self.plain.push(block),
                    BlockKind::Rich => self.rich.push(RichBlock::new(emitter, block)),
                },
                group: emitter.group,
                tag: emitter.tag,
                slots: block.slots,
                expiry: block.expiry(),
                is_lasting: matches!(emitter.timing, Timing::Forever | Timing::UntilStopped),
            };
            self.entries.push(entry);
            self.count_in(entry);
        }
        Ok(())
    }

    fn seed_for(&mut self, emitter: &Emitter) -> u32 {
        match (emitter.seed, emitter.timing) {
            (Emitter::ANY_SEED, Timing::Loop(_)) => 0,
            (Emitter::ANY_SEED, _) => {
                self.seeds_chosen = self.seeds_chosen.wrapping_add(1);
                // Neighbouring seeds share random streams.
                mix(self.seeds_chosen)
            }
            (seed, _) => seed,
        }
    }

    fn make_room(&mut self, count: u32) -> Result<(), EmitterError> {
        let needed = count.div_ceil(BLOCK_SLOTS) as usize;
        let room = self.max_blocks - self.lasting_blocks;
        if needed > room {
            return Err(EmitterError::NoRoom { count, room: room as u32 * BLOCK_SLOTS });
        }
        let mut excess = (self.entries.len() + needed).saturating_sub(self.max_blocks);
        if excess > 0 {
            self.remove_entries(|entry, _| {
                let is_evicted = excess > 0 && !entry.is_lasting;
                excess -= usize::from(is_evicted);
                is_evicted
            });
        }
        Ok(())
    }

    /// Ends the births of every emitter with this [tag](Emitter::tag). What is in the air lives on.
    pub fn stop(&mut self, tag: u32) {
        for entry in self.entries.iter_mut().filter(|entry| entry.tag == tag) {
            let block = match entry.kind {
                BlockKind::Plain => self.plain.edit(entry.place),
                BlockKind::Rich => &mut self.rich.edit(entry.place).plain,
            };
            block.last_birth = block.last_birth.min(self.clocks[usize::from(entry.group.0)].now);
            entry.expiry = block.expiry();
            entry.is_lasting = false;
        }
        self.follow_entries();
    }

    /// Holds a group's particles still, or lets them go on from where they were.
    pub fn set_paused(&mut self, group: ParticleGroup, is_paused: bool) {
        self.clocks[usize::from(group.0)].is_paused = is_paused;
    }

    /// Advances each group that is not paused by one tick, and drops the emitters that have finished.
    pub fn tick(&mut self) {
        let mut has_expired = false;
        for (clock, &next_expiry) in self.clocks.iter_mut().zip(&self.next_expiries) {
            clock.now += i32::from(!clock.is_paused);
            has_expired |= clock.now >= next_expiry;
        }
        if has_expired {
            self.remove_entries(|entry, clock| entry.expiry <= clock.now);
        }
    }

    /// Removes every emitter, and ends every pause.
    pub fn clear(&mut self) {
        self.remove_entries(|_, _| true);
        self.refusal = None;
        for clock in &mut self.clocks {
            clock.is_paused = false;
        }
    }

    /// How many particles its emitters have, born yet or not.
    pub fn len(&self) -> u64 {
        self.runs.iter().map(|run| run.particles).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// `is_over` is given each entry, oldest first, with its group's clock.
    fn remove_entries(&mut self, mut is_over: impl FnMut(&Entry, Clock) -> bool) {
        let is_over = |entry: &mut Entry| is_over(entry, self.clocks[usize::from(entry.group.0)]);
        for entry in self.entries.extract_if(.., is_over) {
            match entry.kind {
                BlockKind::Plain => self.plain.remove(entry.place),
                BlockKind::Rich => self.rich.remove(entry.place),
            }
        }
        self.plain.compact(places_of(BlockKind::Plain, &mut self.entries));
        self.rich.compact(places_of(BlockKind::Rich, &mut self.entries));
        self.follow_entries();
    }

    /// Works out again all that follows from the entries.
    fn follow_entries(&mut self) {
        self.runs.clear();
        self.next_expiries.fill(i32::MAX);
        self.lasting_blocks = 0;
        for number in 0..self.entries.len() {
            self.count_in(self.entries[number]);
        }
    }

    fn count_in(&mut self, entry: Entry) {
        let Entry { group, kind, place, slots, .. } = entry;
        let next_expiry = &mut self.next_expiries[usize::from(group.0)];
        *next_expiry = entry.expiry.min(*next_expiry);
        self.lasting_blocks += usize::from(entry.is_lasting);

        let run = BlockRun { group, kind, places: place..place + 1, slots, particles: slots.into() };
        if !self.runs.last_mut().is_some_and(|last| last.absorb(&run)) {
            self.runs.push(run);
        }
    }

    fn clock(&self, group: ParticleGroup) -> Clock {
        self.clocks[usize::from(group.0)]
    }
}

fn places_of(kind: BlockKind, entries: &mut [Entry]) -> impl Iterator<Item = &mut usize> {
    entries.iter_mut().filter(move |entry| entry.kind == kind).map(|entry| &mut entry.place)
}

/// What draw lists and renderers read.
impl ParticlePool {
    /// A group's particles, back to front.
    pub(super) fn batches(
        &self,
        group: ParticleGroup,
        view: ParticleView,
    ) -> impl Iterator<Item = ParticleBatch> {
        let Clock { now, is_paused } = self.clock(group);
        let view = ParticleView { now, fraction: if is_paused { 0 } else { view.fraction }, ..view };
        let runs = self.runs.iter().filter(move |run| run.group == group);
        runs.map(move |run| ParticleBatch { run: run.clone(), view })
    }

    pub(crate) fn plain(&self) -> &BlockList<ParticleBlock> {
        &self.plain
    }

    pub(crate) fn rich(&self) -> &BlockList<RichBlock> {
        &self.rich
    }

    /// The first error that [`Self::emit`] met.
    pub(crate) fn refusal(&self) -> Option<&EmitterError> {
        self.refusal.as_ref()
    }
}
