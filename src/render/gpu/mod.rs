//! The GPU renderer, and the only user of wgpu.

mod blocking;
mod buffer;
mod context;
mod cull;
mod offscreen;
mod painter;
mod pipelines;
mod readback;
mod resample;
mod scene;
#[cfg(feature = "window")]
mod surface;
mod textures;
mod timer;

pub use context::Power;
pub use offscreen::{GpuRenderer, TargetEncoding};
#[cfg(feature = "window")]
pub use surface::{GpuSurface, SurfaceOptions};
