//! The device's copy of a part's quads and shapes, and the draw calls that read it.
//!
//! They are in a table, and a vertex shader looks up its own. One instance of a draw call is then a block of many
//! sprites. With one sprite to an instance, four vertices would leave most of a GPU's wide units idle.

use std::ops::Range;

use wgpu::util::DeviceExt;

use super::context::Context;
use super::pipelines::CORNERS;
use super::table::TableTexture;
use super::uploads::{ROW_BYTES, Uploads};
use crate::draw::{BLOCK_SLOTS, Content, FramePart, Quad, RenderError, Shape, StagedCrowd, StagedId};

/// The corners of a quad's two triangles.
const TRIANGLES: [u16; 6] = [0, 1, 2, 2, 1, 3];
const WORD_BYTES: usize = 4;

/// Two triangles for each slot of a block, whether of sprites or of particles.
pub struct BlockIndices(wgpu::Buffer);

impl BlockIndices {
    pub fn new(context: &Context) -> Self {
        let slots = 0..BLOCK_SLOTS as u16;
        let indices: Vec<u16> = slots.flat_map(|slot| TRIANGLES.map(|corner| 4 * slot + corner)).collect();
        Self(context.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("block indices"),
            contents: bytemuck::cast_slice(&indices),
            usage: wgpu::BufferUsages::INDEX,
        }))
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_index_buffer(self.0.slice(..), wgpu::IndexFormat::Uint16);
    }
}

/// Draws the first slots of some blocks, and returns how many vertices those have.
pub fn draw_blocks(pass: &mut wgpu::RenderPass, slots: u32, blocks: Range<u32>) -> u64 {
    let vertices = u64::from(CORNERS * slots) * blocks.len() as u64;
    pass.draw_indexed(0..TRIANGLES.len() as u32 * slots, 0, blocks);
    vertices
}

/// Where a batch's sprites are in the table.
#[derive(Clone, Copy, Default)]
pub struct InstanceSpan {
    /// A texel has four words.
    pub first_word: u32,
    pub len: u32,
}

impl InstanceSpan {
    /// Returns the number of vertices.
    pub fn draw(self, pass: &mut wgpu::RenderPass) -> u64 {
        draw_blocks(pass, self.len.min(BLOCK_SLOTS), 0..self.len.div_ceil(BLOCK_SLOTS))
    }
}

/// The quads come first, then the shapes, and then each staged crowd. Each of those starts a row.
pub struct InstanceTable {
    pub table: TableTexture,
    first_shape_row: usize,
    /// With their first rows.
    crowds: Vec<(StagedCrowd, usize)>,
}

impl InstanceTable {
    pub fn new(context: &Context) -> Self {
        let table = TableTexture::new(context, "instances", wgpu::TextureFormat::Rgba32Uint);
        Self { table, first_shape_row: 0, crowds: Vec::new() }
    }

    /// Finds a place for everything. Fails if the device's largest texture is too small for that.
    pub fn lay_out(&mut self, context: &Context, part: &FramePart) -> Result<(), RenderError> {
        self.first_shape_row = size_of_val(part.quads).div_ceil(ROW_BYTES);
        let mut rows = self.first_shape_row + size_of_val(part.shapes).div_ceil(ROW_BYTES);
        self.crowds.clear();
        for crowd in part.staged_crowds() {
            // A redraw has the same crowd again.
            if self.row_of(crowd.id).is_none() {
                self.crowds.push((crowd, rows));
                rows += bytes_of(crowd).div_ceil(ROW_BYTES);
            }
        }

        let value = (rows * ROW_BYTES) as u64;
        let limit = u64::from(context.largest_side()) * ROW_BYTES as u64;
        if value > limit {
            return Err(RenderError::TooLarge { what: "the number of bytes of sprites", value, limit });
        }
        self.table.reserve(context, rows);
        Ok(())
    }

    pub fn upload(&self, uploads: &mut Uploads, part: &FramePart) {
        self.table.write_rows(uploads, 0, bytemuck::cast_slice(part.quads));
        self.table.write_rows(uploads, self.first_shape_row, bytemuck::cast_slice(part.shapes));
        for &(crowd, row) in &self.crowds {
            uploads.copy_crowd(crowd.id, self.table.rows(row, bytes_of(crowd)));
        }
    }

    /// It is empty for what is neither quads nor shapes.
    pub fn span_of(&self, content: &Content) -> InstanceSpan {
        let (row, offset, len) = match content {
            Content::Quads(range) => (0, range.start * size_of::<Quad>(), range.len()),
            Content::Shapes(range) => (self.first_shape_row, range.start * size_of::<Shape>(), range.len()),
            Content::Staged(crowd) => (self.row_of(crowd.id).unwrap_or(0), 0, crowd.len),
            Content::Tiles(_) | Content::Text(_) | Content::Particles(_) => return InstanceSpan::default(),
        };
        InstanceSpan { first_word: ((row * ROW_BYTES + offset) / WORD_BYTES) as u32, len: len as u32 }
    }

    fn row_of(&self, id: StagedId) -> Option<usize> {
        self.crowds.iter().find(|(crowd, _)| crowd.id == id).map(|&(_, row)| row)
    }
}

fn bytes_of(crowd: StagedCrowd) -> usize {
    crowd.len * if crowd.are_shapes { size_of::<Shape>() } else { size_of::<Quad>() }
}
