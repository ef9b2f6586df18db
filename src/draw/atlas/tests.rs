use std::collections::BTreeSet;

use glam::uvec2;

use super::*;
use crate::base::Rng;

fn square(side: u32) -> IndexedImage {
    IndexedImage::from_fn(UVec2::splat(side), Transparency::Opaque, |_, _| 1)
}

/// It has a mask and all 256 colours.
fn in_two_parts(size: UVec2) -> IndexedImage {
    let mask = Transparency::Mask((0..size.element_product()).map(|at| at != 256).collect());
    IndexedImage::from_fn(size, mask, |x, y| (x + size.x * y) as u8)
}

fn is_drawn(image: ImageId, atlas: &Atlas) -> bool {
    image.parts().any(|part| atlas.region(part).width > 0)
}

#[test]
fn loading_and_freeing_levels_reuses_pages_and_slots() {
    let mut atlas = Atlas::default();
    let lasting = atlas.group();
    for _ in 0..5 {
        atlas.add(&lasting, &square(8)).unwrap();
        let level = atlas.group();
        for _ in 0..5 {
            atlas.add(&level, &square(1024)).unwrap();
        }
        assert_eq!(atlas.page_count(), 2);
        atlas.free(level);
        assert_eq!(atlas.page_count(), 1);
    }
    assert_eq!(atlas.regions().len(), 1 + 5 + 5);
}

#[test]
fn a_page_sized_image_fits_and_a_larger_one_is_refused() {
    let mut atlas = Atlas::default();
    let group = atlas.group();
    assert!(atlas.add(&group, &square(2048)).is_ok());
    let error = atlas.add(&group, &square(2049)).unwrap_err();
    assert_eq!(error.to_string(), "the image is 2049x2049, and the limit is 2048 a side");
}

#[test]
fn a_thousand_groups_share_one_page() {
    let mut atlas = Atlas::default();
    for _ in 0..1000 {
        let group = atlas.group();
        atlas.add(&group, &square(32)).unwrap();
    }
    assert_eq!(atlas.page_count(), 1);
}

#[test]
fn a_freed_id_never_draws_again_however_often_its_slot_is_used() {
    let mut atlas = Atlas::default();
    let lasting = atlas.group();
    atlas.add(&lasting, &square(1)).unwrap();
    let images = [square(4), in_two_parts(uvec2(20, 20))];
    let mut freed = Vec::new();
    let mut seen = BTreeSet::new();
    for _ in 0..1500 {
        let group = atlas.group();
        let ids = images.each_ref().map(|image| atlas.add(&group, image).unwrap());
        assert!(ids.iter().all(|&id| is_drawn(id, &atlas) && seen.insert(id.0)));
        assert!(!freed.iter().step_by(64).any(|&id| is_drawn(id, &atlas)));
        atlas.free(group);
        freed.extend(ids);
    }
    assert!(!freed.iter().any(|&id| is_drawn(id, &atlas)));
    // Each of three slots has 512 generations, and so was replaced twice.
    assert_eq!(atlas.regions().len(), 2 + 3 * 3);
    assert_eq!(atlas.page_count(), 1);
}

#[test]
fn groups_that_come_and_go_leave_each_other_s_pixels_alone() {
    let mut random = Rng::new(3);
    let mut atlas = Atlas::default();
    let mut live = Vec::new();
    for step in 0..3000_u32 {
        let size = uvec2(1 + random.bits() % 150, 1 + random.bits() % 150);
        let image =
            IndexedImage::new(size, vec![step as u8; size.element_product() as usize], Transparency::Opaque);
        let group = atlas.group();
        let id = atlas.add(&group, &image).unwrap();
        live.push((group, id, step as u8));
        if live.len() > 200 {
            let (group, id, index) = live.swap_remove(random.bits() as usize % live.len());
            let Region { x, y, width, height, page, .. } = atlas.region(id.0);
            let texels = &atlas.pages()[usize::from(page)].as_ref().unwrap().texels;
            for row in texels.chunks(PAGE_SIDE as usize).skip(y.into()).take(height.into()) {
                assert_eq!(row[x.into()..][..width.into()], vec![index; width.into()]);
            }
            atlas.free(group);
        }
        // All that is added would fill four pages with no gap.
        assert_eq!(atlas.page_count(), 1);
    }
}

#[test]
fn more_dots_than_a_packer_can_number_each_get_a_place() {
    let mut atlas = Atlas::default();
    let group = atlas.group();
    let mut places = BTreeSet::new();
    for _ in 0..70_000 {
        let id = atlas.add(&group, &square(1)).unwrap();
        let Region { x, y, page, .. } = atlas.region(id.0);
        assert!(places.insert((page, x, y)));
    }
}
