//! Deluxe Paint's pictures: ILBM, which is in bit planes, and PBM, which has a byte a pixel.
//!
//! `oxideav-iff` reads the chunks and unpacks the rows. Its reader of whole files is not used: that loses the
//! indices, and so the cycles, of a picture with a mask, and takes 64 plain colours for HAM.

mod cycles;

use glam::{UVec2, uvec2};
use oxideav_iff::ilbm::{self, Bmhd, Compression, Masking};

use super::document::Document;
use crate::base::Rgb;
use crate::formats::bitmap::{area, checked_size, rgb_triples};
use crate::formats::cycle::Cycle;
use crate::formats::{Bitmap, FormatError, Pixels, Reader, Result, check_limit};

const WHAT: &str = "Deluxe Paint picture";
const FORM_HEADER_BYTES: usize = 12;
const MAX_CHUNKS: u64 = 4096;

/// The Amiga's display modes, in a `CAMG` chunk.
const HOLD_AND_MODIFY: u32 = 0x800;
const EXTRA_HALF_BRITE: u32 = 0x80;
/// In the header's spare byte.
const COLORS_ARE_EIGHT_BIT: u8 = 0x80;
/// The first Amigas had 4 bits a channel, and no more planes than this.
const MAX_EARLY_PLANES: u8 = 6;
/// Chunks that change the palette from one line to the next.
const LINE_PALETTES: [&[u8; 4]; 4] = [b"SHAM", b"PCHG", b"CTBL", b"BEAM"];

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(b"FORM") && matches!(bytes.get(8..FORM_HEADER_BYTES), Some(b"ILBM" | b"PBM "))
}

pub fn size(bytes: &[u8]) -> Result<UVec2> {
    size_in(&Form::open(bytes)?.header()?)
}

/// A file may hold a palette and no picture.
pub fn colors(bytes: &[u8]) -> Result<Vec<Rgb>> {
    Ok(Form::open(bytes)?.colors())
}

/// Those that cannot be shown go to `remarks`.
pub fn cycles(bytes: &[u8], remarks: &mut Vec<String>) -> Result<Vec<Cycle>> {
    cycles::read(&Form::open(bytes)?, remarks)
}

pub fn parse(bytes: &[u8]) -> Result<Document> {
    let form = Form::open(bytes)?;
    let header = form.header()?;
    let mut document = Document::still(form.picture(&header)?);
    document.set_pixel_shape(uvec2(header.x_aspect.into(), header.y_aspect.into()));
    document.cycles = cycles::read(&form, &mut document.remarks)?;
    if LINE_PALETTES.iter().any(|id| form.chunk(id).is_some()) {
        document.remarks.push("its palette changes from line to line, which is left out".into());
    }
    Ok(document)
}

fn damaged(cause: oxideav_iff::Error) -> FormatError {
    FormatError::undecodable(WHAT)(cause)
}

fn size_in(header: &Bmhd) -> Result<UVec2> {
    checked_size(uvec2(header.width.into(), header.height.into()))
}

/// How a pixel's bits give its colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Indexed,
    /// The upper 32 indices are the lower ones at half brightness.
    HalfBrite,
    /// A pixel is an index, or a change to one channel of the pixel before.
    HoldAndModify,
    TrueColor,
}

struct Form<'a> {
    is_planar: bool,
    chunks: Vec<([u8; 4], &'a [u8])>,
}

impl<'a> Form<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes, "a chunk");
        let stated_end = (reader.skip(4).u32_be()? as usize).saturating_add(8);
        let is_planar = &reader.array()? == b"ILBM";
        let mut chunks = Vec::new();
        // Writers miscount the whole by a byte or two, so less than a chunk's header is no chunk.
        while reader.offset() + 8 <= stated_end.min(bytes.len()) {
            let id = reader.array()?;
            let length = reader.u32_be()? as usize;
            chunks.push((id, reader.bytes(length)?));
            check_limit("the number of chunks", chunks.len() as u64, MAX_CHUNKS)?;
            // An odd chunk is followed by a 0, which some writers leave out.
            if length % 2 == 1 && !reader.rest().first().is_some_and(u8::is_ascii_uppercase) {
                reader.skip(1);
            }
        }
        Ok(Self { is_planar, chunks })
    }

    fn chunks(&self, wanted: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
        self.chunks.iter().filter(move |(id, _)| id == wanted).map(|&(_, body)| body)
    }

    fn chunk(&self, wanted: &[u8; 4]) -> Option<&'a [u8]> {
        self.chunks(wanted).last()
    }

    fn header(&self) -> Result<Bmhd> {
        let chunk = self
            .chunk(b"BMHD")
            .ok_or(FormatError::Inconsistent { what: WHAT, problem: "it has no header" })?;
        Bmhd::parse(chunk).map_err(damaged)
    }

    fn mode(&self, header: &Bmhd) -> Mode {
        let stated =
            self.chunk(b"CAMG").and_then(|chunk| chunk.first_chunk().copied()).map(u32::from_be_bytes);
        let color_count = self.chunk(b"CMAP").map_or(0, |table| table.len() / 3);
        match (header.n_planes, stated) {
            _ if !self.is_planar => Mode::Indexed,
            (24 | 32, _) => Mode::TrueColor,
            (5..=8, Some(flags)) if flags & HOLD_AND_MODIFY != 0 => Mode::HoldAndModify,
            (6, Some(flags)) if flags & EXTRA_HALF_BRITE != 0 => Mode::HalfBrite,
            // The earliest files state no mode, and their number of colours tells it.
            (6, None) if color_count == 16 => Mode::HoldAndModify,
            (6, None) if color_count == 32 => Mode::HalfBrite,
            _ => Mode::Indexed,
        }
    }

    fn colors(&self) -> Vec<Rgb> {
        let stored = self.chunk(b"CMAP").unwrap_or_default();
        let mut table = stored[..stored.len().min(3 * 256)].to_vec();
        let Ok(header) = self.header() else { return rgb_triples(&table) };

        let may_be_early = self.is_planar && header.n_planes <= MAX_EARLY_PLANES;
        let has_low_bits =
            header.pad & COLORS_ARE_EIGHT_BIT != 0 || table.iter().any(|channel| channel & 0x0F != 0);
        if may_be_early && !has_low_bits {
            // Its white is f0f0f0.
            for channel in &mut table {
                *channel |= *channel >> 4;
            }
        }
        if self.mode(&header) == Mode::HalfBrite {
            table = ilbm::expand_ehb_palette(table.as_chunks().0).into_flattened();
        }
        rgb_triples(&table)
    }

    /// The unpacked rows, one after another.
    fn body(&self, header: &Bmhd, row_bytes: usize) -> Result<Vec<u8>> {
        let stored = self.chunk(b"BODY");
        let stored = stored.ok_or(FormatError::Inconsistent { what: WHAT, problem: "it has no pixels" })?;
        let length = row_bytes * usize::from(header.height);
        if header.compression == Compression::None {
            return Ok(Reader::new(stored, "the pixel data").bytes(length)?.to_vec());
        }
        // All is unpacked as one row, since some writers let a run go on into the next.
        let mut body = Vec::new();
        ilbm::byterun1_decode_row(stored, length, &mut body).map_err(damaged)?;
        Ok(body)
    }

    fn picture(&self, header: &Bmhd) -> Result<Bitmap> {
        let size = size_in(header)?;
        if area(size) == 0 {
            return Err(FormatError::Inconsistent { what: WHAT, problem: "it has no pixels" });
        }
        let mode = self.mode(header);
        if !(1..=8).contains(&header.n_planes) && mode != Mode::TrueColor {
            return Err(FormatError::Unsupported(format!("a picture of {} bit planes", header.n_planes)));
        }

        let Channels { values, mask } =
            if self.is_planar { self.planar(header)? } else { self.chunky(header)? };
        let mut values = values.into_iter();
        let first = values.next().unwrap_or_default();
        let has_key = matches!(header.masking, Masking::HasTransparentColor | Masking::Lasso);
        let key = u8::try_from(header.transparent_color).ok().filter(|_| has_key);
        let (pixels, alpha) = match mode {
            Mode::Indexed | Mode::HalfBrite => {
                let alpha = mask.or_else(|| key.map(|key| Bitmap::keyed_alpha(&first, key)));
                (Pixels::Indexed { indices: first, colors: self.colors_or_greys(header) }, alpha)
            }
            Mode::HoldAndModify => (Pixels::True(hold_and_modify(&first, &self.colors(), header)), mask),
            Mode::TrueColor => {
                let green = values.next().unwrap_or_default();
                let blue = values.next().unwrap_or_default();
                let colors = (0..first.len()).map(|pixel| Rgb(first[pixel], green[pixel], blue[pixel]));
                (Pixels::True(colors.collect()), values.next().or(mask))
            }
        };
        Ok(Bitmap { size, bits_per_pixel: header.n_planes.into(), pixels, alpha })
    }

    /// A picture with no table is grey.
    fn colors_or_greys(&self, header: &Bmhd) -> Vec<Rgb> {
        let colors = self.colors();
        let last = (1_u32 << header.n_planes) - 1;
        let greys = (0..=last).map(|index| (index * 255 / last) as u8).map(|grey| Rgb(grey, grey, grey));
        if colors.is_empty() { greys.collect() } else { colors }
    }

    fn chunky(&self, header: &Bmhd) -> Result<Channels> {
        let width = usize::from(header.width);
        let padded = width.next_multiple_of(2);
        // Deluxe Paint pads odd rows, and some other writers do not.
        let body = self.body(header, padded).or_else(|error| self.body(header, width).map_err(|_| error))?;
        let rows = body.chunks_exact(body.len() / usize::from(header.height));
        Ok(Channels { values: vec![rows.flat_map(|row| &row[..width]).copied().collect()], mask: None })
    }

    /// Each row has its planes in turn, lowest bit first, and then its mask.
    fn planar(&self, header: &Bmhd) -> Result<Channels> {
        let plane_bytes = usize::from(header.width).next_multiple_of(16) / 8;
        let plane_count = usize::from(header.n_planes);
        let has_mask = header.masking == Masking::HasMask;
        let row_bytes = plane_bytes * (plane_count + usize::from(has_mask));

        let mut values = vec![Vec::new(); plane_count.div_ceil(8)];
        let mut mask = has_mask.then(Vec::new);
        for row in self.body(header, row_bytes)?.chunks_exact(row_bytes) {
            let planes = Vec::from_iter(row.chunks_exact(plane_bytes));
            let (of_colors, of_mask) = planes.split_at(plane_count);
            for (channel, planes) in values.iter_mut().zip(of_colors.chunks(8)) {
                channel.extend(ilbm::planar_row_to_indices(planes, header.width));
            }
            if let Some(mask) = &mut mask {
                mask.extend(
                    ilbm::planar_row_to_indices(of_mask, header.width).iter().map(|bit| bit * u8::MAX),
                );
            }
        }
        Ok(Channels { values, mask })
    }
}

/// A byte a pixel in each.
struct Channels {
    /// The indices, or else red, green, blue and perhaps opacity.
    values: Vec<Vec<u8>>,
    mask: Option<Vec<u8>>,
}

fn hold_and_modify(codes: &[u8], colors: &[Rgb], header: &Bmhd) -> Vec<Rgb> {
    let value_bits = if header.n_planes <= MAX_EARLY_PLANES { 4 } else { 6 };
    let rows = codes.chunks_exact(header.width.into()).flat_map(|row| {
        // A row goes on from the border, which has the colour of index 0.
        let from_border = [&[0], row].concat();
        ilbm::expand_ham_row(&from_border, bytemuck::cast_slice(colors), value_bits).into_iter().skip(1)
    });
    rows.map(|[red, green, blue]| Rgb(red, green, blue)).collect()
}
