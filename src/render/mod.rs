//! The two renderers, each of which draws the same frame to the same pixels, and picking.
//!
//! Nothing else reads the bytes of a frame's instances.

#[warn(missing_docs)]
pub mod gpu;
mod pick;
mod quad;
pub mod software;

pub use pick::index_at;
