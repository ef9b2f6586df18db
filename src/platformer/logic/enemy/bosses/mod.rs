//! Captain Claw's eight bosses, and the creatures that fight beside them.

mod aquatis;
mod gabriel;
mod katherine;
mod marrow;
mod omar;
mod parrot;
mod raux;
mod red_tail;
mod tentacle;
mod wolvington;

pub use aquatis::Aquatis;
pub use gabriel::Gabriel;
pub use katherine::Katherine;
pub use marrow::Marrow;
pub use omar::Omar;
pub use parrot::Parrot;
pub use raux::Raux;
pub use red_tail::RedTail;
pub use tentacle::Tentacle;
pub use wolvington::Wolvington;
