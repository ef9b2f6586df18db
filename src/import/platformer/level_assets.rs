//! Decodes a level's pictures, sounds and animations, and puts the pictures in the atlas.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, UVec2};

use super::asset_files::{AssetFolder, AssetKind, FrameRange, KeyedFile, best_files, join_key};
use super::tags;
use crate::base::{IndexedImage, Matcher, Palette, Transparency};
use crate::draw::{Atlas, AtlasError, ImageGroup};
use crate::formats::map::{Map, TilePicture};
use crate::formats::picture::sheet::FrameTooLarge;
use crate::formats::picture::{self, Document, Outline, PixelBudget};
use crate::formats::{Bitmap, FormatError, Pixels, ani, ani_text, pid, recording};
use crate::import::picture::{Indexer, TrimmedFrame, cut_sheet, stamps};
use crate::platformer::{Key, LevelAssets, LoadReport, SpriteFrame};
use crate::vfs::{FileError, Vfs};

/// Keeps sums of offsets and positions within 32 bits.
const MAX_OFFSET_PX: i32 = 1 << 15;
const MAX_FRAMES_IN_A_SHEET: u32 = 65_535;

/// Why one file cannot be added.
#[derive(Debug, thiserror::Error)]
pub enum AssetError {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Sheet(#[from] FrameTooLarge),
    #[error(transparent)]
    Atlas(#[from] AtlasError),
}

/// Where a frame is drawn. [`SpriteFrame`] explains the fields.
#[derive(Default)]
struct Placement {
    offset: IVec2,
    inset: IVec2,
}

pub struct LevelAssetsBuilder<'a> {
    assets: LevelAssets,
    /// The layer of a Claw level's own folder. Its art was made for the original game, which takes an
    /// 8-bit BMP's or PCX's indices as they are.
    pub level_folder_layer: Option<usize>,
    indexer: Indexer<'a>,
    /// What each index of a PID becomes, if the palette is not the one that it was painted in.
    pid_indices: Option<[u8; 256]>,
    sound_budget: recording::SampleBudget,
    /// How many more frames of animation may be added.
    records_left: usize,
    /// The layer of the file that each tag's animation came from, by its key in capitals.
    tag_layers: BTreeMap<String, Option<usize>>,
    /// Paths are in capitals, and a key ignores the case of ASCII alone. So these need a second key.
    non_ascii_keys: BTreeSet<String>,
    atlas: &'a mut Atlas,
    group: &'a ImageGroup,
}

impl<'a> LevelAssetsBuilder<'a> {
    pub fn new(indexer: Indexer<'a>, atlas: &'a mut Atlas, group: &'a ImageGroup) -> Self {
        Self {
            assets: LevelAssets::default(),
            level_folder_layer: None,
            indexer,
            pid_indices: None,
            sound_budget: recording::SampleBudget::default(),
            records_left: ani_text::MAX_RECORDS_IN_ALL,
            tag_layers: BTreeMap::new(),
            non_ascii_keys: BTreeSet::new(),
            atlas,
            group,
        }
    }

    pub fn finish(mut self) -> LevelAssets {
        for key in &self.non_ascii_keys {
            self.assets.alias(Key::of(&key.to_lowercase()), Key::of(key));
        }
        self.assets
    }

    /// Makes the PIDs that follow keep their colours, as far as `palette` has them.
    pub fn recolor_pids(&mut self, painted_in: &Palette, palette: &Palette) {
        let matcher = Matcher::new((1..=255).map(|index| (palette[index], index)));
        self.pid_indices = Some(std::array::from_fn(|index| {
            let index = index as u8;
            let is_kept = index == 0 || painted_in[index] == palette[index];
            if is_kept { index } else { matcher.nearest(painted_in[index]).unwrap_or(index) }
        }));
    }

    /// Fails only if the pictures are too many. A broken file goes to `report`.
    pub fn add_folders(
        &mut self,
        files: &Vfs,
        folders: &[AssetFolder],
        report: &mut LoadReport,
    ) -> Result<(), FileError> {
        for kind in [AssetKind::Pictures, AssetKind::Sounds, AssetKind::Animations] {
            let chosen = best_files(files, folders, kind);
            if kind == AssetKind::Pictures {
                check_total_size(files, &chosen)?;
            }
            for file in &chosen {
                self.add_file(files, file, kind, report);
            }
        }
        Ok(())
    }

    fn add_file(&mut self, files: &Vfs, file: &KeyedFile, kind: AssetKind, report: &mut LoadReport) {
        if !file.key.is_ascii() {
            self.non_ascii_keys.extend([file.key.clone(), file.frames().set]);
        }
        let mut remarks = Vec::new();
        report.unless_broken(files.load(file.path, |bytes| match kind {
            AssetKind::Pictures => self.add_picture(file, bytes, files, &mut remarks),
            AssetKind::Sounds => self.add_sound(file, bytes),
            AssetKind::Animations => self.add_animations(file, bytes, files, &mut remarks),
        }));
        report.remarks.extend(files.remarks_on(file.path, remarks));
    }

    fn add_sound(&mut self, file: &KeyedFile, bytes: &[u8]) -> Result<(), AssetError> {
        self.assets.add_sound(Key::of(&file.key), self.sound_budget.parse(bytes)?);
        Ok(())
    }

    fn add_animations(
        &mut self,
        file: &KeyedFile,
        bytes: &[u8],
        files: &Vfs,
        remarks: &mut Vec<String>,
    ) -> Result<(), AssetError> {
        let named = if file.extension == "ANI" {
            vec![(String::new(), ani::parse(bytes)?.records)]
        } else {
            let animations = ani_text::parse(bytes, &mut self.records_left)?;
            remarks.extend(animations.remark);
            animations.named
        };
        for (name, records) in named {
            let key = join_key(&file.key, &name);
            // The game's own wins over a mod's tag, since only it has the sounds and events.
            if self.tag_layers.get(&key.to_uppercase()).is_some_and(|&layer| layer > files.layer(file.path)) {
                remarks.push(format!(
                    "its `{}` is played, and not the mod's tag; to change it, give the mod that animation as text",
                    key.to_lowercase()
                ));
            }
            self.add_animation(key, records);
        }
        Ok(())
    }

    fn add_animation(&mut self, key: String, records: Vec<ani::Record>) {
        self.assets.add_animation(Key::of(&key), records);
        if !key.is_ascii() {
            self.non_ascii_keys.insert(key);
        }
    }

    fn add_picture(
        &mut self,
        file: &KeyedFile,
        bytes: &[u8],
        files: &Vfs,
        remarks: &mut Vec<String>,
    ) -> Result<(), AssetError> {
        let frames = file.frames();
        let set = Key::of(&frames.set);
        if file.extension == "PID" {
            let pid = pid::parse(bytes)?;
            let image = self.recolored(pid.image);
            return self.add_frame(set, frames.first_number, &image, at_offset(pid.offset));
        }

        let mut document = picture::parse_art(bytes)?;
        remarks.append(&mut document.remarks);
        let keeps_indices =
            matches!(file.extension, "BMP" | "PCX") && files.layer(file.path) == self.level_folder_layer;
        let image = match document.sheet()? {
            Bitmap { size, bits_per_pixel: 8, pixels: Pixels::Indexed { indices, .. }, .. }
                if keeps_indices =>
            {
                IndexedImage::new(size, indices, Transparency::Key(0))
            }
            bitmap => self.indexer.index(bitmap, remarks),
        };
        let cell = frames.cell.unwrap_or(document.size);
        if cell == document.size {
            self.add_tags(&frames, &document, files.layer(file.path), remarks)?;
        } else if !document.tags.is_empty() {
            remarks.push("its tags are left out, since each of its frames is cut into cells".into());
        }
        let placement = placement_of_replaced_pid(files, file);
        if cell == image.size() {
            return self.add_frame(set, frames.first_number, &image, placement);
        }
        let mut cut = cut_sheet(&image, cell, MAX_FRAMES_IN_A_SHEET, remarks)?;
        // An animation may end on empty frames, which are no padding.
        if cell == document.size {
            cut.resize_with(document.frame_count(), TrimmedFrame::default);
        }
        self.add_sheet(set, frames.first_number, cut, cell, placement.offset)
    }

    /// Files of animations are added later, and so replace these.
    fn add_tags(
        &mut self,
        frames: &FrameRange,
        document: &Document,
        layer: Option<usize>,
        remarks: &mut Vec<String>,
    ) -> Result<(), AssetError> {
        for (name, records) in tags::animations(document, frames.first_number, &mut self.records_left)? {
            let key = join_key(&frames.set, &name);
            if !name.is_empty() && self.tag_layers.insert(key.to_uppercase(), layer) == Some(layer) {
                remarks.push(format!("its tag `{name}` replaces an earlier one of that name"));
            }
            self.add_animation(key, records);
        }
        Ok(())
    }

    fn add_sheet(
        &mut self,
        set: Key,
        first_number: i32,
        frames: Vec<TrimmedFrame>,
        cell: UVec2,
        cell_offset: IVec2,
    ) -> Result<(), AssetError> {
        for (number, TrimmedFrame { image, inset }) in (first_number..=i32::MAX).zip(frames) {
            // The object stands at the middle of the cell, wherever the trimmed picture is within that.
            let offset = cell_offset + inset + (image.size() / 2).as_ivec2() - (cell / 2).as_ivec2();
            self.add_frame(set, number, &image, Placement { offset, inset })?;
        }
        Ok(())
    }

    fn recolored(&self, image: IndexedImage) -> IndexedImage {
        let Some(new_indices) = &self.pid_indices else { return image };
        let indices = image.indices().iter().map(|&index| new_indices[usize::from(index)]).collect();
        IndexedImage::new(image.size(), indices, image.transparency().clone())
    }

    /// Adds the tiles that a map cuts from one of its pictures.
    pub fn add_tiles(
        &mut self,
        picture: &TilePicture,
        bytes: &[u8],
        remarks: &mut Vec<String>,
    ) -> Result<(), AssetError> {
        for (number, frame) in stamps::cut(picture, bytes, &mut self.indexer, remarks)? {
            let placement = Placement { inset: frame.inset, ..Placement::default() };
            self.add_frame(Key::of(Map::OWN_TILES), number.into(), &frame.image, placement)?;
        }
        Ok(())
    }

    /// Adds a poster's picture.
    pub fn add_backdrop(&mut self, image: &IndexedImage) -> Result<(), AssetError> {
        self.add_frame(Key::of("backdrop"), 1, image, Placement::default())
    }

    fn add_frame(
        &mut self,
        set: Key,
        number: i32,
        image: &IndexedImage,
        Placement { offset, inset }: Placement,
    ) -> Result<(), AssetError> {
        let id = self.atlas.add(self.group, image)?;
        self.assets
            .add_frame(set, SpriteFrame { number, image: id, size: image.size().as_ivec2(), offset, inset });
        Ok(())
    }
}

fn at_offset(offset: IVec2) -> Placement {
    let offset = offset.clamp(IVec2::splat(-MAX_OFFSET_PX), IVec2::splat(MAX_OFFSET_PX));
    Placement { offset, ..Placement::default() }
}

/// A picture that replaces a PID takes over its offset, which other formats have no place for.
fn placement_of_replaced_pid(files: &Vfs, file: &KeyedFile) -> Placement {
    let replaced = format!("{}PID", file.path.trim_end_matches(file.extension));
    files.load(&replaced, pid::parse).map(|pid| at_offset(pid.offset)).unwrap_or_default()
}

/// Reads only the headers, so that too much is refused before any of it is decoded.
fn check_total_size(files: &Vfs, pictures: &[KeyedFile]) -> Result<(), FileError> {
    let mut budget = PixelBudget::default();
    for file in pictures {
        // A file that is broken counts for its length, and is reported when it is decoded.
        let bytes = files.read(file.path).unwrap_or_default();
        let outline = if file.extension == "PID" {
            pid::size(&bytes).map(Outline::still)
        } else {
            picture::sheet_outline(&bytes)
        };
        let outline = outline.unwrap_or_default();
        let cells =
            file.frames().cell.map_or(1, |cell| (outline.size / cell.max(UVec2::ONE)).element_product());
        let frame_count = cells.saturating_mul(outline.frame_count).clamp(1, MAX_FRAMES_IN_A_SHEET);
        budget.spend_on_picture(outline, bytes.len()).map_err(|cause| files.blame(file.path, cause))?;
        budget.spend_on_frames(frame_count).map_err(|cause| files.blame(file.path, cause))?;
    }
    Ok(())
}
