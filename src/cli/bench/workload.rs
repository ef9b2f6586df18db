//! The standard workloads: their names, their counts and their limits.

use serde::{Deserialize, Serialize};

use super::crowds::{Spinning, Sprites};
use super::effects::{Lights, Scanlines, TileMaps};
use super::scenes::{Empty, LoadedScene, PaletteSwaps, Particles, Scene, Tiles};
use crate::draw::{Atlas, DrawList, ParticlePool};
use crate::runtime::settings::FilterSetting;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Workload {
    #[default]
    Empty,
    Sprites,
    Spin,
    Glass,
    Particles,
    Tiles,
    Palette,
    Maps,
    Scanlines,
    Lights,
    Saltwind,
    Smooth,
    Crt,
}

impl Workload {
    pub const ALL: [Self; 13] = [
        Self::Empty,
        Self::Sprites,
        Self::Spin,
        Self::Glass,
        Self::Particles,
        Self::Tiles,
        Self::Palette,
        Self::Maps,
        Self::Scanlines,
        Self::Lights,
        Self::Saltwind,
        Self::Smooth,
        Self::Crt,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Sprites => "sprites",
            Self::Spin => "spin",
            Self::Glass => "glass",
            Self::Particles => "particles",
            Self::Tiles => "tiles",
            Self::Palette => "palette",
            Self::Maps => "maps",
            Self::Scanlines => "scanlines",
            Self::Lights => "lights",
            Self::Saltwind => "saltwind",
            Self::Smooth => "smooth",
            Self::Crt => "crt",
        }
    }

    /// Who does the work of a frame.
    pub fn description(self) -> &'static str {
        match self {
            Self::Empty => "the background alone",
            Self::Sprites => "the CPU moves every sprite and sends it again on each frame",
            Self::Spin => "the same sprites, each turned and scaled",
            Self::Glass => "the same sprites at half opacity, so that none hides another",
            Self::Particles => {
                "the renderer derives every particle from its emitter; nothing is sent for them"
            }
            Self::Tiles => "the CPU lists the visible tiles of three scrolling planes on each frame",
            Self::Palette => {
                "the CPU makes a new palette on each frame for 2,000 images, 510 of them in view"
            }
            Self::Maps => "the same three planes as tile maps, at one quad each",
            Self::Scanlines => {
                "those maps through a raster that scrolls every line and recolours half of them"
            }
            Self::Lights => "the first of those maps under moving lights, with shadows from one cell in five",
            Self::Saltwind => "the game draws its busiest moment, with its lights, water and particles",
            Self::Smooth => "the same moment through the smooth filter",
            Self::Crt => "the same moment through the CRT filter",
        }
    }

    /// The standard counts. Those that have no count have the one count 0.
    pub fn counts(self) -> &'static [u32] {
        match self {
            Self::Sprites | Self::Spin | Self::Glass => &[10_000, 100_000],
            Self::Particles => &[100_000, 1_000_000],
            Self::Lights => &[16, 256],
            _ => &[0],
        }
    }

    pub fn max_count(self) -> u32 {
        match self {
            // The rest is for text drawn over them.
            Self::Sprites | Self::Glass => DrawList::MAX_SPRITES as u32 - 1_000_000,
            Self::Spin => DrawList::MAX_SHAPES as u32,
            Self::Particles => ParticlePool::MAX_PARTICLES,
            Self::Lights => DrawList::MAX_LIGHTS as u32,
            _ => 0,
        }
    }

    pub fn filter(self) -> Option<FilterSetting> {
        match self {
            Self::Smooth => Some(FilterSetting::Smooth),
            Self::Crt => Some(FilterSetting::Crt),
            _ => None,
        }
    }

    /// Builds the seeded scene as it is at tick 0. `None` for a workload that is a moment of Saltwind.
    pub fn load(self, count: u32, atlas: &mut Atlas) -> Option<LoadedScene> {
        let images = atlas.group();
        let scene: Box<dyn Scene> = match self {
            Self::Empty => Box::new(Empty),
            Self::Sprites => Box::new(Sprites::new(count, u8::MAX, atlas, &images)),
            Self::Spin => Box::new(Spinning::new(count, atlas, &images)),
            Self::Glass => Box::new(Sprites::new(count, 128, atlas, &images)),
            Self::Particles => Box::new(Particles { count }),
            Self::Tiles => Box::new(Tiles::new(atlas, &images)),
            Self::Palette => Box::new(PaletteSwaps::new(atlas, &images)),
            Self::Maps => Box::new(TileMaps(Tiles::new(atlas, &images))),
            Self::Scanlines => Box::new(Scanlines(TileMaps(Tiles::new(atlas, &images)))),
            Self::Lights => Box::new(Lights { maps: TileMaps(Tiles::new(atlas, &images)), count }),
            Self::Saltwind | Self::Smooth | Self::Crt => return None,
        };
        Some(LoadedScene::new(scene))
    }
}
