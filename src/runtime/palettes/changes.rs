//! The studio's edits as changes to colours, which hold in whichever of a game's palettes has those colours.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::style::{ColorEdit, PaletteStyle};
use crate::base::{Palette, Rgb};
use crate::formats::cycle::Cycle;

/// A run of colours is the same one in another palette if they differ by no more than this on average, in
/// Oklab. It is wide enough for one level to show a coat in other light than the next.
const ALIKE_IN_PLACE: f32 = 0.06;
/// Somewhere among 256 colours there is a chance likeness, so a run that has moved must be closer.
const ALIKE_ELSEWHERE: f32 = 0.015;
/// Each is looked for in every palette that a game shows.
pub const MAX_CHANGES: u64 = 4096;

/// Something that is done to a run of a game's own colours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColorChange {
    /// Where the run was when the change was made.
    first: u8,
    colors: Vec<HexColor>,
    effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Effect {
    Set(HexColor),
    TurnHue(i32),
    Cycle(Cycle),
}

/// Changes as they fall in one palette.
#[derive(Default)]
pub struct PlacedChanges {
    pub edits: Vec<ColorEdit>,
    pub cycles: Vec<Cycle>,
}

enum PlacedChange {
    Edit(ColorEdit),
    Cycle(Cycle),
}

impl ColorChange {
    /// Those whose colours `own` does not have are left out.
    pub fn place(changes: &[Self], own: &Palette) -> PlacedChanges {
        let own = own.colors().map(Rgb::oklab);
        let mut placed = PlacedChanges::default();
        for change in changes {
            match change.placed_in(&own) {
                Some(PlacedChange::Edit(edit)) => placed.edits.push(edit),
                Some(PlacedChange::Cycle(cycle)) => placed.cycles.push(cycle),
                None => {}
            }
        }
        placed
    }

    /// What becomes of `earlier` once they have been placed in `own`, and the player has made `style` of that.
    ///
    /// One that the player has not touched keeps the colours that it was made on. If it took those of each
    /// palette in turn, it would drift until it was no longer found in its own level.
    pub fn updated(earlier: &[Self], style: &PaletteStyle, own: &Palette) -> Vec<Self> {
        let points = own.colors().map(Rgb::oklab);
        let mut edits = style.edits.iter().peekable();
        let mut cycles = style.cycles.iter().peekable();
        let is_kept = |change: &&Self| match change.placed_in(&points) {
            Some(PlacedChange::Edit(edit)) => edits.next_if_eq(&&edit).is_some(),
            Some(PlacedChange::Cycle(cycle)) => cycles.next_if_eq(&&cycle).is_some(),
            None => true,
        };
        let mut changes = Vec::from_iter(earlier.iter().filter(is_kept).cloned());

        changes.extend(edits.map(|edit| match *edit {
            ColorEdit::Set { color, .. } => Self::new(edit.indices(), own, Effect::Set(HexColor(color))),
            ColorEdit::TurnHue { degrees, .. } => Self::new(edit.indices(), own, Effect::TurnHue(degrees)),
        }));
        changes.extend(cycles.map(|&cycle| Self::new(cycle.indices(), own, Effect::Cycle(cycle))));
        changes
    }

    /// Whether the two do the same kind of thing to the same run.
    pub fn replaces(&self, other: &Self) -> bool {
        discriminant(&self.effect) == discriminant(&other.effect)
            && self.first == other.first
            && self.colors.len() == other.colors.len()
            && difference(&self.points(), &other.points()) <= ALIKE_IN_PLACE
    }

    fn new(indices: RangeInclusive<u8>, own: &Palette, effect: Effect) -> Self {
        Self { first: *indices.start(), colors: indices.map(|index| HexColor(own[index])).collect(), effect }
    }

    /// Its colours in Oklab.
    fn points(&self) -> Vec<Vec3> {
        self.colors.iter().map(|color| color.0.oklab()).collect()
    }

    /// `own` is a palette in Oklab.
    fn placed_in(&self, own: &[Vec3; 256]) -> Option<PlacedChange> {
        let (first, last) = self.find_in(own)?.into_inner();
        Some(match self.effect {
            Effect::Set(HexColor(color)) => PlacedChange::Edit(ColorEdit::Set { index: first, color }),
            Effect::TurnHue(degrees) if self.is_turned_already(degrees, &own[first.into()..]) => return None,
            Effect::TurnHue(degrees) => {
                PlacedChange::Edit(ColorEdit::TurnHue { ramp: first..=last, degrees: degrees % 360 })
            }
            Effect::Cycle(mut cycle) => {
                cycle.first = first;
                cycle.last = last;
                PlacedChange::Cycle(cycle)
            }
        })
    }

    /// A mod that the studio exported has the turn in its colours, and a dull ramp is still found there.
    fn is_turned_already(&self, degrees: i32, found: &[Vec3]) -> bool {
        let turned = Vec::from_iter(self.colors.iter().map(|color| color.0.turned(degrees).oklab()));
        difference(&turned, found) < difference(&self.points(), found).min(ALIKE_ELSEWHERE)
    }

    /// All of a run is found or none of it, since a ramp that is half changed looks broken.
    fn find_in(&self, own: &[Vec3; 256]) -> Option<RangeInclusive<u8>> {
        let run = self.points();
        let last_offset = u8::try_from(run.len().checked_sub(1)?).ok()?;
        let difference_at = |first: u8| difference(&run, &own[first.into()..]);
        let starts = 0..=u8::MAX - last_offset;
        if starts.contains(&self.first) && difference_at(self.first) <= ALIKE_IN_PLACE {
            return Some(self.first..=self.first + last_offset);
        }
        let differences = starts.map(|first| (first, difference_at(first)));
        let (first, least) = differences.min_by(|one, other| one.1.total_cmp(&other.1))?;
        (least <= ALIKE_ELSEWHERE).then(|| first..=first + last_offset)
    }
}

/// The mean distance from each colour of a run to the one in its place among `others`.
fn difference(run: &[Vec3], others: &[Vec3]) -> f32 {
    run.iter().zip(others).map(|(color, other)| color.distance(*other)).sum::<f32>() / run.len() as f32
}

/// As text it is `rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct HexColor(Rgb);

impl TryFrom<String> for HexColor {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let packed = u32::from_str_radix(&digits, 16).ok().filter(|_| is_hex);
        Ok(Self(Rgb::from_u32(packed.ok_or("a colour is six hexadecimal digits, such as 1a2b3c")?)))
    }
}

impl From<HexColor> for String {
    fn from(color: HexColor) -> Self {
        color.0.to_string()
    }
}
