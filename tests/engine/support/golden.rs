//! Pictures that are kept in the repository. `PALCADE_BLESS=1` rewrites them.

use std::fs::File;
use std::path::Path;

use palcade::draw::Renderer;
use palcade::{GpuRenderer, Screenshot, SoftwareRenderer, TargetEncoding};

use super::program::read_png;
use super::reference::pixels_apart;

/// Devices may round each blend differently, and blends pile up.
const BLENDING_TOLERANCE: u8 = 6;
/// Devices may also disagree on a pixel that lies on the very edge of a turned texel.
const PIXELS_TO_AN_OUTLIER: usize = 2000;

/// The picture at a path in the repository. When blessing, `seen` takes its place first.
pub fn golden(path: &str, seen: &Screenshot) -> Screenshot {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("PALCADE_BLESS").is_some() {
        let mut encoder = png::Encoder::new(File::create(&path).unwrap(), seen.size.x, seen.size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.write_header().unwrap().write_image_data(bytemuck::cast_slice(&seen.pixels)).unwrap();
    }
    read_png(&path).unwrap()
}

/// Asserts that both renderers draw `docs/pictures/NAME.png`.
pub fn assert_documented(name: &str, mut draw: impl FnMut(&mut dyn Renderer) -> Screenshot) {
    let in_software = draw(&mut SoftwareRenderer::default());
    let expected = golden(&format!("docs/pictures/{name}.png"), &in_software);
    let on_gpu = draw(&mut GpuRenderer::new(TargetEncoding::Plain).unwrap());
    let outliers = expected.pixels.len() / PIXELS_TO_AN_OUTLIER;
    for (seen, renderer, tolerance, allowed) in
        [(in_software, "in software", 0, 0), (on_gpu, "on the GPU", BLENDING_TOLERANCE, outliers)]
    {
        let apart = pixels_apart(&seen, &expected, tolerance);
        assert!(
            apart <= allowed,
            "{apart} pixels of {name} differ {renderer}; if they should, run again with PALCADE_BLESS=1"
        );
    }
}
