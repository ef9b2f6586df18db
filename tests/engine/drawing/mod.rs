//! Transforms, tile maps, rasters and light, on both renderers. With no adapter these fail; they do not skip.

mod art;
mod costs;
mod crowds;
mod documented;
mod effects;
mod embedding;
mod extremes;
mod fitting;
