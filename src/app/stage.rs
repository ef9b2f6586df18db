use crate::base::Palette;
use crate::draw::{Atlas, Batch, DrawList, Frame, ParticlePool, Quad};
use crate::ui::{Canvas, Kit};

/// What frames are made from.
#[derive(Default)]
pub struct Stage {
    pub atlas: Atlas,
    pub particles: ParticlePool,
    pub list: DrawList,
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

    pub fn finish(&mut self) -> Frame<'_> {
        let [under, over] =
            [&mut self.list, &mut self.menus].map(|list| list.finish(&self.atlas, &self.particles));
        if over.quads.is_empty() {
            return under;
        }
        let (palettes, quads, batches) = &mut self.joined;
        let first_row = under.palettes.len().min(DrawList::MAX_PALETTES - over.palettes.len());
        refill(palettes, &under.palettes[..first_row]).extend_from_slice(over.palettes);
        refill(quads, under.quads)
            .extend(over.quads.iter().map(|quad| Quad { row: quad.row + first_row as u8, ..*quad }));
        refill(batches, under.batches)
            .push(Batch::Quads { range: under.quads.len() as u32..quads.len() as u32, blends: true });
        Frame { palettes, quads, batches, ..under }
    }
}

fn refill<'a, T: Clone>(kept: &'a mut Vec<T>, items: &[T]) -> &'a mut Vec<T> {
    items.clone_into(kept);
    kept
}
