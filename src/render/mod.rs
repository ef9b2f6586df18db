//! The two renderers. Each draws the same frame to the same pixels.

#[warn(missing_docs)]
pub mod gpu;
pub mod software;
