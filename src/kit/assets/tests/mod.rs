//! Assets as a game uses them, from files that are made here.

mod files;
mod fonts;
mod maps;
mod pictures;
mod reloading;

use glam::{UVec2, Vec2, uvec2};

use super::{AssetSource, Assets, Image};
use crate::base::{Palette, Rgb};
use crate::draw::{DrawList, Layout, ParticlePool, Renderer};
use crate::formats::{Bitmap, Pixels, png};
use crate::render::software::SoftwareRenderer;

const RED: Rgb = Rgb(200, 30, 30);
const GREEN: Rgb = Rgb(30, 200, 30);
const BLUE: Rgb = Rgb(30, 30, 200);
/// Those three, in that order.
const PALETTE: &str = "c81e1e\n1ec81e\n1e1ec8\n";

fn open<const N: usize>(files: [(&str, Vec<u8>); N]) -> Assets {
    Assets::open(AssetSource::from_files(files)).unwrap()
}

/// A PNG in true colour. `None` is transparent.
fn picture(size: UVec2, color_at: impl Fn(u32, u32) -> Option<Rgb>) -> Vec<u8> {
    let pixels = Vec::from_iter((0..size.element_product()).map(|at| color_at(at % size.x, at / size.x)));
    let alpha = pixels.iter().map(|pixel| pixel.map_or(0, |_| u8::MAX)).collect();
    let pixels = Pixels::True(pixels.into_iter().map(Option::unwrap_or_default).collect());
    png::encode_bitmap(&Bitmap { size, bits_per_pixel: 32, pixels, alpha: Some(alpha) }).unwrap()
}

/// A picture of one row.
fn row(colors: &[Option<Rgb>]) -> Vec<u8> {
    picture(uvec2(colors.len() as u32, 1), |x, _| colors[x as usize])
}

fn render(assets: &mut Assets, size: UVec2, palette: &Palette, draw: impl FnOnce(&mut DrawList)) -> Vec<Rgb> {
    let mut out = DrawList::default();
    out.begin(Layout::unscaled(size), palette);
    draw(&mut out);
    let mut renderer = SoftwareRenderer::default();
    renderer.render(&out.finish(assets.atlas(), &ParticlePool::default())).unwrap();
    renderer.screenshot().unwrap().pixels
}

/// The index that each pixel is drawn with, or `None` where nothing is.
fn indices_in(assets: &mut Assets, size: UVec2, draw: impl FnOnce(&mut DrawList)) -> Vec<Option<u8>> {
    let pixels = render(assets, size, &Palette::from_fn(|index| Rgb(index, 1, 0)), draw);
    pixels.into_iter().map(|Rgb(index, is_drawn, _)| (is_drawn == 1).then_some(index)).collect()
}

fn indices(assets: &mut Assets, image: Image) -> Vec<Option<u8>> {
    indices_in(assets, image.size(), |out| out.sprite(image.at(Vec2::ZERO)))
}

fn notices(assets: &mut Assets) -> Vec<String> {
    assets.take_notices().iter().map(ToString::to_string).collect()
}
