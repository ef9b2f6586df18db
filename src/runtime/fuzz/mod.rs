//! Feeds damaged copies of good files to everything that reads a player's files.
//!
//! It is seeded, and quick. `PALCADE_FUZZ_SECONDS` gives each reader that long instead, `PALCADE_FUZZ_ONLY`
//! picks one, and `PALCADE_FUZZ_FILES` lists folders with more samples.

mod damage;
mod games;
mod parsers;
mod states;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::base::Rng;

/// Enough to show a fault's kinds, and few enough to read.
const MAX_FAULTS: usize = 40;

struct Sample {
    path: PathBuf,
    bytes: Vec<u8>,
}

fn setting(name: &str) -> Option<String> {
    std::env::var(format!("PALCADE_FUZZ_{name}")).ok()
}

fn is_wanted(reader: &str) -> bool {
    setting("ONLY").is_none_or(|only| only == reader)
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn in_data(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("PALCADE_DATA").expect("PALCADE_DATA is not set")).join(path)
}

fn fuzz(reader: &str, samples: &[Sample], quick_count: u64, read: impl FnMut(&Sample, &mut Rng)) {
    fuzz_with(damage::of, reader, samples, quick_count, read);
}

/// Fails if any copy makes `read` panic, and keeps those that did.
fn fuzz_with(
    damage: fn(&[u8], &mut Rng) -> Vec<u8>,
    reader: &str,
    samples: &[Sample],
    quick_count: u64,
    mut read: impl FnMut(&Sample, &mut Rng),
) {
    let time = setting("SECONDS").map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let (start, mut count, mut faults) = (Instant::now(), 0, Vec::new());
    while faults.len() < MAX_FAULTS && time.map_or(count < quick_count, |time| start.elapsed() < time) {
        count += 1;
        let dice = &mut Rng::new(count);
        let good = dice.pick(samples).expect("a sample");
        let bad = Sample { path: good.path.clone(), bytes: damage(&good.bytes, dice) };
        if catch_unwind(AssertUnwindSafe(|| read(&bad, dice))).is_err() {
            let kept = std::env::temp_dir().join(format!("palcade-fuzz/{reader}-{count}")).join(&bad.path);
            crate::vfs::storage::write(&kept, &bad.bytes).unwrap();
            faults.push(kept);
        }
        if time.is_some() && count.is_power_of_two() {
            println!("{reader}: {count} files so far, {} faults", faults.len());
        }
    }
    println!("{reader}: {count} files from {} samples in {:.0?}", samples.len(), start.elapsed());
    assert!(faults.is_empty(), "these made {reader} panic: {faults:#?}");
}
