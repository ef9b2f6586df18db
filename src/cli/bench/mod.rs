//! Measures the renderers on seeded scenes, through the same draw list and pipelines as the games.

mod chart;
mod command;
mod live;
mod measure;
pub mod report;
mod scenes;
mod workload;

pub use chart::draw_chart;
pub use command::Bench;
pub use live::Live;
pub use measure::{Measurement, Plan, measure, most_at_60_fps};
pub use workload::Workload;
