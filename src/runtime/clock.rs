//! Turns real time into fixed steps.

use std::time::Duration;

use crate::base::TICKS_PER_SECOND;

const STEP: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a stall the game loses time rather than racing to catch up.
const MAX_BACKLOG: Duration = Duration::from_millis(250);

/// The time that has passed and is not yet spent on steps.
#[derive(Default)]
pub struct Accumulator(Duration);

impl Accumulator {
    pub fn add(&mut self, elapsed: Duration) {
        self.0 = (self.0 + elapsed).min(MAX_BACKLOG);
    }

    /// Spends one step, and returns whether there was the time for it.
    pub fn take_step(&mut self) -> bool {
        if self.0 < STEP {
            return false;
        }
        self.0 -= STEP;
        true
    }

    /// How much of the next step has passed.
    pub fn blend(&self) -> f32 {
        self.0.div_duration_f32(STEP).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(clock: &mut Accumulator, elapsed: Duration) -> usize {
        clock.add(elapsed);
        std::iter::from_fn(|| clock.take_step().then_some(())).count()
    }

    #[test]
    fn any_frame_rate_gives_sixty_steps_a_second() {
        for rate in [25, 50, 125, 250, 1000] {
            let mut clock = Accumulator::default();
            assert_eq!(
                (0..rate).map(|_| steps(&mut clock, Duration::from_secs(1) / rate)).sum::<usize>(),
                60
            );
        }
    }

    #[test]
    fn a_stall_is_caught_up_for_a_quarter_of_a_second_only() {
        assert_eq!(steps(&mut Accumulator::default(), Duration::from_secs(10)), 15);
    }

    #[test]
    fn the_remainder_is_the_blend() {
        let mut clock = Accumulator::default();
        assert_eq!(steps(&mut clock, Duration::from_millis(25)), 1);
        assert!((clock.blend() - 0.5).abs() < 0.001);
    }
}
