//! What a result was measured on.

use std::env::consts::{ARCH, OS};
use std::fmt;

use glam::UVec2;
use serde::{Deserialize, Serialize};

/// A result of the first release has only the adapter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Machine {
    /// The output's, such as `1920x1080`.
    pub resolution: String,
    /// With its API and its driver.
    pub adapter: String,
    pub build: String,
    pub system: String,
}

impl Machine {
    pub fn new(output: UVec2, adapter: String) -> Self {
        let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
        Self {
            resolution: format!("{}x{}", output.x, output.y),
            adapter,
            build: format!("palcade {}, {profile} build", env!("CARGO_PKG_VERSION")),
            system: system(),
        }
    }
}

fn system() -> String {
    let processors = sysinfo::RefreshKind::nothing().with_cpu(sysinfo::CpuRefreshKind::nothing());
    let system = sysinfo::System::new_with_specifics(processors);
    let first_cpu = system.as_ref().ok().and_then(|system| system.cpus().first());
    let processor = first_cpu.map_or("an unknown processor", |cpu| cpu.brand().trim());
    let name = sysinfo::System::long_os_version().unwrap_or_else(|_| OS.into());
    format!("{name} on {ARCH}, {processor}, {} threads", rayon::current_num_threads())
}

/// Three lines.
impl fmt::Display for Machine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} on {}\n{}\n{}", self.resolution, self.adapter, self.system, self.build)
    }
}
