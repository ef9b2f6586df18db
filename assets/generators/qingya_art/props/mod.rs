//! Things that stand on one cell.

mod indoors;
pub mod miniatures;
pub mod mountains;
pub mod plants;
pub mod rocks;
pub mod village;

use crate::Sheet;
use crate::model::Model;

pub struct Prop {
    name: &'static str,
    variants: i32,
    /// The half width of its shadow on the ground.
    shadow_radius: i32,
    /// Builds one variant.
    build: fn(&mut Model, i32),
}

pub fn sheets() -> Vec<Sheet> {
    let sheet = |&Prop { name, variants, shadow_radius, build }: &Prop| {
        Sheet::of(format!("props/{name}"), variants, |variant| {
            let mut model = Model::new(96, 128, 12);
            model.shadow_radius = shadow_radius.into();
            build(&mut model, variant);
            model.render()
        })
    };
    [plants::PROPS, rocks::PROPS, village::PROPS, indoors::PROPS, miniatures::PROPS, mountains::PROPS]
        .into_iter()
        .flatten()
        .map(sheet)
        .collect()
}
