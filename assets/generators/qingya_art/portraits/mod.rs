//! A bust of everyone who speaks, in the colors of their figure.

mod companions;
mod face;
mod foes;
mod hats;
mod villagers;

use crate::cast::people::PEOPLE;
use crate::tools::canvas::Canvas;
use crate::tools::paint::sprite;
use face::Portrait;

/// A person's name, and what paints them.
type Painter = (&'static str, fn(&mut Portrait));

pub fn pictures() -> Vec<(String, Canvas)> {
    let draw = |&(name, paint): &Painter| {
        let person = *PEOPLE.iter().find(|person| person.name == name).expect("every portrait has a figure");
        (format!("portraits/{name}"), sprite(64, 64, |canvas| paint(&mut Portrait { canvas, person })))
    };
    [companions::PORTRAITS, foes::PORTRAITS, villagers::PORTRAITS].into_iter().flatten().map(draw).collect()
}
