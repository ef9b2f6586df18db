//! The drawing tools that the games' art generators share.

pub mod canvas;
pub mod noise;
pub mod paint;
pub mod png_file;
pub mod ramp;
pub mod shape;
pub mod voronoi;
