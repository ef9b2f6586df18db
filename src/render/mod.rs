//! The two renderers, each of which draws the same frame to the same pixels, and picking.
//!
//! Nothing else reads the bytes of a frame's instances.

mod crt_beam;
#[warn(missing_docs)]
pub mod gpu;
mod pick;
pub mod software;
mod source;
#[cfg(test)]
mod tests;

pub use pick::index_at;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RendererKind {
    Gpu,
    Software,
}
