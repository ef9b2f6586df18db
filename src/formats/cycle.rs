//! Palette cycling: a range of indices whose colours go round, and its text form.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::spelling::{self, BadNumber, UnknownWord};
use super::text;
use crate::base::{Palette, TICKS_PER_SECOND};

/// In one level or one palette.
pub const MAX_CYCLES: usize = 256;

const NANOS_PER_SECOND: u128 = 1_000_000_000;
/// A step's length is written as a decimal if it needs no more places than this has zeros.
const DECIMAL_SCALE: u32 = 1000;
/// More places than these do not fit in 32 bits.
const MAX_DECIMAL_PLACES: usize = 9;

/// Palette indices whose colours move along by one at each step, going round.
///
/// As text it is `224-231 7 [backwards|to-and-fro] [blend]`. The 7 is the ticks of a step, and may be a decimal
/// such as `7.5` or a fraction such as `20/3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Cycle {
    pub first: u8,
    pub last: u8,
    pub direction: Direction,
    /// Whether each colour fades into the next between steps.
    pub blends: bool,
    /// It takes `steps` steps in `ticks` ticks. The two are in lowest terms, and neither is 0.
    ticks: u32,
    steps: u32,
}

/// The order in which a cycle's colours, or an animation's frames, follow each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// Colours move to higher indices.
    #[default]
    Forwards,
    Backwards,
    /// Forwards to the end, and then back to the start.
    ToAndFro,
}

impl Direction {
    /// As it is typed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Forwards => "forwards",
            Self::Backwards => "backwards",
            Self::ToAndFro => "to-and-fro",
        }
    }
}

impl Cycle {
    /// Forwards, by one step every so many ticks.
    pub const fn new(indices: RangeInclusive<u8>, ticks: u32) -> Self {
        let (first, last) = (*indices.start(), *indices.end());
        Self { first, last, direction: Direction::Forwards, blends: false, ticks: 1, steps: 1 }
            .with_rate(1, ticks)
    }

    /// Taking `steps` steps in every `ticks` ticks. A 0 counts as 1.
    pub const fn with_rate(self, steps: u32, ticks: u32) -> Self {
        let steps = if steps == 0 { 1 } else { steps };
        let ticks = if ticks == 0 { 1 } else { ticks };
        let common = gcd(steps, ticks);
        Self { steps: steps / common, ticks: ticks / common, ..self }
    }

    pub const fn with_direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    pub const fn with_blend(self, blends: bool) -> Self {
        Self { blends, ..self }
    }

    pub fn indices(&self) -> RangeInclusive<u8> {
        self.first..=self.last
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }

    /// The exact speed: so many steps in so many ticks, in lowest terms.
    pub fn rate(&self) -> (u32, u32) {
        (self.steps, self.ticks)
    }

    /// To the nearest whole number.
    pub fn steps_a_second(&self) -> u32 {
        let ticks = u64::from(self.ticks);
        let steps = (u64::from(self.steps) * u64::from(TICKS_PER_SECOND) + ticks / 2) / ticks;
        steps.try_into().unwrap_or(u32::MAX)
    }

    /// After this many steps the colours are where they began, and move as they did.
    pub fn steps_in_period(&self) -> u32 {
        let last_offset = u32::from(self.last.saturating_sub(self.first));
        match self.direction {
            Direction::Forwards | Direction::Backwards => last_offset + 1,
            Direction::ToAndFro => (2 * last_offset).max(1),
        }
    }

    /// When a step begins. It is rounded up, so that [`Self::turn_at`] this time shows that step.
    pub fn time_of_step(&self, step: u32) -> Duration {
        let ticks = u128::from(step) * u128::from(self.ticks);
        let nanos =
            (ticks * NANOS_PER_SECOND).div_ceil(u128::from(self.steps) * u128::from(TICKS_PER_SECOND));
        Duration::from_nanos_u128(nanos)
    }

    /// Turns a palette that is at rest to where it is at a tick.
    pub fn turn(&self, palette: &mut Palette, tick: u32) {
        self.turn_at_fraction(palette, tick.into(), 1);
    }

    /// As [`Self::turn`], at any time.
    pub fn turn_at(&self, palette: &mut Palette, time: Duration) {
        let nanos = time.as_nanos().min(u64::MAX.into());
        self.turn_at_fraction(palette, nanos * u128::from(TICKS_PER_SECOND), NANOS_PER_SECOND);
    }

    /// As [`Self::turn`], at the start of a step.
    pub fn turn_by(&self, palette: &mut Palette, steps: u32) {
        palette.rotate(self.indices(), self.offset_at(steps));
    }

    /// The time is `parts` over `parts_in_tick` ticks.
    fn turn_at_fraction(&self, palette: &mut Palette, parts: u128, parts_in_tick: u128) {
        let progress = parts * u128::from(self.steps);
        let one_step = parts_in_tick * u128::from(self.ticks);
        let step = (progress / one_step % u128::from(self.steps_in_period())) as u32;
        if !self.blends {
            return self.turn_by(palette, step);
        }

        let mut next = palette.clone();
        self.turn_by(&mut next, step + 1);
        self.turn_by(palette, step);
        let amount = (progress % one_step * u128::from(u8::MAX) / one_step) as u8;
        for index in self.indices() {
            palette[index] = palette[index].towards(next[index], amount);
        }
    }

    /// How far up the colours have moved.
    fn offset_at(&self, step: u32) -> u32 {
        let period = self.steps_in_period();
        let step = step % period;
        match self.direction {
            Direction::Forwards => step,
            Direction::Backwards => period - step,
            Direction::ToAndFro => step.min(period - step),
        }
    }
}

const fn gcd(first: u32, second: u32) -> u32 {
    if second == 0 { first } else { gcd(second, first % second) }
}

impl fmt::Display for Cycle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}-{} ", self.first, self.last)?;
        let Self { ticks, steps, .. } = *self;
        if DECIMAL_SCALE.is_multiple_of(steps)
            && let Some(scaled) = ticks.checked_mul(DECIMAL_SCALE / steps)
        {
            let decimal = format!("{}.{:03}", scaled / DECIMAL_SCALE, scaled % DECIMAL_SCALE);
            out.write_str(decimal.trim_end_matches('0').trim_end_matches('.'))?;
        } else {
            write!(out, "{ticks}/{steps}")?;
        }
        if self.direction != Direction::Forwards {
            write!(out, " {}", self.direction.name())?;
        }
        if self.blends {
            out.write_str(" blend")?;
        }
        Ok(())
    }
}

/// Why some text is not a cycle.
#[derive(Debug, thiserror::Error)]
pub enum BadCycle {
    #[error(
        "a cycle is its indices and the ticks of a step, as in `224-231 7` or `224-231 7 backwards blend`"
    )]
    Incomplete,
    #[error("`{0}` is not the ticks of a step, which is a number above 0 such as 7, 7.5 or 20/3")]
    Rate(String),
    #[error("a cycle has only one direction")]
    SecondDirection,
    #[error(transparent)]
    Index(#[from] BadNumber),
    #[error("{0} (a cycle may be forwards, backwards or to-and-fro, and may blend)")]
    Option(#[from] UnknownWord),
}

#[derive(Clone, Copy)]
enum CycleOption {
    Direction(Direction),
    Blend,
}

const OPTIONS: [(&str, CycleOption); 4] = [
    ("forwards", CycleOption::Direction(Direction::Forwards)),
    ("backwards", CycleOption::Direction(Direction::Backwards)),
    ("to-and-fro", CycleOption::Direction(Direction::ToAndFro)),
    ("blend", CycleOption::Blend),
];

impl FromStr for Cycle {
    type Err = BadCycle;

    fn from_str(typed: &str) -> Result<Self, BadCycle> {
        let plain = plain_text(typed);
        let mut words = plain.split(' ');
        let indices = words.next().ok_or(BadCycle::Incomplete)?;
        let rate = words.next().ok_or(BadCycle::Incomplete)?;
        let (first, last) = indices.split_once('-').unwrap_or((indices, indices));
        let first = spelling::number(first, 0..=u8::MAX)?;
        let last = spelling::number(last, first..=u8::MAX)?;
        let (steps, ticks) = parse_rate(rate).ok_or_else(|| BadCycle::Rate(rate.into()))?;

        let mut direction = None;
        let mut blends = false;
        for word in words {
            match spelling::look_up("word", word, &OPTIONS)? {
                CycleOption::Direction(_) if direction.is_some() => return Err(BadCycle::SecondDirection),
                CycleOption::Direction(stated) => direction = Some(stated),
                CycleOption::Blend => blends = true,
            }
        }
        let cycle = Self::new(first..=last, 1).with_rate(steps, ticks);
        Ok(cycle.with_direction(direction.unwrap_or_default()).with_blend(blends))
    }
}

/// In lower-case ASCII, with one space between words and none round a dash or a slash.
fn plain_text(typed: &str) -> String {
    let plain = |letter| {
        if matches!(letter, '‐'..='―' | '−') { '-' } else { text::narrow(letter).unwrap_or(letter) }
    };
    let narrow = String::from_iter(typed.chars().map(plain));
    let spaced = Vec::from_iter(narrow.split_whitespace()).join(" ");
    let joined = spaced.replace(" -", "-").replace("- ", "-").replace(" /", "/").replace("/ ", "/");
    joined.to_ascii_lowercase().replace("to and fro", "to-and-fro")
}

/// Steps and ticks, from the ticks of one step.
fn parse_rate(word: &str) -> Option<(u32, u32)> {
    let (steps, ticks) = if let Some((ticks, steps)) = word.split_once('/') {
        (steps.parse().ok()?, ticks.parse().ok()?)
    } else {
        parse_decimal(word)?
    };
    (steps > 0 && ticks > 0).then_some((steps, ticks))
}

/// A power of ten, and the number times that. It keeps as many places of `6.666666666666667` as fit.
fn parse_decimal(word: &str) -> Option<(u32, u32)> {
    let (whole, decimals) = word.split_once('.').unwrap_or((word, ""));
    if !decimals.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    (0..=decimals.len().min(MAX_DECIMAL_PLACES)).rev().find_map(|places| {
        let scaled = format!("{whole}{}", &decimals[..places]).parse().ok()?;
        Some((10_u32.pow(places as u32), scaled))
    })
}

impl TryFrom<String> for Cycle {
    type Error = BadCycle;

    fn try_from(text: String) -> Result<Self, BadCycle> {
        text.parse()
    }
}

impl From<Cycle> for String {
    fn from(cycle: Cycle) -> Self {
        cycle.to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::Rgb;

    /// The reds of indices 1 to 4, which are 10, 20, 30 and 40 at rest.
    fn reds(turn: impl FnOnce(&mut Palette)) -> [u8; 4] {
        let mut palette = Palette::from_fn(|index| Rgb(index.wrapping_mul(10), 0, 0));
        turn(&mut palette);
        assert_eq!([palette[0].0, palette[5].0], [0, 50]);
        [1, 2, 3, 4].map(|index| palette[index].0)
    }

    fn at_tick(cycle: &str, tick: u32) -> [u8; 4] {
        reds(|palette| cycle.parse::<Cycle>().unwrap().turn(palette, tick))
    }

    #[test]
    fn colours_move_in_each_direction() {
        assert_eq!(at_tick("1-4 7", 6), [10, 20, 30, 40]);
        assert_eq!(at_tick("1-4 7", 7), [40, 10, 20, 30]);
        assert_eq!(at_tick("1-4 7 backwards", 7), [20, 30, 40, 10]);
        let at_first_index = [0, 1, 2, 3, 4, 5, 6, 7].map(|tick| at_tick("1-4 1 to-and-fro", tick)[0]);
        assert_eq!(at_first_index, [10, 40, 30, 20, 30, 40, 10, 40]);
    }

    #[test]
    fn a_blend_passes_from_one_step_to_the_next() {
        assert_eq!(at_tick("1-4 10 blend", 0), [10, 20, 30, 40]);
        assert_eq!(at_tick("1-4 10 blend", 5), [25, 15, 25, 35]);
        assert_eq!(at_tick("1-4 10 blend", 10), [40, 10, 20, 30]);
    }

    #[test]
    fn a_fractional_rate_does_not_drift() {
        // 2,731 steps take 16,384 ticks, and leave four colours three places on.
        assert_eq!(at_tick("1-4 16384/2731", 16_383), [30, 40, 10, 20]);
        assert_eq!(at_tick("1-4 16384/2731", 16_384), [20, 30, 40, 10]);
        assert_eq!(at_tick("1-4 0.5", 1), [30, 40, 10, 20]);
    }

    #[test]
    fn text_is_read_as_people_type_it() {
        let clean =
            Cycle::new(224..=231, 1).with_rate(2, 15).with_direction(Direction::ToAndFro).with_blend(true);
        assert_eq!(clean.to_string(), "224-231 7.5 to-and-fro blend");
        for typed in [
            " 224 - 231\t7.50  BLEND To-And-Fro ",
            "２２４–231\u{A0}30 / 4 to-and-fro blend",
            "224- 231 15 /2 To and fro blend",
        ] {
            assert_eq!(typed.parse::<Cycle>().unwrap(), clean, "{typed}");
        }
    }

    #[test]
    fn any_rate_can_be_written_and_read_again() {
        for (typed, rate) in [
            ("0.0625", (16, 1)),
            ("6.666666666666667", (50_000_000, 333_333_333)),
            ("4294967295", (1, u32::MAX)),
            ("4294967295/8", (8, u32::MAX)),
        ] {
            let cycle: Cycle = format!("1-4 {typed}").parse().unwrap();
            assert_eq!(cycle.rate(), rate, "{typed}");
            assert_eq!(cycle.to_string().parse::<Cycle>().unwrap(), cycle, "{typed}");
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (typed, message) in [
            ("224-231", "a cycle is its indices and the ticks"),
            ("224-256 7", "`256` is not a whole number from 224 to 255"),
            ("224-231 0", "`0` is not the ticks of a step"),
            ("224-231 7/0", "`7/0` is not the ticks of a step"),
            ("224-231 7,5", "`7,5` is not the ticks of a step"),
            ("224-231 7 backward", "unknown word `backward`; did you mean `backwards`?"),
            ("224-231 7 backwards to-and-fro", "a cycle has only one direction"),
        ] {
            let error = typed.parse::<Cycle>().unwrap_err().to_string();
            assert!(error.starts_with(message), "{typed}: {error}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn text_and_times_agree_with_steps(steps in 1..40_000_u32, ticks in 1..20_000_u32, way in 0..3_usize, step in 0..1000_u32) {
            let direction = [Direction::Forwards, Direction::Backwards, Direction::ToAndFro][way];
            let cycle = Cycle::new(1..=4, 1).with_rate(steps, ticks).with_direction(direction);
            prop_assert_eq!(cycle.to_string().parse::<Cycle>().unwrap(), cycle);
            let by_step = reds(|palette| cycle.turn_by(palette, step));
            prop_assert_eq!(reds(|palette| cycle.turn_at(palette, cycle.time_of_step(step))), by_step);
            prop_assert_eq!(reds(|palette| cycle.turn_by(palette, step + cycle.steps_in_period())), by_step);
        }
    }
}
