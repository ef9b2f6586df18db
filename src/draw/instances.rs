//! The quads or the shapes of a draw list, and putting them in the order of their layers.

use std::ops::Range;

/// A run of this many is never moved. At worst it then takes a draw call of its own, which costs less.
const LONG_RUN: usize = 4096;

pub(super) struct Instances<T> {
    /// After sorting, some may be in no run.
    pub all: Vec<T>,
    /// Where they are gathered to be put in another order.
    pub spare: Vec<T>,
    /// How many sorting has left behind in `all`, and how many a renderer has in its own memory.
    left_behind: usize,
    pub staged: usize,
}

impl<T> Default for Instances<T> {
    fn default() -> Self {
        Self { all: Vec::new(), spare: Vec::new(), left_behind: 0, staged: 0 }
    }
}

impl<T: Copy> Instances<T> {
    pub fn clear(&mut self) {
        self.all.clear();
        self.left_behind = 0;
        self.staged = 0;
    }

    /// How many are drawn.
    pub fn count(&self) -> usize {
        self.all.len() - self.left_behind + self.staged
    }

    /// Moves instances so that runs which follow each other can share a batch, and corrects the ranges that
    /// `range_of` finds in the runs. Those that are in place already, and long runs, stay where they are.
    pub fn follow<R>(&mut self, runs: &mut [R], range_of: fn(&mut R) -> Option<&mut Range<usize>>) {
        let mut placed_end = 0;
        let mut ranges = runs.iter_mut().filter_map(range_of).peekable();
        while let Some(range) = ranges.next_if(|range| range.start == placed_end) {
            placed_end = range.end;
        }

        let mut kept_end = placed_end;
        let mut kept = placed_end;
        self.spare.clear();
        for range in ranges {
            if range.len() >= LONG_RUN {
                kept_end = kept_end.max(range.end);
                kept += range.len();
            } else {
                self.spare.extend_from_slice(&self.all[range.clone()]);
            }
        }
        self.all.truncate(kept_end);
        self.all.extend_from_slice(&self.spare);
        self.left_behind = kept_end - kept;

        let mut start = kept_end;
        for range in runs.iter_mut().filter_map(range_of) {
            if range.start >= placed_end && range.len() < LONG_RUN {
                *range = start..start + range.len();
                start = range.end;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    #[test]
    fn each_run_keeps_its_instances_and_only_short_runs_move() {
        let mut random = Rng::new(16);
        for _ in 0..200 {
            let mut instances = Instances::default();
            let mut runs = Vec::new();
            for _ in 0..random.bits() % 9 {
                let start = instances.all.len();
                let end = start + [1, 5, LONG_RUN][random.bits() as usize % 3];
                instances.all.extend(start..end);
                runs.push((random.bits() % 3, start..end));
            }
            runs.sort_by_key(|(layer, _)| *layer);
            let before = runs.clone();
            let count = instances.count();

            // A list may be finished twice.
            for _ in 0..2 {
                instances.follow(&mut runs, |(_, range)| Some(range));
                assert_eq!(instances.count(), count);
                for ((_, now), (_, was)) in runs.iter().zip(&before) {
                    assert!(instances.all[now.clone()].iter().copied().eq(was.clone()));
                    assert!(was.len() < LONG_RUN || now == was);
                }
            }
            // Only a long run keeps short ones from sharing a batch.
            let short_runs =
                Vec::from_iter(runs.iter().map(|(_, range)| range).filter(|range| range.len() < LONG_RUN));
            let gaps = short_runs.windows(2).filter(|pair| pair[0].end != pair[1].start).count();
            assert!(gaps <= runs.len() - short_runs.len());
        }
    }
}
