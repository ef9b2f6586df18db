//! Finds the highest count that holds 60 frames a second, from the times of frames. It knows no clock.

use std::ops::RangeInclusive;
use std::time::Duration;

/// This rounds to 60, so that a display which cannot be outrun does not fail every count.
const LEAST_RATE: f64 = 59.5;
/// Each step multiplies the count by this, until it breaks.
const GROWTH: f64 = 1.5;
/// The search ends when a count that holds and one that breaks are within this ratio.
const PRECISION: f64 = 1.05;
/// After a check, this many times its count is tried. If that holds too, the search met a passing stall.
const RETRY_GROWTH: f64 = 1.15;
/// A count that fails its last check is lowered and checked again, up to this many checks in all.
const MAX_CHECKS: u32 = 4;

/// A stretch of frames that is at least so many, and at least so long.
#[derive(Clone, Copy)]
struct Span {
    frames: u32,
    time: Duration,
}

impl Span {
    const fn new(frames: u32, millis: u64) -> Self {
        Self { frames, time: Duration::from_millis(millis) }
    }
}

/// Not timed: the first frames, while images are uploaded and pipelines are compiled.
const WARM_UP: Span = Span::new(8, 400);
/// Not timed: the frames of the last count that are still in flight, and the change itself.
const SETTLING: Span = Span::new(3, 30);
const STEP: Span = Span::new(6, 220);
const CHECK: Span = Span::new(6, 1500);

#[derive(Clone, Copy, Default)]
struct Tally {
    frames: u32,
    time: Duration,
    longest: Duration,
}

impl Tally {
    fn add(&mut self, frame: Duration) {
        self.frames += 1;
        self.time += frame;
        self.longest = self.longest.max(frame);
    }

    /// The longest frame does not count, so a hitch cannot end a span early.
    fn covers(&self, span: Span) -> bool {
        self.frames >= span.frames && self.time - self.longest >= span.time
    }

    /// A median would not do, since frames in flight come in turns short and long.
    fn mean_without_longest(&self) -> Duration {
        (self.time - self.longest) / (self.frames - 1)
    }
}

/// What the last check measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peak {
    pub count: u32,
    /// The mean, without the longest.
    pub frame: Duration,
    pub longest_frame: Duration,
}

pub fn holds_60(frame: Duration) -> bool {
    frame.as_secs_f64() * LEAST_RATE <= 1.0
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// A count that breaks before any other has is given a second try.
    Searching {
        is_second_try: bool,
    },
    Checking {
        number: u32,
    },
    /// The result stands, unless this higher count holds.
    Retrying(Peak),
}

pub struct Climb {
    counts: RangeInclusive<u32>,
    count: u32,
    phase: Phase,
    highest_held: Option<u32>,
    lowest_broken: Option<u32>,
    may_search_again: bool,
    /// What must pass before this count is timed, and what has.
    wait: Span,
    waited: Tally,
    timed: Tally,
}

impl Climb {
    pub fn new(first: u32, counts: RangeInclusive<u32>) -> Self {
        Self {
            count: first.clamp(*counts.start(), *counts.end()),
            counts,
            phase: Phase::Searching { is_second_try: false },
            highest_held: None,
            lowest_broken: None,
            may_search_again: true,
            wait: WARM_UP,
            waited: Tally::default(),
            timed: Tally::default(),
        }
    }

    /// What the next frame should draw.
    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn is_checking(&self) -> bool {
        matches!(self.phase, Phase::Checking { .. } | Phase::Retrying(_))
    }

    /// Takes the time of a frame that drew [`Self::count`]. Returns the result, once there is one.
    pub fn add_frame(&mut self, frame: Duration) -> Option<Peak> {
        if !self.waited.covers(self.wait) {
            self.waited.add(frame);
            return None;
        }
        self.timed.add(frame);
        match self.phase {
            Phase::Searching { is_second_try } if self.timed.covers(STEP) => self.search(is_second_try),
            Phase::Checking { number } if self.timed.covers(CHECK) => return self.check(number),
            Phase::Retrying(peak) if self.timed.covers(STEP) => {
                if !holds_60(self.timed.mean_without_longest()) {
                    self.count = peak.count;
                    return Some(peak);
                }
                self.lowest_broken = None;
                self.search(false);
            }
            _ => {}
        }
        None
    }

    fn search(&mut self, is_second_try: bool) {
        if holds_60(self.timed.mean_without_longest()) {
            self.highest_held = Some(self.count);
        } else if self.lowest_broken.is_some() || is_second_try {
            self.lowest_broken = Some(self.count);
        } else {
            return self.try_count(self.count, Phase::Searching { is_second_try: true });
        }

        let next = match (self.highest_held, self.lowest_broken) {
            (Some(held), Some(broken)) if f64::from(broken) <= f64::from(held) * PRECISION => held,
            (Some(held), Some(broken)) => rounded((f64::from(held) * f64::from(broken)).sqrt()),
            (Some(_), None) => scaled(self.count, GROWTH),
            (None, _) => scaled(self.count, 1.0 / GROWTH),
        };
        let next = next.clamp(*self.counts.start(), *self.counts.end());
        if [self.highest_held, self.lowest_broken].contains(&Some(next)) {
            self.try_count(self.highest_held.unwrap_or(next), Phase::Checking { number: 1 });
        } else {
            self.try_count(next, Phase::Searching { is_second_try: false });
        }
    }

    fn check(&mut self, number: u32) -> Option<Peak> {
        let frame = self.timed.mean_without_longest();
        let peak = Peak { count: self.count, frame, longest_frame: self.timed.longest };
        // Where vsync cannot be turned off, a count that is far too low shows in no other way.
        if holds_60(frame) && self.count < *self.counts.end() && std::mem::take(&mut self.may_search_again) {
            self.try_count(scaled(self.count, RETRY_GROWTH).min(*self.counts.end()), Phase::Retrying(peak));
            return None;
        }
        if holds_60(frame) || number == MAX_CHECKS || self.count == *self.counts.start() {
            return Some(peak);
        }
        // Part of a frame's time is fixed, so each check gives up more than the one before.
        let share = 1.0 / (frame.as_secs_f64() * LEAST_RATE * PRECISION);
        let lower = scaled(self.count, share.powi(number as i32)).max(*self.counts.start());
        self.try_count(lower, Phase::Checking { number: number + 1 });
        None
    }

    fn try_count(&mut self, count: u32, phase: Phase) {
        self.count = count;
        self.phase = phase;
        self.wait = SETTLING;
        self.waited = Tally::default();
        self.timed = Tally::default();
    }
}

/// It moves by one at least.
pub fn scaled(count: u32, factor: f64) -> u32 {
    let product = rounded(f64::from(count) * factor);
    if factor > 1.0 { product.max(count + 1) } else { product.min(count.saturating_sub(1)) }
}

/// To three digits, which is more than a measurement is good for.
fn rounded(count: f64) -> u32 {
    let unit = 10_u32.pow((count as u32).max(100).ilog10() - 2);
    (count / f64::from(unit)).round() as u32 * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    const COUNTS: RangeInclusive<u32> = 300..=60_000_000;

    /// A frame on a machine that draws `most` in 1/60 s, of which a fifth is fixed.
    fn frame_of(count: u32, most: u32) -> Duration {
        Duration::from_secs_f64((0.2 + 0.8 * f64::from(count) / f64::from(most)) / 60.0)
    }

    /// `time_of` is given each frame's number and count. Returns the result, and how long it took.
    fn run(mut climb: Climb, time_of: impl Fn(u32, u32) -> Duration) -> (Peak, Duration) {
        let mut total = Duration::ZERO;
        for number in 0..100_000 {
            let frame = time_of(number, climb.count());
            total += frame;
            if let Some(peak) = climb.add_frame(frame) {
                return (peak, total);
            }
        }
        panic!("the climb does not end");
    }

    fn assert_near(peak: Peak, most: u32) {
        let share = f64::from(peak.count) / f64::from(most);
        assert!((0.93..=1.02).contains(&share) && holds_60(peak.frame), "{peak:?} for {most}");
    }

    #[test]
    fn slow_and_fast_machines_find_their_counts_in_twelve_seconds() {
        for most in [400, 3_000, 77_777, 2_000_000, 20_000_000] {
            let (peak, total) = run(Climb::new(0, COUNTS), |_, count| frame_of(count, most));
            assert_near(peak, most);
            assert_eq!(peak.frame, frame_of(peak.count, most));
            assert!(total < Duration::from_secs(12), "{total:?} for {most}");
        }
    }

    #[test]
    fn a_hitch_at_any_frame_or_a_slow_start_changes_no_count() {
        let (steady, _) = run(Climb::new(0, COUNTS), |_, count| frame_of(count, 5_000));
        for hitch in 0..700 {
            let time_of = |number, count| {
                if number == hitch || number < 4 { Duration::from_secs(2) } else { frame_of(count, 5_000) }
            };
            assert_eq!(run(Climb::new(0, COUNTS), time_of).0.count, steady.count, "at frame {hitch}");
        }
    }

    #[test]
    fn a_stall_of_a_second_does_not_end_the_climb_early() {
        let time_of = |number, count| {
            if (200..230).contains(&number) { Duration::from_millis(35) } else { frame_of(count, 50_000) }
        };
        assert_near(run(Climb::new(0, COUNTS), time_of).0, 50_000);
    }

    #[test]
    fn a_display_that_cannot_be_outrun_changes_no_count_even_with_a_stall() {
        for stall in [0..0, 60..90, 100..160] {
            let time_of = |number, count| {
                let frame = if stall.contains(&number) {
                    Duration::from_millis(34)
                } else {
                    frame_of(count, 2_000_000)
                };
                frame.max(Duration::from_secs(1) / 60)
            };
            assert_near(run(Climb::new(0, COUNTS), time_of).0, 2_000_000);
        }
    }

    #[test]
    fn frames_that_are_in_turn_short_and_long_count_by_their_mean() {
        let time_of =
            |number: u32, count| frame_of(count, 50_000).mul_f64([0.3, 0.3, 2.4][number as usize % 3]);
        assert_near(run(Climb::new(0, COUNTS), time_of).0, 50_000);
    }

    #[test]
    fn a_machine_that_slows_down_is_given_the_count_that_it_still_holds() {
        let mut climb = Climb::new(0, COUNTS);
        while !climb.is_checking() {
            climb.add_frame(frame_of(climb.count(), 100_000));
        }
        let (peak, _) = run(climb, |_, count| frame_of(count, 70_000));
        assert!((55_000..=71_000).contains(&peak.count) && holds_60(peak.frame), "{peak:?}");
    }

    #[test]
    fn it_stops_at_either_end_and_comes_down_from_too_many() {
        let (slow, _) = run(Climb::new(0, COUNTS), |_, _| Duration::from_millis(40));
        assert_eq!((slow.count, holds_60(slow.frame)), (300, false));
        let (fast, _) = run(Climb::new(0, 1..=4096), |_, _| Duration::from_millis(1));
        assert_eq!(fast.count, 4096);
        assert_near(run(Climb::new(90_000, COUNTS), |_, count| frame_of(count, 9_000)).0, 9_000);
        assert_eq!(run(Climb::new(0, 1..=4096), |_, count| frame_of(count, 7)).0.count, 7);
    }
}
