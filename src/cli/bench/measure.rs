//! Times a workload's frames: one at a time, with others in flight, and by the device's own clock.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::machine::Machine;
use super::picture::Picture;
use super::scenes::SIZE;
use super::subject::Subject;
use super::workload::Workload;
use crate::base::{BoxError, Screenshot, time};
use crate::draw::{FrameStats, PassTime, RenderError, Renderer};
use crate::runtime::EFFECTS_LEFT_OUT;

/// Long enough for a GPU's clock to rise, and for a driver to compile its shaders.
const WARM_UP: Length = Length { time: Duration::from_millis(500), least: 2, most: u32::MAX };
/// The scene then starts again with these, so that its last picture is the same on any machine.
const FRAMES_AFTER_WARM_UP: u32 = 5;
const LATENCY: Length = Length { time: Duration::from_secs(2), least: 30, most: 300 };
const THROUGHPUT: Length = Length { time: Duration::from_secs(1), least: 4, most: u32::MAX };
/// Where the number of frames is given, no more than this many are drawn for the throughput.
const MOST_GIVEN_FOR_THROUGHPUT: u32 = 60;
const ON_DEVICE: Length = Length { time: Duration::from_millis(200), least: 3, most: 30 };

/// How many frames one step of a measurement draws: as many as fit the time, within limits.
#[derive(Clone, Copy)]
struct Length {
    time: Duration,
    least: u32,
    most: u32,
}

impl Length {
    fn of_frames(frames: u32) -> Self {
        Self { time: Duration::ZERO, least: frames, most: frames }
    }

    fn repeat<T>(self, mut frame: impl FnMut() -> Result<T, RenderError>) -> Result<Vec<T>, RenderError> {
        let start = time::now();
        let mut results = Vec::new();
        while results.len() < if time::since(start) < self.time { self.most } else { self.least } as usize {
            results.push(frame()?);
        }
        Ok(results)
    }
}

/// What is not given goes by time.
#[derive(Clone, Copy, Debug)]
pub struct FramePlan {
    pub warmup: Option<u32>,
    pub frames: Option<u32>,
    pub takes_screenshot: bool,
}

/// Times are in milliseconds, from before the scene's step. All but the throughput are medians.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Measurement {
    pub workload: Workload,
    pub count: u32,
    pub frames: u32,
    /// Until the device has finished the frame, with no other in flight.
    pub frame_ms: f64,
    pub frame_p99_ms: f64,
    /// The mean from one frame to the next, when the CPU does not wait for each. The first release had none.
    pub throughput_ms: Option<f64>,
    /// Until the frame has been handed to the device.
    pub submit_ms: f64,
    /// By the device's own clock, with the uploads.
    pub gpu_ms: Option<f64>,
    /// The same for each pass, in order.
    #[serde(default)]
    pub pass_ms: Vec<(String, f64)>,
    pub draw_calls: u32,
    #[serde(default)]
    pub vertices: u64,
    pub uploaded_bytes: u64,
    /// Sprites, tiles or particles, at the throughput. It is 0 if only part of the scene is in view.
    pub items_per_second: u64,
    #[serde(flatten)]
    pub machine: Machine,
    /// It was the highest count found to hold 60 frames a second.
    #[serde(default)]
    pub most_at_60_fps: bool,
}

impl Measurement {
    /// The time of a frame in a game that draws one after another.
    pub fn sustained_ms(&self) -> f64 {
        self.throughput_ms.unwrap_or(self.frame_ms)
    }
}

/// The screenshot is of the last of the frames that are timed one at a time.
pub fn measure(
    workload: Workload,
    count: u32,
    plan: FramePlan,
    picture: &Picture,
    renderer: &mut dyn Renderer,
) -> Result<(Measurement, Option<Screenshot>), BoxError> {
    // Games do not have the device time their frames.
    renderer.set_timed(false);
    let mut run = Run { subject: Subject::load(workload, count, picture)?, picture, renderer };
    if plan.warmup.is_none() {
        WARM_UP.repeat(|| run.time_alone())?;
        run.subject = Subject::load(workload, count, picture)?;
    }
    Length::of_frames(plan.warmup.unwrap_or(FRAMES_AFTER_WARM_UP)).repeat(|| run.time_alone())?;

    let samples = plan.frames.map_or(LATENCY, Length::of_frames).repeat(|| run.time_alone())?;
    let screenshot = plan.takes_screenshot.then(|| run.renderer.screenshot()).transpose()?;
    let most = plan
        .frames
        .map_or(THROUGHPUT.most, |frames| frames.clamp(THROUGHPUT.least, MOST_GIVEN_FOR_THROUGHPUT));
    let throughput = run.throughput(Length { most, ..THROUGHPUT })?;
    run.renderer.set_timed(true);
    let on_device = ON_DEVICE.repeat(|| run.time_on_device())?;

    let stats = samples.last().map(|sample| sample.stats).unwrap_or_default();
    if stats.effects_left_out > 0 {
        log::warn!("{EFFECTS_LEFT_OUT}");
    }
    let until_drawn = samples.iter().map(|sample| sample.until_drawn);
    let items = if picture.layout.view().cmpge(SIZE).all() { stats.sprites + stats.particles } else { 0 };
    let measurement = Measurement {
        workload,
        count,
        frames: samples.len() as u32,
        frame_ms: percentile(until_drawn.clone(), 50).unwrap_or_default(),
        frame_p99_ms: percentile(until_drawn, 99).unwrap_or_default(),
        throughput_ms: Some(millis(throughput)),
        submit_ms: percentile(samples.iter().map(|sample| sample.until_submitted), 50).unwrap_or_default(),
        gpu_ms: percentile(on_device.iter().filter_map(|sample| sample.whole), 50),
        pass_ms: median_of_each_pass(&on_device),
        draw_calls: stats.draw_calls,
        vertices: stats.vertices,
        uploaded_bytes: stats.uploaded_bytes,
        items_per_second: (items as f64 / throughput.as_secs_f64()) as u64,
        machine: Machine::new(picture.layout.output(), run.renderer.adapter()),
        most_at_60_fps: false,
    };
    Ok((measurement, screenshot))
}

/// One frame's times, from before the scene's step.
struct FrameSample {
    until_submitted: Duration,
    until_drawn: Duration,
    stats: FrameStats,
}

/// One frame's times, by the device's clock.
struct DeviceSample {
    whole: Option<Duration>,
    passes: Vec<PassTime>,
}

struct Run<'a> {
    subject: Subject,
    picture: &'a Picture,
    renderer: &'a mut dyn Renderer,
}

impl Run<'_> {
    fn submit(&mut self) -> Result<FrameStats, RenderError> {
        let frame = self.subject.next_frame(self.picture, self.renderer.staging());
        self.renderer.render(&frame.finish())
    }

    fn time_alone(&mut self) -> Result<FrameSample, RenderError> {
        let start = time::now();
        let stats = self.submit()?;
        let until_submitted = time::since(start);
        self.renderer.wait()?;
        Ok(FrameSample { until_submitted, until_drawn: time::since(start), stats })
    }

    /// It counts the wait for the last frames, so a short run errs on the slow side.
    fn throughput(&mut self, length: Length) -> Result<Duration, RenderError> {
        let start = time::now();
        let frames = length.repeat(|| self.submit().map(drop))?.len();
        self.renderer.wait()?;
        Ok(time::since(start) / frames as u32)
    }

    fn time_on_device(&mut self) -> Result<DeviceSample, RenderError> {
        self.submit()?;
        self.renderer.wait()?;
        Ok(DeviceSample { whole: self.renderer.device_time()?, passes: self.renderer.pass_times()? })
    }
}

fn median_of_each_pass(samples: &[DeviceSample]) -> Vec<(String, f64)> {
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
    times.get(rank.checked_sub(1)?).copied().map(millis)
}

fn millis(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

#[test]
fn percentiles_go_by_nearest_rank() {
    let times = || (1..=200).rev().map(Duration::from_millis);
    assert_eq!([50, 99].map(|percent| percentile(times(), percent)), [Some(100.0), Some(198.0)]);
    assert_eq!(percentile(std::iter::empty(), 50), None);
}
