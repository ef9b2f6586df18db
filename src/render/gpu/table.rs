//! Arrays that shaders index. They are textures, since WebGL2 has no storage buffers.

use glam::{uvec2, uvec3};
use wgpu::{TextureFormat, TextureUsages};

use super::buffer::Uploaded;
use super::context::Context;
use super::uploads::{MOST_IDLE_BYTES, ROW_BYTES, Texels, Uploads};

pub const SAMPLED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

/// `TABLE_COLUMNS` in `common.wgsl`. With the 2048 rows that every device allows, a table has two million texels.
const COLUMNS: usize = 1024;
const _: () = assert!(COLUMNS * size_of::<[u32; 4]>() == ROW_BYTES);

/// An array of texels, laid out row by row. It grows as needed, and shrinks when little of it is in use.
pub struct TableTexture {
    label: &'static str,
    pub view: wgpu::TextureView,
    uploaded: Uploaded,
}

impl TableTexture {
    pub fn new(context: &Context, label: &'static str, format: TextureFormat) -> Self {
        Self::with_rows(context, label, format, 1)
    }

    fn with_rows(context: &Context, label: &'static str, format: TextureFormat, rows: u32) -> Self {
        let texture = context.texture(label, uvec3(COLUMNS as u32, rows, 1), format, SAMPLED);
        Self { label, view: texture.create_view(&Default::default()), uploaded: Uploaded::default() }
    }

    /// Makes it fit this many rows. If its size changes, it loses what it holds.
    pub fn reserve(&mut self, context: &Context, rows: usize) {
        let texture = self.view.texture();
        let height = texture.height() as usize;
        let is_mostly_idle = height > 8 * rows && (height * ROW_BYTES) as u64 > MOST_IDLE_BYTES;
        if rows > height || is_mostly_idle {
            let rows = (rows as u32).next_power_of_two().min(context.largest_side());
            *self = Self::with_rows(context, self.label, texture.format(), rows);
        }
    }

    /// Makes the start of the table equal `items`. Only the texels from the first change to the last are sent.
    pub fn mirror<T: bytemuck::Pod>(&mut self, uploads: &mut Uploads, items: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let texel_bytes = self.texel_bytes();
        self.reserve(uploads.context, bytes.len().div_ceil(COLUMNS * texel_bytes));
        let Some(mut changed) = self.uploaded.replace(bytes, texel_bytes) else { return };
        if changed.start / COLUMNS != (changed.end - 1) / COLUMNS {
            changed = changed.start / COLUMNS * COLUMNS..changed.end.next_multiple_of(COLUMNS);
        }
        let end = bytes.len().min(changed.end * texel_bytes);
        self.write(uploads, changed.start, &bytes[changed.start * texel_bytes..end]);
    }

    /// If the bytes take several rows, the last is filled up with zeros.
    pub fn write_rows(&self, uploads: &mut Uploads, first_row: usize, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.write(uploads, first_row * COLUMNS, bytes);
        }
    }

    fn write(&self, uploads: &mut Uploads, first_texel: usize, bytes: &[u8]) {
        let target = self.texels(first_texel, bytes.len().div_ceil(self.texel_bytes()));
        uploads.write_texels(target, bytes.chunks(COLUMNS * self.texel_bytes()));
    }

    /// The box that some bytes from the start of a row are copied to.
    pub fn rows(&self, first_row: usize, bytes: usize) -> Texels<'_> {
        self.texels(first_row * COLUMNS, bytes.div_ceil(self.texel_bytes()))
    }

    /// Texels that do not end in their first row must start it.
    fn texels(&self, first: usize, len: usize) -> Texels<'_> {
        Texels {
            texture: self.view.texture(),
            corner: uvec3((first % COLUMNS) as u32, (first / COLUMNS) as u32, 0),
            size: uvec2(len.min(COLUMNS) as u32, len.div_ceil(COLUMNS) as u32),
        }
    }

    fn texel_bytes(&self) -> usize {
        self.view.texture().format().block_copy_size(None).unwrap_or(1) as usize
    }
}
