use crate::draw::{Atlas, DrawList, Frame, ParticlePool};

/// What frames are made from.
#[derive(Default)]
pub struct Stage {
    pub atlas: Atlas,
    pub particles: ParticlePool,
    pub list: DrawList,
}

impl Stage {
    pub fn finish(&mut self) -> Frame<'_> {
        self.list.finish(&self.atlas, &self.particles)
    }
}
