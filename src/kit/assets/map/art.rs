//! Reads a map's files, and puts its tiles in the atlas.

use std::cell::RefCell;

use crate::base::{BoxError, Rect};
use crate::draw::ImageId;
use crate::formats::map::TileArt;
use crate::formats::tiled::scene::{self, MapScene};
use crate::formats::tiled::{TiledError, resolve};
use crate::kit::assets::loading::Loading;
use crate::kit::assets::resample::resample;
use crate::vfs::FileError;

/// A stamp in the atlas.
#[derive(Clone, Copy, Default)]
pub struct StampImage {
    pub id: ImageId,
    /// Round the point that it is placed by.
    pub bounds: Rect,
}

pub fn read_scene(bytes: &[u8], cx: &mut Loading) -> Result<MapScene, BoxError> {
    let map_path = cx.path;
    let cx = RefCell::new(cx);
    // The parser knows that a file is missing, and this knows why.
    let unreadable = RefCell::new(Vec::new());
    let read_file = |path: &str| {
        let read = cx.borrow_mut().read(&resolve(map_path, path));
        read.map_err(|error| unreadable.borrow_mut().push((path.to_owned(), error))).ok()
    };
    scene::parse(bytes, &read_file).map_err(|error| explain(error, &unreadable.borrow()))
}

fn explain(error: TiledError, unreadable: &[(String, FileError)]) -> BoxError {
    match unreadable.iter().find(|(path, _)| error.missing_file() == Some(path)) {
        Some((_, cause)) => format!("{error} ({cause})").into(),
        None => error.into(),
    }
}

/// By the stamps' numbers.
pub fn add_stamps(art: &TileArt, cx: &mut Loading) -> Result<Vec<StampImage>, BoxError> {
    let stamp_count = art.pictures.iter().flat_map(|picture| &picture.stamps).count();
    let mut images = vec![StampImage::default(); stamp_count + art.animations.0.len()];
    for picture in &art.pictures {
        let path = resolve(cx.path, &picture.path);
        let bitmap = picture.decode(&cx.read(&path)?).map_err(|cause| FileError::new(&path, cause))?;
        let whole = cx.fit(&bitmap);
        cx.remark_on_fit(&path);
        for stamp in &picture.stamps {
            let image = resample(&whole, stamp.bounds.size().as_uvec2(), stamp.source_pixels(whole.size()));
            images[usize::from(stamp.number)] =
                StampImage { id: cx.add_image(&image)?.id(), bounds: stamp.bounds };
        }
    }
    Ok(images)
}
