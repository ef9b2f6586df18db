//! A picture in a menu, such as a save's thumbnail.

use crate::base::{IndexedImage, Palette};
use crate::draw::{Atlas, ImageGroup, ImageId, Version};

/// An image with colours of its own.
pub struct Picture {
    pub image: IndexedImage,
    pub palette: Palette,
}

/// Holds one picture at a time, and keeps it in whichever atlas is being drawn from.
#[derive(Default)]
pub struct PictureSlot {
    picture: Option<Picture>,
    upload: Option<Upload>,
}

struct Upload {
    atlas: Version,
    group: ImageGroup,
    image: ImageId,
    /// The slot has been given another picture since.
    is_stale: bool,
}

impl PictureSlot {
    pub fn get(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }

    pub fn set(&mut self, picture: Option<Picture>) {
        self.picture = picture;
        if let Some(upload) = &mut self.upload {
            upload.is_stale = true;
        }
    }

    /// Call it in each frame before the picture is drawn. It does nothing while neither has changed.
    pub fn upload(&mut self, atlas: &mut Atlas) {
        // Each game starts with a new atlas, and the old one's images went with it.
        self.upload.take_if(|upload| !upload.atlas.has_same_owner(atlas.version()));
        if let Some(stale) = self.upload.take_if(|upload| upload.is_stale) {
            atlas.free(stale.group);
        }
        if self.upload.is_none()
            && let Some(picture) = &self.picture
        {
            let group = atlas.group();
            let image = atlas.add(&group, &picture.image).unwrap_or_default();
            self.upload = Some(Upload { atlas: atlas.version(), group, image, is_stale: false });
        }
    }

    pub(super) fn uploaded(&self) -> Option<(ImageId, &Palette)> {
        match (&self.upload, &self.picture) {
            (Some(upload), Some(picture)) if !upload.is_stale => Some((upload.image, &picture.palette)),
            _ => None,
        }
    }
}

#[test]
fn a_slot_follows_the_atlas_and_frees_what_it_no_longer_holds() {
    let image = IndexedImage::from_fn(glam::UVec2::ONE, Default::default(), |_, _| 1);
    let mut slot = PictureSlot::default();
    slot.set(Some(Picture { image, palette: Palette::default() }));
    slot.upload(&mut Atlas::default());

    let mut atlas = Atlas::default();
    slot.upload(&mut atlas);
    assert_eq!(atlas.page_count(), 1);
    slot.set(None);
    slot.upload(&mut atlas);
    assert_eq!(atlas.page_count(), 0);
}
