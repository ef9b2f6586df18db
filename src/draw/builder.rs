//! The owner of everything that frames are made from.

use super::atlas::Atlas;
use super::frame::Frame;
use super::list::DrawList;
use super::particles::ParticlePool;
use crate::base::Palette;

/// Holds the images and particles that last from frame to frame, and the two lists that each frame fills.
#[derive(Default)]
pub struct FrameBuilder {
    pub atlas: Atlas,
    pub particles: ParticlePool,
    /// What the game draws.
    pub list: DrawList,
    /// How far the world is moved to the right to make room for a menu, in the menus' pixels.
    pub world_shift: f32,
    /// A list of their own lets menus have pixels of their own size.
    pub menus: DrawList,
}

impl FrameBuilder {
    /// Starts the menus afresh, over the world that was last begun.
    pub fn begin_menus(&mut self) -> &mut DrawList {
        self.menus.begin(self.list.layout().for_menus(), &Palette::default());
        &mut self.menus
    }

    /// [`Self::world_shift`] in whole game pixels.
    pub fn world_shift_px(&self) -> i32 {
        let layout = self.list.layout();
        let output_pixels = self.world_shift * self.menus.layout().zoom() as f32;
        (output_pixels * layout.shown_view().x / layout.shown().x as f32) as i32
    }

    /// The world with the menus over it. Both lists are borrowed, and nothing is copied.
    pub fn finish(&mut self) -> Frame<'_> {
        let shift_px = self.world_shift_px();
        let mut frame = self.list.finish(&self.atlas, &self.particles);
        let menus = self.menus.finish_part(&self.atlas, &self.particles);
        if !menus.batches.is_empty() {
            frame.world.shift = shift_px * frame.world.zoom as i32;
            frame.menus = Some(menus);
        }
        frame
    }
}
