//! Saltwind's pictures, for the manual's.

use std::path::Path;

use palcade::draw::{Atlas, ImageId};
use palcade::glam::{UVec2, uvec2};
use palcade::internal::base::Matcher;
use palcade::internal::formats::{Pixels, png};
use palcade::{IndexedImage, Palette, Rgb, Transparency};

pub const TILE: UVec2 = UVec2::splat(32);

pub struct Art {
    pub palette: Palette,
    /// 128x96, with his feet near the middle of the lower edge.
    pub hero: ImageId,
    pub sky: ImageId,
    pub town: ImageId,
    pub torch: Vec<ImageId>,
    pub coin: Vec<ImageId>,
    /// The harbour's, by their number on the sheet.
    pub tiles: Vec<ImageId>,
}

impl Art {
    pub fn load(atlas: &mut Atlas) -> Self {
        let group = atlas.group();
        let mut frames = |name: &str, size: UVec2| -> Vec<ImageId> {
            let (sheet, _) = sheet(&format!("{name}.{}x{}", size.x, size.y));
            let count = sheet.size() / size;
            let frame = |number| {
                let corner = uvec2(number % count.x, number / count.x) * size;
                let index_at = |x, y| sheet.pixel(corner.x + x, corner.y + y).unwrap_or(0);
                atlas.add(&group, &IndexedImage::from_fn(size, Transparency::Key(0), index_at)).unwrap()
            };
            (0..count.element_product().min(80)).map(frame).collect()
        };
        Self {
            palette: sheet("harbour_tiles.32x32").1,
            hero: frames("hero", uvec2(128, 96))[0],
            sky: frames("harbour_sky", uvec2(1280, 408))[0],
            town: frames("harbour_near", uvec2(1280, 440))[0],
            torch: frames("torch", uvec2(16, 32)),
            coin: frames("coin", uvec2(16, 16)),
            tiles: frames("harbour_tiles", TILE),
        }
    }

    /// The index that is nearest to `0xRRGGBB`.
    pub fn index(&self, color: u32) -> u8 {
        Matcher::new((1..=255).map(|index| (self.palette[index], index)))
            .nearest(Rgb::from_u32(color))
            .unwrap()
    }
}

fn sheet(name: &str) -> (IndexedImage, Palette) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/saltwind/images/{name}.png"));
    let bitmap = png::parse(&std::fs::read(path).unwrap()).unwrap();
    let Pixels::Indexed { indices, colors } = bitmap.pixels else { panic!("{name} is not indexed") };
    (IndexedImage::new(bitmap.size, indices, Transparency::Key(0)), Palette::new(&colors))
}
