//! Times frames, one in flight at a time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::picture::Picture;
use super::scenes::{LoadedScene, SIZE};
use super::workload::Workload;
use crate::base::time;
use crate::draw::{FrameBuilder, FrameStats, ParticlePool, PassTime, RenderError, Renderer};
use crate::runtime::EFFECTS_LEFT_OUT;

pub const FRAME_BUDGET_MS: f64 = 1000.0 / 60.0;
/// With no number of frames given, it times this many, or fewer once the time is up.
const MOST_FRAMES: u32 = 300;
const FEWEST_FRAMES: u32 = 30;
const TIME_TO_SPEND: Duration = Duration::from_secs(2);

/// How many frames to draw.
#[derive(Clone, Copy, Debug)]
pub struct FramePlan {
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
    /// The same for each pass, in order.
    #[serde(default)]
    pub pass_ms: Vec<(String, f64)>,
    pub draw_calls: u32,
    pub uploaded_bytes: u64,
    /// Sprites, tiles or particles. It is 0 if only part of the scene is in view.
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
    plan: FramePlan,
    picture: &Picture,
    renderer: &mut dyn Renderer,
) -> Result<Measurement, RenderError> {
    workload.check_count(count)?;
    let mut frame = FrameBuilder::default();
    let mut scene = workload.load(count, &mut frame.atlas);
    if workload == Workload::Particles {
        frame.particles = ParticlePool::with_capacity(count);
    }
    for emitter in scene.emitters() {
        frame.particles.emit(&emitter);
    }
    renderer.set_timed(false);
    for _ in 0..plan.warmup {
        time_frame(&mut scene, &mut frame, picture, renderer)?;
    }

    let mut samples = Vec::new();
    let mut spent = Duration::ZERO;
    let stats = loop {
        let sample = time_frame(&mut scene, &mut frame, picture, renderer)?;
        let stats = sample.stats;
        spent += sample.until_drawn;
        samples.push(sample);
        let enough = if spent > TIME_TO_SPEND { FEWEST_FRAMES } else { MOST_FRAMES };
        if samples.len() as u32 >= plan.frames.unwrap_or(enough) {
            break stats;
        }
    };
    if stats.effects_left_out > 0 {
        log::warn!("{EFFECTS_LEFT_OUT}");
    }

    let until_drawn = samples.iter().map(|sample| sample.until_drawn);
    let frame_ms = percentile(until_drawn.clone(), 50).unwrap_or_default();
    let items = if picture.layout.view().cmpge(SIZE).all() { stats.sprites + stats.particles } else { 0 };
    Ok(Measurement {
        workload,
        count,
        frames: samples.len() as u32,
        frame_ms,
        frame_p99_ms: percentile(until_drawn, 99).unwrap_or_default(),
        submit_ms: percentile(samples.iter().map(|sample| sample.until_submitted), 50).unwrap_or_default(),
        gpu_ms: percentile(samples.iter().filter_map(|sample| sample.on_device), 50),
        pass_ms: median_of_each_pass(&samples),
        draw_calls: stats.draw_calls,
        uploaded_bytes: stats.uploaded_bytes,
        items_per_second: (items as f64 * 1000.0 / frame_ms) as u64,
        adapter: renderer.adapter(),
        most_at_60_fps: false,
    })
}

/// One frame's times, from before the scene's step.
struct FrameSample {
    until_submitted: Duration,
    until_drawn: Duration,
    on_device: Option<Duration>,
    passes: Vec<PassTime>,
    stats: FrameStats,
}

fn time_frame(
    scene: &mut LoadedScene,
    frame: &mut FrameBuilder,
    picture: &Picture,
    renderer: &mut dyn Renderer,
) -> Result<FrameSample, RenderError> {
    let start = time::now();
    frame.list.set_staging(renderer.staging());
    scene.step_and_draw(frame, |list, palette| picture.begin(list, palette));
    let stats = renderer.render(&frame.finish())?;
    let until_submitted = time::since(start);
    renderer.wait()?;
    let until_drawn = time::since(start);
    Ok(FrameSample {
        until_submitted,
        until_drawn,
        on_device: renderer.device_time()?,
        passes: renderer.pass_times()?,
        stats,
    })
}

fn median_of_each_pass(samples: &[FrameSample]) -> Vec<(String, f64)> {
    let median_of = |name: &str| {
        let passes = samples.iter().flat_map(|sample| &sample.passes);
        percentile(passes.filter(|pass| pass.name == name).map(|pass| pass.time), 50).unwrap_or_default()
    };
    let first_frame = samples.iter().take(1).flat_map(|sample| &sample.passes);
    first_frame.map(|pass| (pass.name.into(), median_of(pass.name))).collect()
}

/// By nearest rank, in milliseconds.
fn percentile(times: impl Iterator<Item = Duration>, percent: usize) -> Option<f64> {
    let mut times: Vec<_> = times.collect();
    times.sort_unstable();
    let rank = (times.len() * percent).div_ceil(100);
    let time = times.get(rank.checked_sub(1)?)?;
    Some(time.as_nanos() as f64 / 1e6)
}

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
        if measured.frame_ms <= FRAME_BUDGET_MS {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::bench::picture::PictureOptions;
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
            FramePlan { warmup: 0, frames: Some(1) },
            &PictureOptions::default().open().unwrap(),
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
