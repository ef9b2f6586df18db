//! The drawing tools that the games' art generators share.

#![allow(dead_code, reason = "each generator uses only some of the tools")]

pub mod canvas;
pub mod noise;
pub mod paint;
pub mod png_file;
pub mod ramp;
pub mod shape;
