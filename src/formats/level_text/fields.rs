//! An object's named fields, which fill the same record as a WWD's numbered ones.

use glam::IVec2;

use super::context::{LevelContext, NameKind};
use super::effects::EffectKind;
use super::error::{LevelTextError, Result};
use super::words::Field;
use crate::base::Rect;
use crate::formats::map::Object;
use crate::formats::spelling::UnknownWord;

const MAX_AMOUNT: i32 = 1_000_000;
const MAX_DISTANCE_TILES: i32 = 1000;
/// One goes in the record's `powerup`, and four in each of its `user_rects`.
const MAX_LOOT: usize = 9;

pub const FIELD_NAMES: [&str; 27] = [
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

/// A logic, and the fields that an object of it is given.
#[derive(Clone)]
pub struct ObjectTemplate {
    pub logic: String,
    /// Present if it is no logic, but one of the names that place an effect.
    pub effect: Option<EffectKind>,
    pub fields: Vec<Field>,
}

impl ObjectTemplate {
    pub fn new(logic: &str, effect: Option<EffectKind>) -> Self {
        Self { logic: logic.into(), effect, fields: Vec::new() }
    }

    /// It replaces any field of the same name.
    pub fn set(&mut self, field: Field) -> Result<()> {
        if self.effect.is_none() && !FIELD_NAMES.contains(&field.name.as_str()) {
            return Err(unknown_field(&field));
        }
        self.fields.retain(|earlier| earlier.name != field.name);
        self.fields.push(field);
        Ok(())
    }

    pub fn field_bytes(&self) -> usize {
        self.fields.iter().map(|field| field.name.len() + field.value.len()).sum()
    }

    /// Later fields override earlier ones. Distances are in tiles, and `dx` and `dy` in pixels.
    pub fn build(&self, position: IVec2, tile_size: IVec2, context: &dyn LevelContext) -> Result<Object> {
        let logic = &self.logic;
        let mut object =
            Object { logic: logic.clone(), image_set: logic.clone(), frame: -1, ..Object::default() };
        let mut offset = IVec2::ZERO;
        let mut across = Reach::default();
        let mut vertical = Reach::default();
        for field in &self.fields {
            let amount = || field.number(-MAX_AMOUNT..=MAX_AMOUNT);
            let distance_px = || field.number(0..=MAX_DISTANCE_TILES).map(|tiles| tiles * tile_size.x);
            let flag = |bit: i32| if field.is_on() { bit } else { 0 };
            match field.name.as_str() {
                "image" => object.image_set = field.value.clone(),
                "frame" => object.frame = amount()?,
                "animation" | "sound" => object.animation = field.value.clone(),
                "text" => object.text = field.value.clone(),
                "z" => object.z = amount()?,
                "dx" => offset.x = amount()?,
                "dy" => offset.y = amount()?,
                "flip" => object.draw_flags |= flag(Object::MIRRORED),
                "hidden" => object.draw_flags |= flag(Object::HIDDEN),
                "still" => object.user[0] = flag(1),
                "always" => object.dynamic_flags |= flag(Object::ALWAYS_ACTIVE),
                "left" => across.before = Some(distance_px()?),
                "right" => across.after = Some(distance_px()?),
                "up" => vertical.before = Some(distance_px()?),
                "down" => vertical.after = Some(distance_px()?),
                "speed" => object.speed_xy = IVec2::splat(amount()?),
                "direction" => object.direction = amount()?,
                "on" => object.speed_xy.x = amount()?,
                "off" => object.speed_xy.y = amount()?,
                "phase" => object.speed = amount()?,
                "length" => object.extent.y = distance_px()?,
                "loot" => set_loot(&mut object, &field.value, context)?,
                "health" => object.health = amount()?,
                "damage" | "volume" => object.damage = amount()?,
                "smarts" => object.smarts = amount()?,
                _ => return Err(unknown_field(field)),
            }
        }

        object.position = position + offset;
        let (left, right) = across.limits_around(object.position.x);
        let (top, bottom) = vertical.limits_around(object.position.y);
        object.limits = Rect::new(left, top, right, bottom);
        Ok(object)
    }
}

fn unknown_field(field: &Field) -> LevelTextError {
    UnknownWord::new("field", &field.name, FIELD_NAMES).into()
}

/// How many pixels an object may move each way along one axis.
#[derive(Default)]
struct Reach {
    before: Option<i32>,
    after: Option<i32>,
}

impl Reach {
    /// Limits that are both 0 are none.
    fn limits_around(&self, position: i32) -> (i32, i32) {
        if self.before.is_none() && self.after.is_none() {
            return (0, 0);
        }
        (position - self.before.unwrap_or(0), position + self.after.unwrap_or(0))
    }
}

fn set_loot(object: &mut Object, names: &str, context: &dyn LevelContext) -> Result<()> {
    let mut ids = names.split(',').map(|name| loot_id(name.trim(), context)).collect::<Result<Vec<_>>>()?;
    if ids.len() > MAX_LOOT {
        return Err(LevelTextError::TooMuchLoot);
    }
    ids.resize(MAX_LOOT, 0);
    object.powerup = ids[0];
    object.user_rects =
        [Rect::new(ids[1], ids[2], ids[3], ids[4]), Rect::new(ids[5], ids[6], ids[7], ids[8])];
    Ok(())
}

/// Loot goes by its name or by its number.
fn loot_id(name: &str, context: &dyn LevelContext) -> Result<i32> {
    if let Some(id) = name.parse().ok().or_else(|| context.loot_id(name)) {
        return Ok(id);
    }
    let image_sets = context.names(NameKind::ImageSet);
    let known = image_sets.iter().map(String::as_str).filter(|set| context.loot_id(set).is_some());
    Err(UnknownWord::new("loot", name, known).into())
}

/// Moves an object down, with the limits that it has.
pub fn move_down(object: &mut Object, distance_px: i32) {
    object.position.y += distance_px;
    if object.limits.top != 0 || object.limits.bottom != 0 {
        object.limits = object.limits.moved(IVec2::Y * distance_px);
    }
}
