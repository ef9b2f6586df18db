//! Finds the highest count that holds 60 frames a second.

use super::measure::Measurement;

pub const FRAME_BUDGET_MS: f64 = 1000.0 / 60.0;

/// Doubles the count until a frame is too slow, and then closes in to 3%. Returns every count that it
/// tried, rising, with the highest that held marked.
pub fn most_at_60_fps<E>(
    limit: u32,
    mut measure: impl FnMut(u32) -> Result<Measurement, E>,
) -> Result<Vec<Measurement>, E> {
    let mut tried = Vec::new();
    // The highest count that has held, and the lowest that has not.
    let mut holds = 0;
    let mut fails = None;
    loop {
        let count = match fails {
            None if holds < limit => (2 * holds).max(500).min(limit),
            Some(fails) if fails - holds > (holds / 32).max(50) => (holds + fails) / 2,
            _ => break,
        };
        let measured = measure(count)?;
        if measured.sustained_ms() <= FRAME_BUDGET_MS {
            holds = count;
        } else {
            fails = Some(count);
        }
        tried.push(measured);
    }
    tried.sort_by_key(|measured| measured.count);
    for measured in &mut tried {
        measured.most_at_60_fps = measured.count == holds;
    }
    Ok(tried)
}

#[test]
fn the_search_finds_the_count_that_fills_a_frame_with_frames_in_flight() {
    let best = |per_ms: f64, limit| {
        let model = |count| {
            let throughput_ms = 2.0 + f64::from(count) / per_ms;
            let frame_ms = 2.0 * throughput_ms;
            Ok::<_, ()>(Measurement {
                count,
                frame_ms,
                throughput_ms: Some(throughput_ms),
                ..Measurement::default()
            })
        };
        most_at_60_fps(limit, model)
            .unwrap()
            .iter()
            .find(|tried| tried.most_at_60_fps)
            .map(|tried| tried.count)
    };
    assert!((142_000..=146_666).contains(&best(10_000.0, 1_000_000).unwrap()));
    assert_eq!(best(10_000.0, 70_000), Some(70_000));
    assert_eq!(best(0.01, 70_000), None);
}
