//! The GPU renderer, and the only user of wgpu.

mod adapters;
mod background;
mod blocking;
mod buffer;
mod context;
mod embedded;
mod fit;
mod instances;
mod light;
mod offscreen;
mod painter;
mod part;
mod particles;
mod pipelines;
mod post;
mod readback;
mod scene;
mod scene_pipelines;
#[cfg(feature = "window")]
mod surface;
mod table;
mod target;
mod target_format;
mod textures;
mod timer;
mod uniforms;
mod uploads;

pub use adapters::Power;
pub use embedded::EmbeddedRenderer;
pub use offscreen::{GpuRenderer, TargetEncoding};
#[cfg(feature = "window")]
pub use surface::{GpuSurface, SurfaceOptions};
pub use target_format::TargetFormat;
