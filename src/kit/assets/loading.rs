//! What a loader works with, and the record of what it read and made.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::mpsc::Sender;

use super::files::Files;
use super::fitter::PaletteFitter;
use super::image::Image;
use super::report::AssetNotice;
use crate::base::{BoxError, IndexedImage, Palette};
use crate::draw::{Atlas, ImageGroup};
use crate::formats::Bitmap;
use crate::vfs::FileError;

/// What one version of an asset came from.
#[derive(Default)]
pub struct Inputs {
    /// The checksum of each file, or `None` if it could not be read.
    pub files: BTreeMap<String, Option<u32>>,
    pub uses_palette: bool,
}

pub fn checksum(read: &Result<Vec<u8>, FileError>) -> Option<u32> {
    read.as_deref().ok().map(crc32fast::hash)
}

/// What one version of an asset has beside its value.
#[derive(Default)]
pub struct Outputs {
    group: Option<ImageGroup>,
    /// Those that have not been told yet.
    pub remarks: Vec<String>,
}

impl Outputs {
    pub fn free(self, atlas: &mut Atlas) {
        if let Some(group) = self.group {
            atlas.free(group);
        }
    }
}

/// One asset as it is being loaded.
pub struct Loading<'a> {
    /// Of its main file.
    pub path: &'a str,
    pub files: &'a Files,
    pub atlas: &'a mut Atlas,
    pub palette: &'a Palette,
    /// That palette's, once a picture has needed it.
    pub fitter: &'a mut Option<PaletteFitter>,
    /// For what an asset finds amiss later, as it is used.
    pub notices: &'a Sender<AssetNotice>,
    pub inputs: Inputs,
    pub outputs: Outputs,
}

impl Loading<'_> {
    /// A change to the file, or its coming if it is missing, will load the asset again.
    pub fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let read = self.files.read(path);
        self.inputs.files.insert(path.into(), checksum(&read));
        read
    }

    pub fn fit(&mut self, bitmap: &Bitmap) -> IndexedImage {
        self.inputs.uses_palette = true;
        self.fitter.get_or_insert_with(|| PaletteFitter::new(self.palette)).index(bitmap)
    }

    /// Tells what has been lost in fitting since the last call, as a remark on this file.
    pub fn remark_on_fit(&mut self, path: &str) {
        let remarks = self.fitter.as_mut().map(|fitter| fitter.losses.take_remarks()).unwrap_or_default();
        self.outputs.remarks.extend(remarks.into_iter().map(|remark| format!("{path}: {remark}")));
    }

    pub fn remark(&mut self, remark: impl Display) {
        self.outputs.remarks.push(format!("{}: {remark}", self.path));
    }

    pub fn add_image(&mut self, image: &IndexedImage) -> Result<Image, BoxError> {
        let group = self.outputs.group.get_or_insert_with(|| self.atlas.group());
        Ok(Image::new(self.atlas.add(group, image)?, image.size()))
    }
}
