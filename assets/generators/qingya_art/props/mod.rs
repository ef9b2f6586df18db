//! Things that stand on one cell.

mod indoors;
pub mod miniatures;
pub mod mountains;
pub mod plants;
pub mod rocks;
pub mod village;

use crate::Sheet;
use crate::model::Model;

/// A name, the number of variants, the half width of its shadow, and what builds a variant.
type Prop = (&'static str, i32, i32, fn(&mut Model, i32));

pub fn sheets() -> Vec<Sheet> {
    let sheet = |&(name, variants, footing, build): &Prop| {
        Sheet::of(format!("props/{name}"), variants, |variant| {
            let mut model = Model::new(96, 128, 12);
            model.footing = footing.into();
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
