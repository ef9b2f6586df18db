//! The studio's edits as changes to colours, which hold in whichever of a game's palettes has those colours.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::style::ColorEdit;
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
    /// Those whose colours it does not have.
    pub absent: Vec<ColorChange>,
}

impl ColorChange {
    /// The changes that these edits and cycles make to `own`.
    pub fn list(edits: &[ColorEdit], cycles: &[Cycle], own: &Palette) -> Vec<Self> {
        let change = |indices: RangeInclusive<u8>, effect| Self {
            first: *indices.start(),
            colors: indices.map(|index| HexColor(own[index])).collect(),
            effect,
        };
        let edits = edits.iter().map(|edit| match *edit {
            ColorEdit::Set { color, .. } => change(edit.indices(), Effect::Set(HexColor(color))),
            ColorEdit::TurnHue { degrees, .. } => change(edit.indices(), Effect::TurnHue(degrees)),
        });
        edits.chain(cycles.iter().map(|&cycle| change(cycle.indices(), Effect::Cycle(cycle)))).collect()
    }

    pub fn place(changes: &[Self], own: &Palette) -> PlacedChanges {
        let own = own.colors().map(Rgb::oklab);
        let mut placed = PlacedChanges::default();
        for change in changes {
            let Some((first, last)) = change.find_in(&own).map(RangeInclusive::into_inner) else {
                placed.absent.push(change.clone());
                continue;
            };
            match change.effect {
                Effect::Set(HexColor(color)) => placed.edits.push(ColorEdit::Set { index: first, color }),
                Effect::TurnHue(degrees) => {
                    placed.edits.push(ColorEdit::TurnHue { ramp: first..=last, degrees })
                }
                Effect::Cycle(mut cycle) => {
                    cycle.first = first;
                    cycle.last = last;
                    placed.cycles.push(cycle);
                }
            }
        }
        placed
    }

    /// All of a run is found or none of it, since a ramp that is half changed looks broken.
    fn find_in(&self, own: &[glam::Vec3; 256]) -> Option<RangeInclusive<u8>> {
        let run = Vec::from_iter(self.colors.iter().map(|color| color.0.oklab()));
        let last_offset = u8::try_from(run.len().checked_sub(1)?).ok()?;
        let difference_at = |first: u8| {
            let pairs = run.iter().zip(&own[first.into()..]);
            pairs.map(|(color, other)| color.distance(*other)).sum::<f32>() / run.len() as f32
        };
        let mut starts = 0..=u8::MAX - last_offset;
        let is_in_place = starts.contains(&self.first) && difference_at(self.first) <= ALIKE_IN_PLACE;
        let first = if is_in_place {
            self.first
        } else {
            starts.find(|&first| difference_at(first) <= ALIKE_ELSEWHERE)?
        };
        Some(first..=first + last_offset)
    }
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
