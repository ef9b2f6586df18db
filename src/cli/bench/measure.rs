//! Times frames, one in flight at a time.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Workload;
use super::scenes::SIZE;
use crate::draw::{RenderError, Renderer};
use crate::runtime::Stage;

const FRAME_BUDGET_MS: f64 = 1000.0 / 60.0;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub warmup: u32,
    /// If not given, about two seconds' worth, and from 30 to 300.
    pub frames: Option<u32>,
}

/// Times are medians, in milliseconds, from before the scene's step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measurement {
    pub workload: Workload,
    pub count: u32,
    pub frames: u32,
    /// Until the device has finished the frame.
    pub frame_ms: f64,
    pub frame_p99_ms: f64,
    /// Until the frame has been handed to the device.
    pub submit_ms: f64,
    /// By the device's own clock.
    pub gpu_ms: Option<f64>,
    pub draw_calls: u32,
    pub uploaded_bytes: u64,
    /// Sprites, tiles or particles.
    pub items_per_second: u64,
    pub adapter: String,
    /// It was the highest count found to hold 60 frames a second.
    #[serde(default)]
    pub most_at_60_fps: bool,
}

/// Leaves the last frame in the renderer.
pub fn measure(
    workload: Workload,
    count: u32,
    plan: Plan,
    renderer: &mut dyn Renderer,
) -> Result<Measurement, RenderError> {
    workload.check_count(count)?;
    let mut stage = Stage::default();
    let mut setup = workload.set_up(count, &mut stage);
    let mut frame = || {
        let start = Instant::now();
        setup.frame(SIZE, &mut stage);
        let stats = renderer.render(&stage.finish())?;
        let submitted = start.elapsed();
        renderer.wait()?;
        Ok((start.elapsed(), submitted, renderer.device_time()?, stats))
    };
    (0..plan.warmup).try_for_each(|_| frame().map(drop))?;

    let (mut samples, mut spent) = (Vec::new(), Duration::ZERO);
    let stats = loop {
        let (whole, submitted, on_device, stats) = frame()?;
        samples.push((whole, submitted, on_device));
        spent += whole;
        let enough = if spent > Duration::from_secs(2) { 30 } else { 300 };
        if samples.len() as u32 >= plan.frames.unwrap_or(enough) {
            break stats;
        }
    };
    let whole = || samples.iter().map(|sample| sample.0);
    let frame_ms = percentile(whole(), 50).unwrap_or_default();
    Ok(Measurement {
        workload,
        count,
        frames: samples.len() as u32,
        frame_ms,
        frame_p99_ms: percentile(whole(), 99).unwrap_or_default(),
        submit_ms: percentile(samples.iter().map(|sample| sample.1), 50).unwrap_or_default(),
        gpu_ms: percentile(samples.iter().filter_map(|sample| sample.2), 50),
        draw_calls: stats.draw_calls,
        uploaded_bytes: stats.uploaded_bytes,
        items_per_second: ((stats.sprites + stats.particles) as f64 * 1000.0 / frame_ms) as u64,
        adapter: renderer.adapter(),
        most_at_60_fps: false,
    })
}

/// By nearest rank, in milliseconds.
fn percentile(times: impl Iterator<Item = Duration>, percent: usize) -> Option<f64> {
    let mut times: Vec<_> = times.collect();
    times.sort_unstable();
    Some(times.get((times.len() * percent).div_ceil(100).checked_sub(1)?)?.as_nanos() as f64 / 1e6)
}

/// Doubles the count until a frame is too slow, and then closes in to 3%. Returns every count that it
/// tried, rising, with the highest that held marked.
pub fn most_at_60_fps<E>(
    limit: u32,
    mut measure: impl FnMut(u32) -> Result<Measurement, E>,
) -> Result<Vec<Measurement>, E> {
    let (mut tried, mut holds, mut fails) = (Vec::new(), 0, None);
    loop {
        let count = match fails {
            None if holds < limit => (2 * holds).max(500).min(limit),
            Some(fails) if fails - holds > (holds / 32).max(50) => (holds + fails) / 2,
            _ => break,
        };
        let measured = measure(count)?;
        if measured.frame_ms <= FRAME_BUDGET_MS {
            holds = count;
        } else {
            fails = Some(count);
        }
        tried.push(measured);
    }
    tried.sort_by_key(|measured| measured.count);
    tried.iter_mut().for_each(|measured| measured.most_at_60_fps = measured.count == holds);
    Ok(tried)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::software::SoftwareRenderer;

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let times = || (1..=200).rev().map(Duration::from_millis);
        assert_eq!([50, 99].map(|percent| percentile(times(), percent)), [Some(100.0), Some(198.0)]);
        assert_eq!(percentile(std::iter::empty(), 50), None);
    }

    #[test]
    fn the_search_finds_the_count_that_fills_a_frame() {
        let blank = measure(
            Workload::Empty,
            0,
            Plan { warmup: 0, frames: Some(1) },
            &mut SoftwareRenderer::default(),
        )
        .unwrap();
        let best = |per_ms: f64, limit| {
            let model = |count| {
                Ok::<_, ()>(Measurement { count, frame_ms: 2.0 + f64::from(count) / per_ms, ..blank.clone() })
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
}
