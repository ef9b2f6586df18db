//! The recorded play that the program holds.

use crate::game::replay::Replay;

/// A run through the first level of Saltwind.
pub fn demo() -> Replay {
    Replay::parse(include_bytes!("../../assets/demo.replay")).expect("the built-in replay is valid")
}

/// A run that ends on the moment of Saltwind that takes longest to draw.
pub fn busiest_moment() -> Replay {
    Replay::parse(include_bytes!("../../assets/busiest.replay")).expect("the built-in replay is valid")
}
