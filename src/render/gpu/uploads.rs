//! Sends data to the device, through staging memory that is used again from frame to frame.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use glam::{UVec2, UVec3};
use wgpu::util::StagingBelt;
use wgpu::{BufferSize, BufferViewMut};

use super::context::{Context, device_error};
use crate::base::cores;
use crate::draw::{ByteSink, RenderError, StagedId, Staging, StagingMemory};

/// That of a row of the table that crowds are copied to.
pub const ROW_BYTES: usize = 16 << 10;
const CHUNK_BYTES: u64 = 1 << 20;
/// Direct3D copies to a texture only from such an offset, and wgpu would copy twice to get one.
const ALIGNMENT: BufferSize = BufferSize::new(512).unwrap();
/// After a frame that needed more than this, the memory is given back when frames need far less.
pub const MOST_IDLE_BYTES: u64 = 8 << 20;

/// A renderer's staging memory. Draw lists that have a loan of it share it.
pub struct UploadMemory(Arc<Mutex<Belt>>);

struct Belt {
    chunks: StagingBelt,
    /// How many frames have been recorded. A loan is for one of them.
    frames: u64,
    /// Those that draw lists have written for the next frame.
    crowds: Vec<(StagedId, Piece)>,
    /// What the next frame has taken of these chunks, what the last one took, and the most that any has.
    taken_bytes: u64,
    last_frame_bytes: u64,
    peak_bytes: u64,
    /// Whether the device has given no memory for some of the next frame.
    has_failed: bool,
}

/// The start of some staging memory.
#[derive(Clone)]
pub struct Piece {
    buffer: wgpu::Buffer,
    offset: u64,
}

impl UploadMemory {
    pub fn new(context: &Context) -> Self {
        let chunks = StagingBelt::new(context.device.clone(), CHUNK_BYTES);
        Self(Arc::new(Mutex::new(Belt {
            chunks,
            frames: 0,
            crowds: Vec::new(),
            taken_bytes: 0,
            last_frame_bytes: 0,
            peak_bytes: 0,
            has_failed: false,
        })))
    }

    /// `None` while it holds a crowd that was never rendered, since only a frame gives memory back.
    pub fn lend(&self) -> Option<Staging> {
        let belt = cores::lock(&self.0);
        belt.crowds
            .is_empty()
            .then(|| Staging(Box::new(Loan { belt: Arc::clone(&self.0), frame: belt.frames })))
    }

    pub fn has_crowd(&self, id: StagedId) -> bool {
        cores::lock(&self.0).crowd(id).is_some()
    }

    pub fn begin<'a>(&'a self, context: &'a Context, encoder: &'a mut wgpu::CommandEncoder) -> Uploads<'a> {
        Uploads { context, encoder, belt: cores::lock(&self.0), bytes: 0 }
    }

    /// Frees what frames no longer need. Call it after each one.
    pub fn trim(&self, context: &Context) {
        let mut belt = cores::lock(&self.0);
        belt.chunks.discard_free_chunks();
        if belt.peak_bytes > MOST_IDLE_BYTES.max(4 * belt.last_frame_bytes) {
            belt.chunks = StagingBelt::new(context.device.clone(), CHUNK_BYTES);
            belt.peak_bytes = 0;
        }
    }
}

impl Belt {
    /// The view may be longer than `len`, which must not be zero. `None` if the device is lost or out of memory.
    fn allocate(&mut self, len: usize) -> Option<(Piece, BufferViewMut)> {
        if self.has_failed {
            return None;
        }
        let len = len as u64;
        // Large pieces come in few sizes, or a count that keeps changing would need a new chunk each frame.
        let step = if len > CHUNK_BYTES { CHUNK_BYTES } else { wgpu::COPY_BUFFER_ALIGNMENT };
        let size = BufferSize::new(len.next_multiple_of(step)).expect("nothing empty is uploaded");
        self.taken_bytes += size.get();
        let slice = self.chunks.allocate(size, ALIGNMENT);
        let view = slice.get_mapped_range_mut().ok();
        self.has_failed = view.is_none();
        Some((Piece { buffer: slice.buffer().clone(), offset: slice.offset() }, view?))
    }

    fn crowd(&self, id: StagedId) -> Option<&Piece> {
        self.crowds.iter().find(|(other, _)| *other == id).map(|(_, piece)| piece)
    }
}

struct Loan {
    belt: Arc<Mutex<Belt>>,
    frame: u64,
}

impl StagingMemory for Loan {
    fn stage(
        &self,
        len: usize,
        share_len: usize,
        write: &(dyn Fn(usize, ByteSink) + Sync),
    ) -> Option<StagedId> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);

        // Another list may be writing a crowd, on a thread that waits for this one.
        let mut belt = self.belt.try_lock().ok()?;
        if belt.frames != self.frame {
            return None;
        }
        // It will be copied as whole rows.
        let (piece, mut view) = belt.allocate(len.next_multiple_of(ROW_BYTES))?;
        let mut rest = view.slice(..len);
        let shares =
            (0..len.div_ceil(share_len)).map(|number| (number, rest.split_off(..share_len.min(rest.len()))));
        cores::for_each(shares, |(number, share)| {
            let mut share = share.unwrap_or_default();
            write(number, &mut |bytes| {
                share
                    .split_off(..bytes.len())
                    .expect("a share has room for its bytes")
                    .copy_from_slice(bytes);
            });
        });

        let id = StagedId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        belt.crowds.push((id, piece));
        Some(id)
    }
}

/// A box of texels in one layer of a texture.
#[derive(Clone, Copy)]
pub struct Texels<'a> {
    pub texture: &'a wgpu::Texture,
    /// Its `z` is the layer.
    pub corner: UVec3,
    pub size: UVec2,
}

impl Texels<'_> {
    fn row_bytes(self) -> usize {
        (self.size.x * self.texture.format().block_copy_size(None).unwrap_or(1)) as usize
    }

    /// From one row to the next, in staging memory.
    fn pitch(self) -> usize {
        self.row_bytes().next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize)
    }
}

/// One frame's commands, with its uploads counted.
pub struct Uploads<'a> {
    pub context: &'a Context,
    pub encoder: &'a mut wgpu::CommandEncoder,
    belt: MutexGuard<'a, Belt>,
    pub bytes: u64,
}

impl Uploads<'_> {
    pub fn write(&mut self, target: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.write_with(target, offset, bytes.len(), |mut memory| memory.copy_from_slice(bytes));
        }
    }

    pub fn write_with(
        &mut self,
        target: &wgpu::Buffer,
        offset: u64,
        len: usize,
        fill: impl FnOnce(wgpu::WriteOnly<[u8]>),
    ) {
        let Some((piece, mut view)) = self.belt.allocate(len) else { return };
        fill(view.slice(..len));
        self.encoder.copy_buffer_to_buffer(&piece.buffer, piece.offset, target, offset, len as u64);
        self.bytes += len as u64;
    }

    /// `rows` has the bytes of each row of the box. One that is short is made up with zeros.
    pub fn write_texels<'r>(&mut self, target: Texels, rows: impl IntoIterator<Item = &'r [u8]>) {
        let pitch = target.pitch();
        let row_bytes = target.row_bytes();
        let Some((piece, mut view)) = self.belt.allocate(pitch * target.size.y as usize) else { return };
        for (y, row) in (0..target.size.y as usize).zip(rows) {
            let (mut given, mut rest) = view.slice(y * pitch..y * pitch + row_bytes).split_at(row.len());
            given.copy_from_slice(row);
            rest.fill(0);
        }
        self.copy_texels(&piece, target);
    }

    /// The crowd must be in this memory.
    pub fn copy_crowd(&mut self, id: StagedId, target: Texels) {
        let piece = self.belt.crowd(id).expect("the frame's crowds were checked").clone();
        self.copy_texels(&piece, target);
    }

    fn copy_texels(&mut self, Piece { buffer, offset }: &Piece, target: Texels) {
        let UVec3 { x, y, z } = target.corner;
        let bytes_per_row = Some(target.pitch() as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset: *offset, bytes_per_row, rows_per_image: None };
        self.encoder.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer, layout },
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z },
                ..target.texture.as_image_copy()
            },
            wgpu::Extent3d { width: target.size.x, height: target.size.y, depth_or_array_layers: 1 },
        );
        self.bytes += target.row_bytes() as u64 * u64::from(target.size.y);
    }

    /// The staging memory comes back when the encoder has been submitted and has run.
    /// Fails if any upload was left out for want of memory.
    pub fn finish(mut self) -> Result<(), RenderError> {
        let belt = &mut *self.belt;
        belt.last_frame_bytes = std::mem::take(&mut belt.taken_bytes);
        belt.peak_bytes = belt.peak_bytes.max(belt.last_frame_bytes);
        belt.frames += 1;
        belt.crowds.clear();
        if std::mem::take(&mut belt.has_failed) {
            // The copies that were recorded need their chunks unmapped, and the bad chunk must not be used again.
            belt.chunks.finish();
            belt.chunks = StagingBelt::new(self.context.device.clone(), CHUNK_BYTES);
            return Err(device_error("it is lost, or has no memory for the frame's uploads"));
        }
        belt.chunks.finish_and_recall_on_submit(self.encoder);
        Ok(())
    }
}

#[test]
fn an_upload_that_the_device_has_no_memory_for_is_an_error_and_the_next_one_works() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let context = pollster::block_on(Context::request(&adapter)).unwrap();
    let memory = UploadMemory::new(&context);
    let target = context.buffer("target", 2 * CHUNK_BYTES, wgpu::BufferUsages::COPY_DST);
    let upload = |len: u64| {
        let mut encoder = context.device.create_command_encoder(&Default::default());
        let mut uploads = memory.begin(&context, &mut encoder);
        uploads.write(&target, 0, &[0; 4]);
        uploads.write_with(&target, 0, len as usize, |_| ());
        uploads.finish().map_err(|error| error.to_string())
    };
    assert!(upload(context.device.limits().max_buffer_size + 4).unwrap_err().contains("no memory"));
    assert_eq!(upload(4), Ok(()));

    context.device.destroy();
    assert!(upload(2 * CHUNK_BYTES).unwrap_err().contains("lost"));
}
