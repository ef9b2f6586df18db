//! The interface of each layer, for this package's own program, tests and benchmarks.
//!
//! It is no part of the public interface, and may change in any release. Each layer is a library to those
//! above it, so it is whole in any build that has it, whichever of those above are there to use it.

#[cfg(feature = "cli")]
pub use crate::cli::{bench, launcher, main};

macro_rules! export {
    ($($layer:ident),+) => {
        $(pub mod $layer {
            pub use crate::$layer::*;
        })+
    };
}

export!(base, formats, text, ui, input, game, render);
#[cfg(any(feature = "window", feature = "games"))]
export!(vfs);
#[cfg(feature = "games")]
export!(platformer, rpg, import);
#[cfg(feature = "window")]
export!(audio, runtime, frontend);
#[cfg(feature = "cli")]
export!(viewer);

/// [`assets!`](crate::assets) expands to this, so that a game needs no other dependency.
#[cfg(feature = "window")]
pub use include_dir;
