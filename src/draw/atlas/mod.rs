//! Indexed images packed into square pages, one byte a pixel.

mod page;
mod regions;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use glam::UVec2;

pub use self::page::PAGE_SIDE;
use self::page::Page;
pub use self::regions::{ImageId, Region};
use self::regions::{MAX_PARTS, MAX_SLOTS, Regions};
use super::version::Version;
use crate::base::{IndexedImage, Transparency};

/// Every device offers 256 layers, and the GPU renderer keeps one for itself.
const MAX_PAGES: usize = 255;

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
    #[error("all {MAX_SLOTS} of the atlas's slots for images are taken")]
    TooMany,
}

/// One image of a group.
struct GroupImage {
    id: ImageId,
    /// The revision at which each of its parts was put on a page.
    revisions: [u64; MAX_PARTS],
}

/// The texels of one part of an image, and the index among them that is not drawn.
struct Part<'a> {
    texels: &'a [u8],
    key: u16,
}

/// The images that can be drawn. It lives on the CPU, and renderers mirror what changes.
pub struct Atlas {
    version: Version,
    pages: Vec<Option<Page>>,
    regions: Regions,
    /// By the number of each group that has any.
    members: BTreeMap<u64, Vec<GroupImage>>,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            version: Version::first(),
            pages: Vec::new(),
            regions: Regions::default(),
            members: BTreeMap::new(),
        }
    }
}

impl Atlas {
    /// Starts a group. Groups share pages, so there may be one for each image.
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
        self.add_parts(group, size, &[Part { texels: image.indices(), key }])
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
        let first_part = Part { texels: &texels, key: key.into() };
        if spare_index.is_some() {
            return self.add_parts(group, image.size(), &[first_part]);
        }

        // Index 0 was the key of the first part, so the second has only the pixels of that index.
        const SECOND_KEY: u8 = 1;
        let texels: Vec<_> =
            masked_pixels(image, mask).map(|pixel| if pixel == Some(0) { 0 } else { SECOND_KEY }).collect();
        let second_part = Part { texels: &texels, key: SECOND_KEY.into() };
        self.add_parts(group, image.size(), &[first_part, second_part])
    }

    /// Gives the room of a group's images to those that are added later. Its ids never draw again.
    pub fn free(&mut self, group: ImageGroup) {
        // The last slot to be vacated is the first to be taken, so the next group gets them in order.
        for member in self.members.remove(&group.0).into_iter().flatten().rev() {
            for (part, revision) in member.id.parts().zip(member.revisions) {
                self.unplace(self.region(part), revision);
            }
            self.regions.remove(member.id);
        }
        self.version.advance();
    }

    /// Pages in use, of 4 MiB each.
    pub fn page_count(&self) -> usize {
        self.pages.iter().flatten().count()
    }

    /// If it fails, no room has been taken.
    fn add_parts(&mut self, group: &ImageGroup, size: UVec2, parts: &[Part]) -> Result<ImageId, AtlasError> {
        if !self.regions.has_room(parts.len()) {
            return Err(AtlasError::TooMany);
        }
        let mut regions = [Region::default(); MAX_PARTS];
        let mut revisions = [0; MAX_PARTS];
        for (number, part) in parts.iter().enumerate() {
            revisions[number] = self.version.advance();
            let Some(region) = self.place(size, part, revisions[number]) else {
                for placed in 0..number {
                    self.unplace(regions[placed], revisions[placed]);
                }
                return Err(AtlasError::Full);
            };
            regions[number] = region;
        }
        let id = self.regions.insert(&regions[..parts.len()]);
        self.members.entry(group.0).or_default().push(GroupImage { id, revisions });
        Ok(id)
    }

    /// Takes the first page that has room, or else starts one.
    fn place(&mut self, size: UVec2, part: &Part, revision: u64) -> Option<Region> {
        let put_on = |number: usize, page: &mut Page| {
            let [x, y] = page.insert(size, part.texels, revision)?.as_u16vec2().into();
            let [width, height] = size.as_u16vec2().into();
            Some(Region { x, y, width, height, page: number as u16, key: part.key, id: 0 })
        };
        let mut pages = self.pages.iter_mut().enumerate();
        if let Some(region) = pages.find_map(|(number, page)| put_on(number, page.as_mut()?)) {
            return Some(region);
        }

        let vacant = (0..MAX_PAGES).find(|&number| self.pages.get(number).is_none_or(Option::is_none))?;
        if vacant == self.pages.len() {
            self.pages.push(None);
        }
        put_on(vacant, self.pages[vacant].insert(Page::new()))
    }

    /// A page goes with its last image.
    fn unplace(&mut self, region: Region, revision: u64) {
        self.pages[usize::from(region.page)].take_if(|page| {
            page.remove(revision);
            page.is_empty()
        });
        while self.pages.pop_if(|page| page.is_none()).is_some() {}
    }

    pub(crate) fn version(&self) -> Version {
        self.version
    }

    pub(crate) fn pages(&self) -> &[Option<Page>] {
        &self.pages
    }

    pub(crate) fn regions(&self) -> &[Region] {
        &self.regions.slots
    }

    /// An image that the atlas lacks has an empty region.
    #[inline]
    pub(crate) fn region(&self, id: u32) -> Region {
        self.regions.get(id)
    }
}

/// Each pixel's index, or `None` where the mask hides it.
fn masked_pixels(image: &IndexedImage, mask: &[bool]) -> impl Iterator<Item = Option<u8>> {
    image.indices().iter().zip(mask).map(|(&index, &is_drawn)| is_drawn.then_some(index))
}
