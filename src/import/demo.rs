//! The recorded play that runs behind the launcher.

use crate::game::replay::Replay;

/// A run through the first level of Saltwind.
pub fn demo() -> Replay {
    Replay::parse(include_bytes!("../../assets/demo.replay")).expect("the built-in replay is valid")
}
