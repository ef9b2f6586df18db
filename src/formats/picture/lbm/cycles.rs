//! The three kinds of chunk that hold a cycle.

use oxideav_iff::ilbm::{Ccrt, Crng, Drng};

use super::{Form, damaged};
use crate::base::TICKS_PER_SECOND;
use crate::formats::Result;
use crate::formats::cycle::{Cycle, Direction};

/// The rate of one step a tick.
const FULL_RATE: u32 = 16_384;
/// Deluxe Paint leaves a range marked as active, and stops it with this rate.
const STOPPED_RATE: u16 = 36;
const MICROS_PER_SECOND: u64 = 1_000_000;
/// A twentieth of a second is the shortest time that is whole in both units.
const MICROS_IN_TWENTIETH: u32 = 50_000;
const TICKS_IN_TWENTIETH: u64 = TICKS_PER_SECOND as u64 / 20;

/// Those that run. What cannot be shown goes to `remarks`.
pub fn read(form: &Form, remarks: &mut Vec<String>) -> Result<Vec<Cycle>> {
    let mut stated = Vec::new();
    for chunk in form.chunks(b"DRNG") {
        stated.extend(from_cells(&Drng::parse(chunk).map_err(damaged)?, remarks));
    }

    let ranges: Vec<_> =
        form.chunks(b"CRNG").map(|chunk| Crng::parse(chunk).map_err(damaged)).collect::<Result<_>>()?;
    // Deluxe Paint for DOS marks no range as active, and runs each one that has a rate.
    let marks_active = form.is_planar || ranges.iter().any(Crng::is_active);
    for range in ranges.iter().filter(|range| range.is_active() || !marks_active) {
        stated.extend(at_rate(range.low, range.high, range.rate, range.is_reverse()));
    }

    for chunk in form.chunks(b"CCRT") {
        stated.extend(from_delay(&Ccrt::parse(chunk).map_err(damaged)?));
    }

    // A file may state one range in several kinds of chunk, for older programs.
    let mut cycles: Vec<Cycle> = Vec::new();
    for cycle in stated {
        if cycle.first < cycle.last && cycles.iter().all(|known| known.indices() != cycle.indices()) {
            cycles.push(cycle);
        }
    }
    Ok(cycles)
}

fn directed(first: u8, last: u8, is_backwards: bool) -> Cycle {
    Cycle::new(first..=last, 1).with_direction(if is_backwards {
        Direction::Backwards
    } else {
        Direction::Forwards
    })
}

fn at_rate(first: u8, last: u8, rate: i16, is_backwards: bool) -> Option<Cycle> {
    let rate = rate.cast_unsigned();
    let is_running = rate != 0 && rate != STOPPED_RATE;
    is_running.then(|| directed(first, last, is_backwards).with_rate(rate.into(), FULL_RATE))
}

/// Graphicraft states the time of a step.
fn from_delay(range: &Ccrt) -> Option<Cycle> {
    let micros = u64::try_from(range.seconds).ok()? * MICROS_PER_SECOND + u64::try_from(range.micros).ok()?;
    let ticks = u32::try_from(micros * TICKS_IN_TWENTIETH).ok()?;
    let steps = MICROS_IN_TWENTIETH;
    (range.is_active() && ticks > 0)
        .then(|| directed(range.start, range.end, range.is_reverse()).with_rate(steps, ticks))
}

/// Deluxe Paint IV cycles a row of cells, each of which has any index or colour, or is empty.
fn from_cells(range: &Drng, remarks: &mut Vec<String>) -> Option<Cycle> {
    let mut cells = range.regs.clone();
    cells.sort_by_key(|cell| cell.cell);
    let first = cells.first()?.index;
    let last = cells.last()?.index;
    let cycle = at_rate(first.min(last), first.max(last), range.rate, last < first);
    let cycle = cycle.filter(|_| range.flags & Drng::FLAG_ACTIVE != 0)?;

    let step = if last < first { -1 } else { 1 };
    let is_plain = range.trues.is_empty()
        && cells.array_windows().all(|[one, next]| {
            next.cell - one.cell == 1 && one.index.checked_add_signed(step) == Some(next.index)
        });
    if !is_plain {
        remarks.push(format!("the cycle from index {first} to {last} is no plain range, and is left out"));
    }
    is_plain.then_some(cycle)
}
