//! Runs one reader on damaged copies of its samples.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::damage::damaged;
use crate::base::Rng;
use crate::vfs::storage;

/// Enough to show the kinds of panic, and few enough to read.
const MAX_PANICS: usize = 40;

pub struct Sample {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

pub fn setting(name: &str) -> Option<String> {
    std::env::var(format!("PALCADE_FUZZ_{name}")).ok()
}

pub fn is_wanted(reader: &str) -> bool {
    setting("ONLY").is_none_or(|only| only == reader)
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn in_data(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("PALCADE_DATA").expect("PALCADE_DATA is not set")).join(path)
}

pub fn fuzz(reader: &str, samples: &[Sample], quick_count: u64, read: impl FnMut(&Sample, &mut Rng)) {
    fuzz_with(damaged, reader, samples, quick_count, read);
}

/// Fails if any copy makes `read` panic, and keeps those that did. It tries `quick_count` copies, unless it has
/// been given a time.
pub fn fuzz_with(
    damage: fn(&[u8], &mut Rng) -> Vec<u8>,
    reader: &str,
    samples: &[Sample],
    quick_count: u64,
    mut read: impl FnMut(&Sample, &mut Rng),
) {
    let time_limit = setting("SECONDS").map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let start = Instant::now();
    let mut count = 0;
    let mut kept_files = Vec::new();
    while kept_files.len() < MAX_PANICS
        && time_limit.map_or(count < quick_count, |limit| start.elapsed() < limit)
    {
        count += 1;
        let rng = &mut Rng::new(count);
        let good = rng.pick(samples).expect("a sample");
        let bad = Sample { path: good.path.clone(), bytes: damage(&good.bytes, rng) };
        if catch_unwind(AssertUnwindSafe(|| read(&bad, rng))).is_err() {
            let kept = std::env::temp_dir().join(format!("palcade-fuzz/{reader}-{count}")).join(&bad.path);
            storage::write(&kept, &bad.bytes).unwrap();
            kept_files.push(kept);
        }
        if time_limit.is_some() && count.is_power_of_two() {
            println!("{reader}: {count} files so far, {} panics", kept_files.len());
        }
    }
    println!("{reader}: {count} files from {} samples in {:.0?}", samples.len(), start.elapsed());
    assert!(kept_files.is_empty(), "these made {reader} panic: {kept_files:#?}");
}
