//! `palcade bench`: measures the renderers on seeded scenes, through the same draw list as the games.

mod chart;
mod command;
mod crowds;
mod effects;
mod machine;
mod measure;
mod picture;
mod report;
mod scenes;
mod search;
mod showcase;
mod subject;
mod workload;

pub(super) use command::Bench;
pub use crowds::Sprites;
pub use scenes::Scene;
pub(super) use showcase::{Showcase, ShowcaseOptions};
