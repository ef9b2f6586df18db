//! The names by which a level places effects. Their fields are the keys that a file in `effects/` has.

use glam::IVec2;
use toml::{Table, Value};

use super::context::LevelContext;
use super::error::{LevelTextError, Result};
use super::words::Field;
use crate::base::Rect;
use crate::formats::map::{EffectSource, PlacedEffect};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EffectKind {
    Light,
    Lines,
    Particles,
    /// One that a file in `effects/` has named.
    Named,
}

impl EffectKind {
    pub const ALL: [Self; 4] = [Self::Light, Self::Lines, Self::Particles, Self::Named];

    /// What a level calls it. A game's own logic of the same name goes first.
    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Lines => "lines",
            Self::Particles => "particles",
            Self::Named => "effect",
        }
    }
}

/// These are text even if they are all digits.
const TEXT_FIELDS: [&str; 2] = ["color", "picture"];
const MAX_SIDE_TILES: i32 = 10_000;
const MAX_SHIFT_PX: i32 = 10_000;

/// `area` is where it is, before any fields. `width` and `height` count tiles from the cell that holds that.
pub fn build(
    kind: EffectKind,
    fields: &[Field],
    mut area: Rect,
    tile_size: IVec2,
    context: &dyn LevelContext,
) -> Result<PlacedEffect> {
    let is_point = area.size() == IVec2::ONE;
    let mut tiles = (kind == EffectKind::Lines && is_point).then_some(IVec2::ONE);
    let mut shift = IVec2::ZERO;
    let mut keys = Table::new();
    for field in fields {
        match field.name.as_str() {
            "width" => tiles.get_or_insert(IVec2::ONE).x = field.number(1..=MAX_SIDE_TILES)?,
            "height" => tiles.get_or_insert(IVec2::ONE).y = field.number(1..=MAX_SIDE_TILES)?,
            "dx" => shift.x = field.number(-MAX_SHIFT_PX..=MAX_SHIFT_PX)?,
            "dy" => shift.y = field.number(-MAX_SHIFT_PX..=MAX_SHIFT_PX)?,
            name if kind == EffectKind::Named || TEXT_FIELDS.contains(&name) => {
                keys.insert(name.into(), field.value.as_str().into());
            }
            name => {
                keys.insert(name.into(), value_of(&field.value));
            }
        }
    }
    if let Some(tiles) = tiles {
        area = Rect::with_size(area.min().div_euclid(tile_size) * tile_size, tiles * tile_size);
    }

    let source = if kind == EffectKind::Named {
        match keys.remove("name") {
            Some(Value::String(name)) if keys.is_empty() => EffectSource::Named(name),
            _ => return Err(LevelTextError::WrongWords { example: "effect name=NAME width=3 height=2" }),
        }
    } else {
        let table = Table::from_iter([(kind.name().into(), keys.into())]);
        context.check_effect(&table).map_err(LevelTextError::BadEffect)?;
        EffectSource::Table(table)
    };
    Ok(PlacedEffect { area: area.moved(shift), source })
}

/// A field with no value is a switch that is on.
fn value_of(typed: &str) -> Value {
    if typed.contains(',') {
        return Value::Array(typed.split(',').map(value_of).collect());
    }
    match typed.trim().to_lowercase().as_str() {
        "" | "true" | "yes" | "on" => true.into(),
        "false" | "no" | "off" => false.into(),
        word => word.parse::<i64>().map_or_else(|_| word.into(), Value::from),
    }
}
