//! Keeps the tables' numbers within what the rules' 32-bit sums can take, whoever wrote them.

use toml::de::{DeTable, DeValue};

use super::Finding;

const MOST: i64 = 30_000;
/// These may be a hundred times that.
const LARGE: [&str; 6] = ["extra_life_every", "max_power", "max_carry", "points", "power", "seed"];
/// These are boxes, offsets and directions. Nothing else may be negative.
const SIGNED: &[&str] = &[
    "area",
    "boxes",
    "rope_ends",
    "grip",
    "stations",
    "at",
    "body",
    "carried_at",
    "death_leap",
    "ducked_body",
    "ducked_hit_box",
    "hit_box",
    "keg_carried_at",
    "last_digit",
    "left",
    "muzzle",
    "offset",
    "position",
    "right",
    "rope_grip",
    "stacked_box",
    "strongest",
    "strongest_throw",
    "top",
    "touch",
    "touch_box",
    "velocity",
    "velocity_x",
    "velocity_y",
    "weakest",
    "weakest_throw",
    "z",
];
/// Only a particle may fall upwards, fly inwards or turn back.
const SIGNED_IN_EFFECTS: [&str; 6] = ["angle", "cone", "floor", "gravity", "speed", "spin"];

/// Fails at the first number that is out of range.
pub fn check(document: &DeTable) -> Result<(), Finding> {
    check_table(document, false)
}

fn check_table(table: &DeTable, in_effects: bool) -> Result<(), Finding> {
    for (name, value) in table {
        let name = name.get_ref();
        check_value(name, value, in_effects || name == "effects")?;
    }
    Ok(())
}

fn check_value(name: &str, value: &toml::Spanned<DeValue>, in_effects: bool) -> Result<(), Finding> {
    match value.get_ref() {
        DeValue::Table(table) => check_table(table, in_effects)?,
        DeValue::Array(values) => {
            for value in values {
                check_value(name, value, in_effects)?;
            }
        }
        DeValue::Integer(number) => {
            let most = if LARGE.contains(&name) { 100 * MOST } else { MOST };
            let is_signed = SIGNED.contains(&name) || in_effects && SIGNED_IN_EFFECTS.contains(&name);
            let least = if is_signed { -most } else { 0 };
            let parsed = i64::from_str_radix(number.as_str(), number.radix());
            if !parsed.is_ok_and(|number| (least..=most).contains(&number)) {
                let message = format!("`{name}` must be from {least} to {most}");
                return Err(Finding { offset: value.span().start, message });
            }
        }
        _ => {}
    }
    Ok(())
}
