//! The GPU renderer, and the only user of wgpu.

mod blocking;
mod buffer;
mod context;
mod light;
mod offscreen;
mod painter;
mod part;
mod particles;
mod pipelines;
mod readback;
mod resample;
mod scene;
mod scene_pipelines;
#[cfg(feature = "window")]
mod surface;
mod table;
mod textures;
mod timer;
mod uniforms;

pub use context::Power;
pub use offscreen::{GpuRenderer, TargetEncoding};
#[cfg(feature = "window")]
pub use surface::{GpuSurface, SurfaceOptions};
