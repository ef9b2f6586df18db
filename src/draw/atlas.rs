//! Indexed images packed into square pages, one byte a pixel.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use etagere::{AtlasAllocator, size2};
use glam::{IVec2, UVec2, ivec2};

use super::version::Version;
use crate::base::{IndexedImage, Rect, Transparency};

/// The texture size that every device supports.
pub const PAGE_SIDE: u32 = 2048;
/// Every device offers 256 layers, and the GPU renderer keeps one for itself.
const MAX_PAGES: usize = 255;
/// Their regions fit one texture on any device.
const MAX_IMAGES: usize = 2_000_000;
/// Lets a renderer read a whole vector at the end of the last row.
const PAGE_SLACK: usize = 32;

/// An image in an [`Atlas`], good until its group is freed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImageId(pub(super) u32);

impl ImageId {
    /// Set, beside the number of its region, if the rest of the image is in the next region.
    pub(super) const TWO_PARTS: u32 = 1 << 31;
    /// Set if any of its pixels is not drawn.
    pub(super) const HAS_HOLES: u32 = 1 << 30;
    /// The bits that are the region's number. `scene.wgsl` has the same.
    const REGION_BITS: u32 = Self::HAS_HOLES - 1;

    /// Whether all of its pixels are drawn.
    #[cfg(feature = "games")]
    pub(crate) fn is_solid(self) -> bool {
        self.0 & Self::HAS_HOLES == 0
    }

    /// The id of each region that holds some of the image.
    pub(super) fn parts(self) -> RangeInclusive<u32> {
        let first = self.0 & !Self::TWO_PARTS;
        first..=first + u32::from(self.0 != first)
    }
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
    /// It holds as many images as it can.
    #[error("the atlas holds {MAX_IMAGES} images, which is the limit")]
    TooMany,
}

/// Where an image lies. `scene.wgsl` reads the same layout.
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
    /// Makes it one texel of a texture.
    pub padding: u32,
}

impl Region {
    /// No index equals this.
    pub const NO_KEY: u16 = 256;

    pub fn size(&self) -> IVec2 {
        ivec2(self.width.into(), self.height.into())
    }

    fn is_vacant(&self) -> bool {
        self.width == 0
    }
}

/// A square of [`PAGE_SIDE`] texels, all of whose images are in one group.
pub struct Page {
    group: u64,
    packer: AtlasAllocator,
    /// Palette indices, row by row.
    pub texels: Vec<u8>,
    /// Oldest first.
    writes: Vec<PageWrite>,
}

struct PageWrite {
    /// The atlas's revision when it was made.
    revision: u64,
    area: Rect,
}

impl Page {
    fn new(group: &ImageGroup) -> Self {
        Self {
            group: group.0,
            packer: AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)),
            texels: vec![0; (PAGE_SIDE * PAGE_SIDE) as usize + PAGE_SLACK],
            writes: Vec::new(),
        }
    }

    /// Copies an image in, if there is room, and returns its top left corner.
    fn insert(&mut self, size: UVec2, texels: &[u8], revision: u64) -> Option<UVec2> {
        let place = self.packer.allocate(size2(size.x as i32, size.y as i32))?.rectangle.min;
        let corner = UVec2::new(place.x as u32, place.y as u32);
        let rows = self.texels[(corner.y * PAGE_SIDE + corner.x) as usize..].chunks_mut(PAGE_SIDE as usize);
        for (row, source) in rows.zip(texels.chunks_exact(size.x as usize)) {
            row[..source.len()].copy_from_slice(source);
        }
        self.writes.push(PageWrite { revision, area: Rect::with_size(corner.as_ivec2(), size.as_ivec2()) });
        Some(corner)
    }

    /// The places of the images that have been added since this revision of the atlas.
    pub fn areas_changed_since(&self, revision: u64) -> impl ExactSizeIterator<Item = Rect> {
        let first = self.writes.partition_point(|write| write.revision <= revision);
        self.writes[first..].iter().map(|write| write.area)
    }
}

/// The images that can be drawn. It lives on the CPU, and renderers mirror what changes.
pub struct Atlas {
    version: Version,
    pages: Vec<Option<Page>>,
    regions: Vec<Region>,
    /// No region below this is vacant.
    search_from: usize,
}

impl Default for Atlas {
    fn default() -> Self {
        // Region 0 stays vacant: it is the default id, which draws nothing.
        Self {
            version: Version::first(),
            pages: Vec::new(),
            regions: vec![Region::default()],
            search_from: 1,
        }
    }
}

impl Atlas {
    /// Starts a group. Groups share no page, so freeing one leaves no holes.
    pub fn group(&mut self) -> ImageGroup {
        ImageGroup(self.version.advance())
    }

    /// Copies an image in.
    ///
    /// # Errors
    /// If a side is over 2048 pixels, the 255 pages are full, or there are two million images.
    pub fn add(&mut self, group: &ImageGroup, image: &IndexedImage) -> Result<ImageId, AtlasError> {
        let size = image.size();
        if size.max_element() > PAGE_SIDE {
            return Err(AtlasError::TooLarge(size));
        }
        if size.min_element() == 0 {
            return Ok(ImageId::default());
        }
        let key = match image.transparency() {
            Transparency::Key(key) if image.indices().contains(key) => (*key).into(),
            Transparency::Mask(mask) if mask.contains(&false) => return self.add_masked(group, image, mask),
            _ => Region::NO_KEY,
        };
        let region = self.place(group, size, image.indices(), key)?;
        self.register(&[region])
    }

    /// Renderers know only keys, so a mask becomes one: an index that the image does not use. An image
    /// that uses all 256 becomes two, one for its index 0 and one for the rest.
    fn add_masked(
        &mut self,
        group: &ImageGroup,
        image: &IndexedImage,
        mask: &[bool],
    ) -> Result<ImageId, AtlasError> {
        let mut is_used = [false; 256];
        for index in masked_pixels(image, mask).flatten() {
            is_used[usize::from(index)] = true;
        }
        let spare_index = (0..=u8::MAX).find(|&index| !is_used[usize::from(index)]);

        let key = spare_index.unwrap_or(0);
        let texels: Vec<_> = masked_pixels(image, mask).map(|pixel| pixel.unwrap_or(key)).collect();
        let first_part = self.place(group, image.size(), &texels, key.into())?;
        if spare_index.is_some() {
            return self.register(&[first_part]);
        }

        // Index 0 was the key of the first part, so the second has only the pixels of that index.
        const SECOND_KEY: u8 = 1;
        let texels: Vec<_> =
            masked_pixels(image, mask).map(|pixel| if pixel == Some(0) { 0 } else { SECOND_KEY }).collect();
        let second_part = self.place(group, image.size(), &texels, SECOND_KEY.into())?;
        self.register(&[first_part, second_part])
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
        self.version.advance();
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
        let revision = self.version.advance();
        for number in self.pages_to_try(group) {
            if number == self.pages.len() {
                self.pages.push(None);
            }
            let page = self.pages[number].get_or_insert_with(|| Page::new(group));
            if let Some(corner) = page.insert(size, texels, revision) {
                return Ok(Region {
                    x: corner.x as u16,
                    y: corner.y as u16,
                    width: size.x as u16,
                    height: size.y as u16,
                    page: number as u16,
                    key,
                    padding: 0,
                });
            }
        }
        Err(AtlasError::Full)
    }

    /// The group's own pages, then the first vacant one.
    fn pages_to_try(&self, group: &ImageGroup) -> Vec<usize> {
        let own = (0..self.pages.len()).filter(|&number| self.group_of_page(number) == Some(group.0));
        let vacant = (0..MAX_PAGES).find(|&number| self.group_of_page(number).is_none());
        own.chain(vacant).collect()
    }

    fn group_of_page(&self, number: usize) -> Option<u64> {
        Some(self.pages.get(number)?.as_ref()?.group)
    }

    /// Puts an image's parts in consecutive regions.
    fn register(&mut self, parts: &[Region]) -> Result<ImageId, AtlasError> {
        let mut first = self.search_from;
        while !self.regions.iter().skip(first).take(parts.len()).all(Region::is_vacant) {
            first += 1;
        }
        let end = first + parts.len();
        if end - 1 > MAX_IMAGES {
            return Err(AtlasError::TooMany);
        }
        if self.regions.len() < end {
            self.regions.resize(end, Region::default());
        }
        self.regions[first..end].copy_from_slice(parts);
        self.search_from = end;

        let two_parts = if parts.len() > 1 { ImageId::TWO_PARTS } else { 0 };
        let has_holes = if parts[0].key == Region::NO_KEY { 0 } else { ImageId::HAS_HOLES };
        Ok(ImageId(first as u32 | two_parts | has_holes))
    }

    pub(crate) fn version(&self) -> Version {
        self.version
    }

    pub(crate) fn pages(&self) -> &[Option<Page>] {
        &self.pages
    }

    pub(crate) fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// An image that the atlas lacks has an empty region.
    #[inline]
    pub(crate) fn region(&self, id: u32) -> Region {
        self.regions.get((id & ImageId::REGION_BITS) as usize).copied().unwrap_or_default()
    }
}

/// Each pixel's index, or `None` where the mask hides it.
fn masked_pixels(image: &IndexedImage, mask: &[bool]) -> impl Iterator<Item = Option<u8>> {
    image.indices().iter().zip(mask).map(|(&index, &is_drawn)| is_drawn.then_some(index))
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
