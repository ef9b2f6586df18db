use super::*;
use crate::base::Rng;
use crate::draw::Version;

const OTHER: ParticleGroup = ParticleGroup(9);

fn pool_of(blocks: u32) -> ParticlePool {
    ParticlePool::with_capacity(blocks * BLOCK_SLOTS)
}

fn tags(pool: &ParticlePool) -> Vec<u32> {
    pool.entries.iter().map(|entry| entry.tag).collect()
}

fn tick(pool: &mut ParticlePool, ticks: u32) {
    for _ in 0..ticks {
        pool.tick();
    }
}

#[test]
fn a_full_pool_gives_up_its_oldest_brief_emitters_and_never_a_lasting_one() {
    let mut pool = pool_of(4);
    pool.emit(&Emitter::stream(1).tag(1));
    pool.emit(&Emitter::burst(1).tag(2).drag(1));
    pool.emit(&Emitter::stream(1).timing(Timing::UntilStopped).tag(3).drag(1));
    for tag in 4..=6 {
        pool.emit(&Emitter::burst(1).tag(tag));
    }
    assert_eq!(tags(&pool), [1, 3, 5, 6]);
    pool.emit(&Emitter::stream(1).tag(7));
    assert_eq!(tags(&pool), [1, 3, 6, 7]);
    assert_eq!(pool.refusal(), None);
}

#[test]
fn an_emitter_that_does_not_fit_is_refused_and_changes_nothing() {
    let mut pool = pool_of(3);
    assert_eq!(pool.try_emit(&Emitter::burst(385)), Err(EmitterError::NoRoom { count: 385, room: 384 }));
    pool.emit(&Emitter::stream(256).tag(1));
    pool.emit(&Emitter::burst(1).tag(2));
    for emitter in [Emitter::stream(129), Emitter::burst(129)] {
        assert_eq!(pool.try_emit(&emitter), Err(EmitterError::NoRoom { count: 129, room: 128 }));
    }
    let unresolved = toml::from_str("picture = 'leaf'").unwrap();
    assert_eq!(pool.try_emit(&unresolved), Err(EmitterError::UnknownPicture("leaf".into())));
    assert_eq!(tags(&pool), [1, 1, 2]);

    pool.stop(1);
    assert_eq!(pool.try_emit(&Emitter::stream(384)), Ok(()));
}

#[test]
fn a_stopped_emitter_leaves_when_its_last_particle_dies() {
    let mut pool = ParticlePool::default();
    pool.emit(&Emitter::stream(1).life(5..=10).tag(1).drag(1));
    pool.emit(&Emitter::stream(1).life(5..=10).tag(2));
    tick(&mut pool, 100);
    pool.stop(1);
    tick(&mut pool, 9);
    assert_eq!(tags(&pool), [1, 2]);
    pool.tick();
    assert_eq!(tags(&pool), [2]);
}

#[test]
fn a_paused_group_neither_moves_nor_expires() {
    let mut pool = ParticlePool::default();
    pool.emit(&Emitter::burst(1).life(10..=10).tag(1));
    pool.emit(&Emitter::burst(1).life(10..=10).tag(2).group(OTHER));
    tick(&mut pool, 3);
    pool.set_paused(OTHER, true);
    tick(&mut pool, 50);
    assert_eq!(tags(&pool), [2]);

    let moment = |pool: &ParticlePool| {
        let view = pool.batches(OTHER, ParticleView::new(Vec2::ZERO, 0.5, 256)).next()?.view;
        Some((view.now, view.fraction))
    };
    assert_eq!(moment(&pool), Some((3, 0)));
    pool.set_paused(OTHER, false);
    tick(&mut pool, 6);
    assert_eq!(moment(&pool), Some((9, 128)));
    pool.tick();
    assert_eq!(moment(&pool), None);
}

/// A renderer's copy of a list, which takes only the blocks that the list says have changed.
struct Mirror<T> {
    version: Version,
    blocks: Vec<T>,
}

impl<T: bytemuck::Pod> Mirror<T> {
    fn assert_follows(&mut self, list: &BlockList<T>) {
        self.blocks.resize(list.blocks().len(), T::zeroed());
        for places in list.changed_since(self.version) {
            self.blocks[places.clone()].copy_from_slice(&list.blocks()[places]);
        }
        self.version = list.version();
        assert_eq!(bytemuck::cast_slice::<T, u8>(&self.blocks), bytemuck::cast_slice::<T, u8>(list.blocks()));
    }
}

#[test]
fn whatever_happens_a_mirror_stays_true_and_the_runs_cover_each_block_once() {
    let mut random = Rng::new(14);
    let mut pool = pool_of(24);
    let mut plain = Mirror { version: Version::default(), blocks: Vec::new() };
    let mut rich = Mirror { version: Version::default(), blocks: Vec::new() };
    for seed in 0..5000 {
        let mut below = |limit: u32| random.bits() % limit;
        let timing = [Timing::Burst, Timing::Loop(9), Timing::Forever][below(3) as usize];
        let emitter = Emitter::burst(below(300)).timing(timing).life(1..=20).seed(seed).tag(below(4));
        match below(8) {
            0 => pool.stop(emitter.tag),
            1..=3 => _ = pool.try_emit(&emitter.drag(below(2) as u8).group(ParticleGroup(below(2) as u8))),
            _ => pool.tick(),
        }
        if below(4) == 0 {
            plain.assert_follows(pool.plain());
            rich.assert_follows(pool.rich());
        }
        let plain_slots = Vec::from_iter(pool.plain.blocks().iter().map(|block| block.slots));
        let rich_slots = Vec::from_iter(pool.rich.blocks().iter().map(|block| block.plain.slots));
        for (kind, slots) in [(BlockKind::Plain, plain_slots), (BlockKind::Rich, rich_slots)] {
            let runs = pool.runs.iter().filter(|run| run.kind == kind);
            let is_in_use = |place: &usize| slots[*place] > 0;
            let drawn = runs.clone().flat_map(|run| run.places.clone()).filter(is_in_use);
            assert!(drawn.eq((0..slots.len()).filter(is_in_use)));
            assert!(runs.clone().all(|run| slots[run.places.clone()].iter().max() == Some(&run.slots)));
            assert!(slots.len() <= 2 * 24);
        }
    }
}
