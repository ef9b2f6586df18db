//! Transforms, tile maps, rasters and light, on both renderers. With no adapter these fail; they do not skip.

mod art;
mod documented;
mod effects;
mod extremes;
mod fitting;
