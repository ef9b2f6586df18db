//! Indexed images packed into square pages, one byte a pixel.

use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};
use etagere::{AtlasAllocator, size2};
use glam::UVec2;

use crate::base::{IndexedImage, Transparency};

/// The texture size that every device supports.
pub const PAGE_SIDE: u32 = 2048;
/// Every device offers 256 layers, and the GPU renderer keeps one for itself.
const MAX_PAGES: usize = 255;
/// Lets a renderer read a whole vector at the end of the last row.
const PAGE_SLACK: usize = 32;

/// An image in an [`Atlas`], good until its group is freed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImageId(pub(super) u32);

impl ImageId {
    /// Beside the number of its region.
    pub(super) const TWO_PARTS: u32 = 1 << 31;
}

/// Images that are freed together, such as those of a level.
#[derive(Debug)]
pub struct ImageGroup(u64);

/// Why an image was not added.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AtlasError {
    /// It does not fit on a page.
    #[error("the image is {}x{}, and the limit is {PAGE_SIDE} a side", .0.x, .0.y)]
    TooLarge(UVec2),
    /// Every page is in use.
    #[error("all {MAX_PAGES} atlas pages are full")]
    Full,
}

/// Where an image lies. `quad.wgsl` reads the same layout.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Region {
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
    pub page: u16,
    /// The index that is not drawn, or [`Self::NO_KEY`].
    pub key: u16,
    /// Inside these, at both sides and at the top and bottom, every pixel is drawn.
    pub margins: [u16; 2],
}

impl Region {
    pub const NO_KEY: u16 = 256;

    fn is_vacant(&self) -> bool {
        self.width == 0
    }
}

/// Finds the largest centred box of the image's own shape that has no holes, to a 32nd.
fn margins(size: UVec2, texels: &[u8], key: u16) -> [u16; 2] {
    let Ok(key) = u8::try_from(key) else { return [0; 2] };
    let is_solid = |margins: &UVec2| {
        let ([left, top], [right, bottom]) =
            (margins.as_usizevec2().into(), (size - margins).as_usizevec2().into());
        let mut rows = texels.chunks_exact(size.x as usize).take(bottom).skip(top);
        left >= right || rows.all(|row| !row[left..right].contains(&key))
    };
    let mut tried = (0..16).map(|parts| (size * parts + 31) / 32);
    tried.find(is_solid).unwrap_or(size).as_u16vec2().into()
}

pub struct Page {
    group: u64,
    packer: AtlasAllocator,
    pub texels: Vec<u8>,
    /// Each write's stamp and the rows that it touched, oldest first.
    writes: Vec<(u64, u32, u32)>,
}

impl Page {
    /// The span of rows written after the atlas had this stamp.
    pub fn rows_changed_since(&self, stamp: u64) -> Option<(u32, u32)> {
        let recent = self.writes.iter().rev().take_while(|write| write.0 > stamp);
        recent.map(|&(_, top, end)| (top, end)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}

/// The images that can be drawn. It lives on the CPU, and renderers mirror what changes.
pub struct Atlas {
    identity: u64,
    stamp: u64,
    pages: Vec<Option<Page>>,
    regions: Vec<Region>,
    /// No region below this is vacant.
    search_from: usize,
}

/// A number that no other atlas or pool has, so that a renderer notices being handed another.
pub(super) fn new_identity() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Default for Atlas {
    fn default() -> Self {
        // Region 0 stays vacant: it is the default id, which draws nothing.
        Self {
            identity: new_identity(),
            stamp: 0,
            pages: Vec::new(),
            regions: vec![Region::default()],
            search_from: 1,
        }
    }
}

impl Atlas {
    /// Starts a group. Groups share no page, so freeing one leaves no holes.
    pub fn group(&mut self) -> ImageGroup {
        self.stamp += 1;
        ImageGroup(self.stamp)
    }

    /// Copies an image in.
    ///
    /// # Errors
    /// If a side is over 2048 pixels, or the 255 pages are full.
    pub fn add(&mut self, group: &ImageGroup, image: &IndexedImage) -> Result<ImageId, AtlasError> {
        let size = image.size();
        if size.max_element() > PAGE_SIDE {
            return Err(AtlasError::TooLarge(size));
        }
        if size.min_element() == 0 {
            return Ok(ImageId::default());
        }
        let key = match image.transparency() {
            Transparency::Opaque => Region::NO_KEY,
            Transparency::Key(key) => (*key).into(),
            Transparency::Mask(mask) => return self.add_masked(group, image, mask),
        };
        let region = self.place(group, size, image.indices(), key)?;
        Ok(ImageId(self.register(&[region])))
    }

    /// Renderers know only keys, so a mask becomes one: an index that the image does not use. An image
    /// that uses all 256 becomes two, one for its index 0 and one for the rest.
    fn add_masked(
        &mut self,
        group: &ImageGroup,
        image: &IndexedImage,
        mask: &[bool],
    ) -> Result<ImageId, AtlasError> {
        let pixels = || image.indices().iter().zip(mask).map(|(&index, &drawn)| drawn.then_some(index));
        let mut part = |key: u8, keep: fn(&u8) -> bool| {
            let texels: Vec<_> = pixels().map(|pixel| pixel.filter(keep).unwrap_or(key)).collect();
            self.place(group, image.size(), &texels, key.into())
        };
        let mut used = [false; 256];
        pixels().flatten().for_each(|index| used[usize::from(index)] = true);
        if let Some(spare) = (0..=255).find(|&index| !used[usize::from(index)]) {
            let whole = part(spare, |_| true)?;
            return Ok(ImageId(self.register(&[whole])));
        }
        let parts = [part(0, |_| true)?, part(1, |&index| index == 0)?];
        Ok(ImageId(self.register(&parts) | ImageId::TWO_PARTS))
    }

    /// Releases a group's pages. Its ids then draw nothing, until other images take them.
    pub fn free(&mut self, group: ImageGroup) {
        for page in &mut self.pages {
            page.take_if(|page| page.group == group.0);
        }
        for region in &mut self.regions {
            if !region.is_vacant() && self.pages[usize::from(region.page)].is_none() {
                *region = Region::default();
            }
        }
        while self.pages.pop_if(|page| page.is_none()).is_some() {}
        self.search_from = 1;
        self.stamp += 1;
    }

    /// Pages in use, of 4 MiB each.
    pub fn page_count(&self) -> usize {
        self.pages.iter().flatten().count()
    }

    fn place(
        &mut self,
        group: &ImageGroup,
        size: UVec2,
        texels: &[u8],
        key: u16,
    ) -> Result<Region, AtlasError> {
        let wanted = size2(size.x as i32, size.y as i32);
        self.stamp += 1;
        for number in self.pages_to_try(group) {
            if number == self.pages.len() {
                self.pages.push(None);
            }
            let page = self.pages[number].get_or_insert_with(|| Page {
                group: group.0,
                packer: AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)),
                texels: vec![0; (PAGE_SIDE * PAGE_SIDE) as usize + PAGE_SLACK],
                writes: Vec::new(),
            });
            let Some(place) = page.packer.allocate(wanted) else { continue };
            let (x, y) = (place.rectangle.min.x as u32, place.rectangle.min.y as u32);
            let rows = page.texels[(y * PAGE_SIDE + x) as usize..].chunks_mut(PAGE_SIDE as usize);
            for (row, source) in rows.zip(texels.chunks_exact(size.x as usize)) {
                row[..source.len()].copy_from_slice(source);
            }
            page.writes.push((self.stamp, y, y + size.y));
            let [x, y, width, height] = [x, y, size.x, size.y].map(|value| value as u16);
            return Ok(Region {
                x,
                y,
                width,
                height,
                page: number as u16,
                key,
                margins: margins(size, texels, key),
            });
        }
        Err(AtlasError::Full)
    }

    /// The group's own pages, then the first vacant one.
    fn pages_to_try(&self, group: &ImageGroup) -> Vec<usize> {
        let owner = |number: usize| Some(self.pages.get(number)?.as_ref()?.group);
        let own = (0..self.pages.len()).filter(|&number| owner(number) == Some(group.0));
        own.chain((0..MAX_PAGES).find(|&number| owner(number).is_none())).collect()
    }

    fn register(&mut self, parts: &[Region]) -> u32 {
        let mut at = self.search_from;
        while !self.regions.iter().skip(at).take(parts.len()).all(Region::is_vacant) {
            at += 1;
        }
        self.search_from = at + parts.len();
        self.regions.resize(self.regions.len().max(self.search_from), Region::default());
        self.regions[at..self.search_from].copy_from_slice(parts);
        at as u32
    }

    /// Which atlas this is, and a stamp that grows with each change.
    pub(crate) fn version(&self) -> (u64, u64) {
        (self.identity, self.stamp)
    }

    pub(crate) fn pages(&self) -> &[Option<Page>] {
        &self.pages
    }

    pub(crate) fn regions(&self) -> &[Region] {
        &self.regions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(side: u32) -> IndexedImage {
        IndexedImage::from_fn(UVec2::splat(side), Transparency::Opaque, |_, _| 1)
    }

    #[test]
    fn loading_and_freeing_levels_reuses_pages_and_ids() {
        let mut atlas = Atlas::default();
        let lasting = atlas.group();
        for _ in 0..5 {
            let level = atlas.group();
            for _ in 0..5 {
                atlas.add(&level, &square(1024)).unwrap();
            }
            atlas.add(&lasting, &square(8)).unwrap();
            assert_eq!(atlas.page_count(), 3);
            atlas.free(level);
            assert_eq!(atlas.page_count(), 1);
        }
        assert_eq!(atlas.regions.len(), 1 + 5 + 5);
    }

    #[test]
    fn a_page_sized_image_fits_and_a_larger_one_is_refused() {
        let mut atlas = Atlas::default();
        let group = atlas.group();
        assert!(atlas.add(&group, &square(2048)).is_ok());
        let error = atlas.add(&group, &square(2049)).unwrap_err();
        assert_eq!(error.to_string(), "the image is 2049x2049, and the limit is 2048 a side");
    }
}
