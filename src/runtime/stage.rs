use crate::base::Palette;
use crate::draw::{Atlas, Batch, DrawList, Frame, ParticlePool, Quad};
use crate::ui::{Canvas, Kit};

/// What frames are made from.
#[derive(Default)]
pub struct Stage {
    pub atlas: Atlas,
    pub particles: ParticlePool,
    pub list: DrawList,
    /// How far the picture is moved to the right under the menus, in their pixels.
    pub aside: f32,
    /// A list of their own lets menus have pixels of their own size.
    menus: DrawList,
    /// Both lists as one frame.
    joined: (Vec<Palette>, Vec<Quad>, Vec<Batch>),
}

impl Stage {
    /// Begins the menus, over the list that was last begun.
    pub fn canvas<'a>(&'a mut self, kit: &'a mut Kit) -> Canvas<'a> {
        Canvas::begin(self.list.layout().for_menus(), kit, &mut self.atlas, &mut self.menus)
    }

    /// [`Self::aside`] in whole game pixels.
    pub fn shift(&self) -> i32 {
        let layout = self.list.layout();
        (self.aside * layout.for_menus().zoom() as f32) as i32 / layout.zoom() as i32
    }

    pub fn finish(&mut self) -> Frame<'_> {
        let shift = self.shift();
        let [under, over] =
            [&mut self.list, &mut self.menus].map(|list| list.finish(&self.atlas, &self.particles));
        if over.quads.is_empty() {
            return under;
        }
        let (palettes, quads, batches) = &mut self.joined;
        let first_row = under.palettes.len().min(DrawList::MAX_PALETTES - over.palettes.len());
        refill(palettes, &under.palettes[..first_row]).extend_from_slice(over.palettes);
        refill(quads, under.quads);
        let across = (shift * under.layout.zoom() as i32) as i16;
        quads.iter_mut().for_each(|quad| quad.position[0] = quad.position[0].saturating_add(across));
        let mut particle_view = under.particle_view;
        particle_view.camera.x = particle_view.camera.x.wrapping_sub(shift * 256);
        quads.extend(over.quads.iter().map(|quad| Quad { row: quad.row + first_row as u8, ..*quad }));
        refill(batches, under.batches)
            .push(Batch::Quads { range: under.quads.len() as u32..quads.len() as u32, blends: true });
        Frame { palettes, quads, batches, particle_view, ..under }
    }
}

fn refill<'a, T: Clone>(kept: &'a mut Vec<T>, items: &[T]) -> &'a mut Vec<T> {
    items.clone_into(kept);
    kept
}
