//! Who decides the count: the climb, the player or the command line.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::climb::{Climb, Peak, scaled};

/// What one push multiplies or divides the count by.
const PUSH: f64 = 1.25;
/// The count goes no higher while frames take this long.
const SLOW_FRAME: Duration = Duration::from_millis(70);
/// It backs off after two frames in a row of this.
const TOO_SLOW_FRAME: Duration = Duration::from_millis(120);
/// A climb is begun again from a lower count this many times at most, so that it always ends.
const MAX_RESTARTS: u32 = 2;
/// How many times larger the count may get before a frame has been timed.
const MAX_UNTIMED_GROWTH: f64 = 3.0;
/// A frame's time shows a change of the count only after this many.
const FRAMES_IN_FLIGHT: u32 = 2;

enum Mode {
    Climbing(Climb),
    /// It stays at the climb's result.
    Climbed,
    Steered,
    /// It was asked for by number, and so stays however slow it is.
    Fixed,
}

pub struct CountControl {
    counts: RangeInclusive<u32>,
    count: u32,
    mode: Mode,
    /// The last two, the newer first.
    frames: [Duration; 2],
    /// The count of the last frame that was timed.
    timed_count: u32,
    frames_to_ignore: u32,
    /// Of the present climb.
    restarts: u32,
}

impl CountControl {
    /// It starts to climb from the least count.
    pub fn new(counts: RangeInclusive<u32>) -> Self {
        let count = *counts.start();
        Self {
            mode: Mode::Climbing(Climb::new(count, counts.clone())),
            counts,
            count,
            frames: [Duration::ZERO; 2],
            timed_count: count,
            frames_to_ignore: FRAMES_IN_FLIGHT,
            restarts: 0,
        }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn has_count(&self) -> bool {
        *self.counts.end() > 0
    }

    pub fn climb(&self) -> Option<&Climb> {
        match &self.mode {
            Mode::Climbing(climb) => Some(climb),
            Mode::Climbed | Mode::Steered | Mode::Fixed => None,
        }
    }

    pub fn has_climbed(&self) -> bool {
        matches!(self.mode, Mode::Climbed)
    }

    pub fn is_overloaded(&self) -> bool {
        self.shorter_frame() >= SLOW_FRAME
    }

    pub fn start_climb(&mut self) {
        let climb = Climb::new(self.count, self.counts.clone());
        self.count = climb.count();
        self.mode = Mode::Climbing(climb);
        self.restarts = 0;
    }

    /// Stays at a count, unless frames grow too slow.
    pub fn hold(&mut self, count: u32) {
        self.count = count;
        self.timed_count = count;
        self.mode = Mode::Steered;
    }

    pub fn fix(&mut self, count: u32) {
        self.hold(count);
        self.mode = Mode::Fixed;
    }

    pub fn push_up(&mut self) {
        self.mode = Mode::Steered;
        // Pushes that were queued behind a slow frame must not make the next one many times slower.
        let growth = f64::from(self.count) / f64::from(self.timed_count.max(1));
        if self.frames[0].mul_f64(growth) < SLOW_FRAME && growth < MAX_UNTIMED_GROWTH {
            self.count = scaled(self.count, PUSH).min(*self.counts.end());
        }
    }

    pub fn push_down(&mut self) {
        self.mode = Mode::Steered;
        self.count = scaled(self.count, 1.0 / PUSH);
    }

    /// Takes the time of the last frame. Returns the result of a climb that this ends, and stays at its count.
    pub fn add_frame(&mut self, frame: Duration) -> Option<Peak> {
        self.timed_count = self.count;
        if self.frames_to_ignore > 0 {
            self.frames_to_ignore -= 1;
            return None;
        }
        self.frames = [frame, self.frames[0]];

        let may_back_off = match self.mode {
            Mode::Climbing(_) => self.restarts < MAX_RESTARTS,
            Mode::Steered => true,
            Mode::Climbed | Mode::Fixed => false,
        };
        if may_back_off && self.shorter_frame() >= TOO_SLOW_FRAME && self.count > *self.counts.start() {
            self.back_off();
            return None;
        }
        let Mode::Climbing(climb) = &mut self.mode else { return None };
        let peak = climb.add_frame(frame);
        self.count = climb.count();
        if peak.is_some() {
            self.mode = Mode::Climbed;
        }
        peak
    }

    fn back_off(&mut self) {
        let lower = scaled(self.count, SLOW_FRAME.div_duration_f64(self.shorter_frame()));
        self.count = lower.max(*self.counts.start());
        self.frames = [SLOW_FRAME; 2];
        self.frames_to_ignore = FRAMES_IN_FLIGHT;
        if let Mode::Climbing(climb) = &mut self.mode {
            *climb = Climb::new(self.count, self.counts.clone());
            self.restarts += 1;
        }
    }

    /// One hitch does not show in it.
    fn shorter_frame(&self) -> Duration {
        self.frames[0].min(self.frames[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each of the count takes a microsecond. Returns the frame's time.
    fn run_frame(control: &mut CountControl) -> Duration {
        let frame = Duration::from_micros(control.count().into());
        control.add_frame(frame);
        frame
    }

    #[test]
    fn no_number_of_pushes_makes_frames_long() {
        for pushes_a_frame in [1, 2, 64] {
            let mut control = CountControl::new(100..=10_000_000);
            for _ in 0..200 {
                for _ in 0..pushes_a_frame {
                    control.push_up();
                }
                assert!(run_frame(&mut control) < Duration::from_millis(350), "{pushes_a_frame}");
            }
            assert!((50_000..120_000).contains(&control.count()), "{}", control.count());
        }
    }

    #[test]
    fn a_count_backs_off_when_it_is_too_slow_but_not_for_a_hitch_or_if_it_is_fixed() {
        let mut control = CountControl::new(100..=10_000_000);
        control.hold(10_000);
        for millis in [10, 10, 10, 900, 10, 900, 10] {
            control.add_frame(Duration::from_millis(millis));
        }
        assert_eq!(control.count(), 10_000);

        control.fix(1_000_000);
        for _ in 0..10 {
            run_frame(&mut control);
        }
        assert_eq!(control.count(), 1_000_000);
        control.push_down();
        run_frame(&mut control);
        assert!((40_000..=70_000).contains(&control.count()), "{}", control.count());
    }

    #[test]
    fn a_climb_from_far_too_many_backs_off_at_once() {
        let mut control = CountControl::new(100..=10_000_000);
        control.fix(3_000_000);
        control.start_climb();
        let slow_frames = (0..100).filter(|_| run_frame(&mut control) >= TOO_SLOW_FRAME).count();
        assert!(slow_frames <= 4 && control.climb().is_some(), "{slow_frames}");
    }

    #[test]
    fn a_climb_ends_below_a_count_at_which_frames_jump_to_seconds() {
        let mut control = CountControl::new(100..=10_000_000);
        let peak = (0..10_000).find_map(|_| {
            control.add_frame(Duration::from_millis(if control.count() > 50_000 { 2000 } else { 10 }))
        });
        assert!((47_000..=50_000).contains(&peak.unwrap().count), "{peak:?}");
    }

    #[test]
    fn pushes_reach_both_ends_and_leave_them() {
        let mut control = CountControl::new(4..=40);
        for _ in 0..30 {
            control.push_down();
        }
        assert_eq!(control.count(), 0);
        for _ in 0..30 {
            control.push_up();
            run_frame(&mut control);
        }
        assert_eq!(control.count(), 40);
    }
}
