//! Arrays that shaders index. They are textures, since WebGL2 has no storage buffers.

use glam::uvec3;
use wgpu::{TextureFormat, TextureUsages};

use super::buffer::Uploads;
use super::context::Context;

pub const SAMPLED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

/// `TABLE_COLUMNS` in `common.wgsl`. With the 2048 rows that every device allows, a table has two million texels.
const COLUMNS: u32 = 1024;

/// An array of texels, laid out row by row. It grows as needed.
pub struct TableTexture {
    label: &'static str,
    pub view: wgpu::TextureView,
    /// What the start of the texture holds.
    uploaded: Vec<u8>,
}

impl TableTexture {
    pub fn new(context: &Context, label: &'static str, format: TextureFormat) -> Self {
        Self { label, view: Self::allocate(context, label, format, 1), uploaded: Vec::new() }
    }

    fn allocate(context: &Context, label: &str, format: TextureFormat, rows: u32) -> wgpu::TextureView {
        context.texture(label, uvec3(COLUMNS, rows, 1), format, SAMPLED).create_view(&Default::default())
    }

    /// Makes the start of the table equal `items`. Only the rows from the first change to the last are sent.
    pub fn mirror<T: bytemuck::Pod>(&mut self, uploads: &mut Uploads, items: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let format = self.view.texture().format();
        let row_bytes = (COLUMNS * format.block_copy_size(None).unwrap_or(1)) as usize;
        let rows = bytes.len().div_ceil(row_bytes);
        if rows as u32 > self.view.texture().height() {
            self.view = Self::allocate(uploads.context, self.label, format, rows.next_power_of_two() as u32);
            self.uploaded.clear();
        }

        let bytes_of = |row: usize| row * row_bytes..((row + 1) * row_bytes).min(bytes.len());
        let mut changed =
            (0..rows).filter(|&row| self.uploaded.get(bytes_of(row)) != bytes.get(bytes_of(row)));
        let Some(first) = changed.next() else { return };
        let last = changed.next_back().unwrap_or(first);

        let new = &bytes[bytes_of(first).start..bytes_of(last).end];
        let (whole_rows, rest) = new.split_at(new.len() / row_bytes * row_bytes);
        if !whole_rows.is_empty() {
            uploads.write_rows(self.view.texture(), 0, first as u32, row_bytes as u32, whole_rows);
        }
        if !rest.is_empty() {
            uploads.write_rows(self.view.texture(), 0, last as u32, rest.len() as u32, rest);
        }
        self.uploaded.clear();
        self.uploaded.extend_from_slice(bytes);
    }
}
