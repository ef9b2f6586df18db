//! The figures: one jointed body, dressed for each person and turned to the four facings.

mod body;
mod head;
pub mod people;
mod pose;
pub mod weapons;
mod wolf;

use glam::DAffine3;

use crate::Sheet;
use crate::model::Model;
use people::PEOPLE;
pub use pose::Action;

/// In degrees from facing us. Those who face down turn a little short, to show more of the face.
const FACINGS: [f64; 4] = [-135.0, -38.0, 135.0, 38.0];

fn sheet(
    name: String,
    [width, height]: [i32; 2],
    actions: &[Action],
    build: impl Fn(&mut Model, Action),
) -> Sheet {
    let draw = |facing: f64, action| {
        let mut model = Model::new(width, height, 12);
        model.casts_shadows = false;
        model.frame = DAffine3::from_rotation_z(facing.to_radians());
        build(&mut model, action);
        model.render()
    };
    let frames =
        FACINGS.iter().flat_map(|&facing| actions.iter().map(move |&action| draw(facing, action))).collect();
    Sheet { name, frames, columns: actions.len() as i32 }
}

fn sheets_of(name: &str, fights: bool, build: impl Fn(&mut Model, Action)) -> Vec<Sheet> {
    let walk: Vec<_> = [Action::Stand].into_iter().chain((0..6).map(Action::Walk)).collect();
    let mut sheets = vec![sheet(format!("figures/{name}"), [64, 72], &walk, &build)];
    if fights {
        sheets.push(sheet(
            format!("attacks/{name}"),
            [96, 88],
            &[0, 1, 2, 3, 4, 5].map(Action::Attack),
            &build,
        ));
    }
    sheets
}

pub fn sheets() -> Vec<Sheet> {
    let people = PEOPLE.iter().flat_map(|person| {
        sheets_of(person.name, person.weapon.fights(), |model, action| person.build(model, action))
    });
    people.chain(sheets_of("wolf", true, wolf::build)).collect()
}
