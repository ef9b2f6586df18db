//! An object's named fields, which fill the same record as a WWD's numbered ones.

use glam::IVec2;

use super::{Named, Outcome, Surroundings};
use crate::base::Rect;
use crate::formats::map::Object;
use crate::formats::text::{number, unknown};

pub const NAMES: [&str; 27] = [
    "image",
    "frame",
    "animation",
    "sound",
    "text",
    "z",
    "dx",
    "dy",
    "flip",
    "hidden",
    "still",
    "always",
    "left",
    "right",
    "up",
    "down",
    "speed",
    "direction",
    "on",
    "off",
    "phase",
    "length",
    "loot",
    "health",
    "damage",
    "volume",
    "smarts",
];

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub value: String,
}

impl Field {
    pub fn parse(word: &str) -> Self {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        Self { name: name.to_lowercase(), value: value.into() }
    }

    pub fn check_name(&self) -> Outcome {
        if NAMES.contains(&self.name.as_str()) { Ok(()) } else { Err(unknown("field", &self.name, NAMES)) }
    }

    /// What a field such as `flip` is set to. `None` if its value is neither a yes nor a no.
    pub fn switch(&self) -> Option<bool> {
        match self.value.to_lowercase().as_str() {
            "" | "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        }
    }

    pub fn is_on(&self) -> bool {
        self.switch() != Some(false)
    }
}

/// Splits at spaces, except within quotes and around `=` and `,`. A word that starts with `#` ends the line.
pub fn split_words(text: &str) -> Outcome<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    let mut follows_space = true;
    let mut follows_glue = false;
    for letter in text.chars() {
        let is_quote = matches!(letter, '"' | '”') || letter == '“' && !is_quoted;
        if !is_quoted {
            if letter == '#' && follows_space {
                break;
            }
            if letter.is_whitespace() {
                follows_space = true;
                continue;
            }
            let is_glue = matches!(letter, '=' | ',');
            if follows_space && !is_glue && !follows_glue {
                words.extend(word.take());
            }
            follows_space = false;
            follows_glue = is_glue;
        }
        is_quoted ^= is_quote;
        word.get_or_insert_default().extend((!is_quote).then_some(letter));
    }
    words.extend(word);
    if is_quoted { Err("a quote is not closed".into()) } else { Ok(words) }
}

/// `7` or `3-9`.
pub fn range(word: &str, most: u32) -> Outcome<(u32, u32)> {
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let first = number(first, 0, most)?;
    Ok((first, number(last, first, most)?))
}

/// Later fields override earlier ones. Distances are in tiles, and `dx` and `dy` in pixels.
pub fn build(
    logic: &str,
    fields: &[Field],
    position: IVec2,
    tile: IVec2,
    surroundings: &dyn Surroundings,
) -> Outcome<Object> {
    let mut object = Object { logic: logic.into(), image_set: logic.into(), frame: -1, ..Object::default() };
    let (mut offset, mut reach) = (IVec2::ZERO, [None; 4]);
    for field in fields {
        let Field { name, value } = field;
        let amount = || number(value, -1_000_000, 1_000_000).map_err(|cause| format!("{name}: {cause}"));
        let tiles =
            || number(value, 0, 1000).map(|tiles| tiles * tile.x).map_err(|cause| format!("{name}: {cause}"));
        let flag = |bit: i32| if field.is_on() { bit } else { 0 };
        match name.as_str() {
            "image" => object.image_set = value.clone(),
            "frame" => object.frame = amount()?,
            "animation" | "sound" => object.animation = value.clone(),
            "text" => object.text = value.clone(),
            "z" => object.z = amount()?,
            "dx" => offset.x = amount()?,
            "dy" => offset.y = amount()?,
            "flip" => object.draw_flags |= flag(Object::MIRRORED),
            "hidden" => object.draw_flags |= flag(Object::HIDDEN),
            "still" => object.user[0] = flag(1),
            "always" => object.dynamic_flags |= flag(Object::ALWAYS_ACTIVE),
            "left" => reach[0] = Some(tiles()?),
            "up" => reach[1] = Some(tiles()?),
            "right" => reach[2] = Some(tiles()?),
            "down" => reach[3] = Some(tiles()?),
            "speed" => object.speed_xy = IVec2::splat(amount()?),
            "direction" => object.direction = amount()?,
            "on" => object.speed_xy.x = amount()?,
            "off" => object.speed_xy.y = amount()?,
            "phase" => object.speed = amount()?,
            "length" => object.extent.y = tiles()?,
            "loot" => set_loot(&mut object, value, surroundings)?,
            "health" => object.health = amount()?,
            "damage" | "volume" => object.damage = amount()?,
            "smarts" => object.smarts = amount()?,
            _ => return Err(unknown("field", name, NAMES)),
        }
    }
    object.position = position + offset;
    let ends = |axis: usize| match (reach[axis], reach[axis + 2]) {
        (None, None) => (0, 0),
        (before, after) => {
            (object.position[axis] - before.unwrap_or(0), object.position[axis] + after.unwrap_or(0))
        }
    };
    let ((left, right), (top, bottom)) = (ends(0), ends(1));
    object.limits = Rect::new(left, top, right, bottom);
    Ok(object)
}

fn set_loot(object: &mut Object, names: &str, surroundings: &dyn Surroundings) -> Outcome {
    let id_of = |name: &str| {
        name.parse().ok().or_else(|| surroundings.loot_id(name)).ok_or_else(|| {
            let sets = surroundings.names(Named::ImageSet);
            unknown(
                "loot",
                name,
                sets.iter().map(String::as_str).filter(|set| surroundings.loot_id(set).is_some()),
            )
        })
    };
    let ids = names.split(',').map(|name| id_of(name.trim())).collect::<Outcome<Vec<i32>>>()?;
    if ids.len() > 9 {
        return Err("there is room for nine pieces of loot".into());
    }
    let slot = |at: usize| ids.get(at).copied().unwrap_or(0);
    object.powerup = slot(0);
    object.user_rects = [1, 5].map(|first| Rect::from(std::array::from_fn(|at| slot(first + at))));
    Ok(())
}

/// Moves an object down, with the limits that it has.
pub fn shift(object: &mut Object, down: IVec2) {
    object.position += down;
    if (object.limits.top, object.limits.bottom) != (0, 0) {
        object.limits = object.limits.moved(down);
    }
}
