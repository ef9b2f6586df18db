//! One loop that holds several, such as cycles of different speeds, each a whole number of times.

use std::time::Duration;

use crate::formats::gif_encoder::SHORTEST_FRAME;
use crate::formats::{FormatError, check_limit};

/// The loop is no longer than this, unless one of its tracks is.
const LONGEST: Duration = Duration::from_secs(30);
/// Rates that were meant to agree often differ by rounding. A change of speed under this counts as none.
const NEGLIGIBLE_CHANGE: f64 = 0.002;
/// In all tracks, over the whole loop.
const MAX_STEPS: u64 = 4_000_000;

/// A track is the durations of some steps, which repeat. A frame of the loop begins where any step does.
///
/// The loop is the tracks' common period. If that is over [`LONGEST`], it is whichever multiple of the
/// longest track needs the least change to the speed of the others.
pub struct Timeline {
    /// There is at least one. A still's is zero.
    pub durations: Vec<Duration>,
    /// The most that a track's speed was changed, as a fraction.
    speed_change: f64,
    /// For each frame, a time at which every step that begins with it has begun.
    times: Vec<Duration>,
    /// For each track, when each step begins, through all of its rounds.
    starts: Vec<Vec<Duration>>,
    /// For each track, the steps in a round.
    lengths: Vec<usize>,
}

impl Timeline {
    pub fn of(tracks: &[Vec<Duration>]) -> Result<Self, FormatError> {
        let periods = Vec::from_iter(tracks.iter().map(|steps| period_of(steps)));
        let (length, speed_change) = best_length(&periods);
        let rounds = Vec::from_iter(periods.iter().map(|&period| rounds_in(length, period)));
        let steps = tracks.iter().zip(&rounds).map(|(steps, &rounds)| steps.len() as u64 * u64::from(rounds));
        check_limit("the number of steps in the loop", steps.fold(0, u64::saturating_add), MAX_STEPS)?;

        let starts =
            Vec::from_iter(tracks.iter().zip(rounds).map(|(steps, rounds)| starts_of(steps, rounds, length)));
        let (durations, times) = frames_of(starts.concat(), length);
        Ok(Self { durations, speed_change, times, starts, lengths: tracks.iter().map(Vec::len).collect() })
    }

    /// Where each track is in a frame.
    pub fn steps_in(&self, frame: usize) -> impl Iterator<Item = usize> {
        (0..self.starts.len()).map(move |track| self.step_in(frame, track))
    }

    pub fn step_in(&self, frame: usize, track: usize) -> usize {
        let begun = self.starts[track].partition_point(|&start| start <= self.times[frame]);
        begun.saturating_sub(1) % self.lengths[track]
    }

    pub fn remark(&self) -> Option<String> {
        let percent = self.speed_change * 100.0;
        let seconds = self.durations.iter().sum::<Duration>().as_secs_f64();
        (self.speed_change > NEGLIGIBLE_CHANGE).then(|| {
            format!("speeds are changed by up to {percent:.1}%, so that everything loops in {seconds:.1} s")
        })
    }
}

/// A track of one step stands still.
fn period_of(steps: &[Duration]) -> Duration {
    if steps.len() > 1 { steps.iter().sum() } else { Duration::ZERO }
}

fn rounds_in(length: Duration, period: Duration) -> u32 {
    if period.is_zero() { 0 } else { length.div_duration_f64(period).round() as u32 }
}

/// Also returns the most that a speed must change to fit it.
fn best_length(periods: &[Duration]) -> (Duration, f64) {
    let Some(&longest) = periods.iter().max().filter(|longest| !longest.is_zero()) else {
        return (Duration::ZERO, 0.0);
    };
    let change_for = |length: Duration| {
        let moving = periods.iter().filter(|period| !period.is_zero());
        let speeds =
            moving.map(|&period| f64::from(rounds_in(length, period)) / length.div_duration_f64(period));
        speeds.map(|speed| (speed - 1.0).abs()).fold(0.0, f64::max)
    };

    let mut best = (longest, change_for(longest));
    let mut length = longest * 2;
    while best.1 > NEGLIGIBLE_CHANGE && length <= LONGEST {
        let change = change_for(length);
        if change < best.1 {
            best = (length, change);
        }
        length += longest;
    }
    best
}

fn starts_of(steps: &[Duration], rounds: u32, length: Duration) -> Vec<Duration> {
    let own_length = period_of(steps) * rounds;
    let mut own_time = Duration::ZERO;
    let mut starts = Vec::new();
    for &step in steps.iter().cycle().take(steps.len() * rounds as usize) {
        starts.push(length.mul_f64(own_time.div_duration_f64(own_length)));
        own_time += step;
    }
    starts
}

/// Steps that begin too close together for a GIF share a frame. Returns each frame's duration and time.
fn frames_of(mut starts: Vec<Duration>, length: Duration) -> (Vec<Duration>, Vec<Duration>) {
    // The slack keeps steps that are exactly the shortest, however they were rounded.
    let least_gap = SHORTEST_FRAME - Duration::from_micros(100);
    starts.sort();
    let mut durations = Vec::new();
    let mut times = vec![Duration::ZERO];
    let mut frame_start = Duration::ZERO;
    for start in starts {
        if start - frame_start >= least_gap && length.saturating_sub(start) >= least_gap {
            durations.push(start - frame_start);
            frame_start = start;
        } else {
            times.pop();
        }
        times.push(start);
    }
    durations.push(length - frame_start);
    (durations, times)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timeline(tracks: &[&[u64]]) -> Timeline {
        let durations = |millis: &&[u64]| millis.iter().copied().map(Duration::from_millis).collect();
        Timeline::of(&Vec::from_iter(tracks.iter().map(durations))).unwrap()
    }

    fn frames(timeline: &Timeline) -> Vec<(Vec<usize>, u128)> {
        let millis = timeline.durations.iter().map(|duration| (duration.as_micros() + 500) / 1000);
        millis.enumerate().map(|(frame, millis)| (timeline.steps_in(frame).collect(), millis)).collect()
    }

    #[test]
    fn tracks_loop_over_their_common_period() {
        let both = timeline(&[&[100, 100], &[100, 200], &[0]]);
        let expected = [[0, 0, 0], [1, 1, 0], [0, 1, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]];
        assert_eq!(frames(&both), expected.map(|steps| (steps.into(), 100)));
        assert_eq!(both.remark(), None);
    }

    #[test]
    fn a_still_is_one_frame_and_the_shortest_steps_are_all_kept() {
        assert_eq!(frames(&timeline(&[])), [(vec![], 0)]);
        assert_eq!(frames(&timeline(&[&[0, 0]])), [(vec![0], 0)]);
        assert_eq!(frames(&timeline(&[&[20; 7]])), Vec::from_iter((0..7).map(|step| (vec![step], 20))));
    }

    #[test]
    fn a_huge_period_is_shortened_by_a_small_change_of_speed_and_still_has_no_seam() {
        let all = timeline(&[&[997; 7], &[331; 5], &[503; 3]]);
        assert!(all.durations.iter().sum::<Duration>() <= LONGEST);
        assert!(all.speed_change < 0.03 && all.remark().is_some(), "{}", all.speed_change);
        assert_eq!(frames(&all).last().unwrap().0, [6, 4, 2]);
    }
}
