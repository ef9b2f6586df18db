use serde::{Deserialize, Serialize};

use super::{Keys, Scene, Turn};
use crate::rpg::content::{Id, Slide};
use crate::rpg::world::World;

/// An ending's slides.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finale {
    pub ending: Id,
    slide: usize,
    pub ticks: u32,
}

impl Finale {
    /// So that the key which ended the story does not skip its first slide.
    const DEAF_TICKS: u32 = 30;

    pub(super) fn open(ending: Id, world: &mut World) -> Scene {
        world.state.music = world.content.endings.get(&ending).and_then(|ending| ending.music);
        Scene::Finale(Self { ending, slide: 0, ticks: 0 })
    }

    pub fn slide<'a>(&self, world: &'a World) -> Option<&'a Slide> {
        world.content.endings.get(&self.ending)?.slides.get(self.slide)
    }

    pub(super) fn update(&mut self, keys: &Keys, world: &mut World) -> Turn {
        world.fade_in();
        self.ticks += 1;
        let Some(slide) = self.slide(world) else { return Turn::Reset(Scene::title(world)) };
        if slide.ticks.is_some_and(|ticks| self.ticks >= ticks)
            || keys.goes_on() && self.ticks > Self::DEAF_TICKS
        {
            let fades = slide.ticks.is_some_and(|ticks| ticks > Self::DEAF_TICKS);
            (self.slide, self.ticks) = (self.slide + 1, 0);
            world.state.shade = if fades { World::BLACK } else { 0 };
        }
        Turn::Stay
    }
}
