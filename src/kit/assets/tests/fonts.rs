//! Fonts of each kind.

use super::*;
use crate::base::Screenshot;
use crate::draw::FontGrid;
use crate::formats::font::tests::{BDF, with_window};

#[test]
fn fonts_load_at_each_size_and_an_error_names_the_file() {
    let pixels = with_window::GRID.bytes().map(|pixel| Rgb(pixel, 0, 0)).collect();
    let picture = Screenshot { size: UVec2::splat(6), pixels }.to_png().unwrap();
    let files = [("a.ttf", with_window::truetype()), ("b.bdf", BDF.into()), ("c.png", picture)];
    let mut assets = Assets::open(AssetSource::from_files(files)).unwrap();

    assert_eq!([10, 20].map(|size| assets.font("a.ttf", size).unwrap().line_height()), [12.0, 24.0]);
    assert_eq!(assets.bdf_font("b.bdf").unwrap().line_height(), 6.0);
    for side in [3, 6] {
        let font = assets.picture_font("c.png", FontGrid::new(UVec2::splat(side), "H")).unwrap();
        assert_eq!(font.line_height(), side as f32);
    }
    assert_eq!(assets.font("b.bdf", 8).unwrap_err().to_string(), "b.bdf: not a TrueType or OpenType font");
}
