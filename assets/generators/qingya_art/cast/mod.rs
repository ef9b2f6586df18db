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

/// A row for each facing and a column for each action.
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

fn walk_sheet(name: &str, build: impl Fn(&mut Model, Action)) -> Sheet {
    let mut actions = vec![Action::Stand];
    actions.extend((0..6).map(Action::Walk));
    sheet(format!("figures/{name}"), [64, 72], &actions, build)
}

fn attack_sheet(name: &str, build: impl Fn(&mut Model, Action)) -> Sheet {
    let actions = [0, 1, 2, 3, 4, 5].map(Action::Attack);
    sheet(format!("attacks/{name}"), [96, 88], &actions, build)
}

pub fn sheets() -> Vec<Sheet> {
    let mut sheets = vec![walk_sheet("wolf", wolf::build), attack_sheet("wolf", wolf::build)];
    for person in &PEOPLE {
        let build = |model: &mut Model, action| person.build(model, action);
        sheets.push(walk_sheet(person.name, build));
        if person.weapon.fights() {
            sheets.push(attack_sheet(person.name, build));
        }
    }
    sheets
}
