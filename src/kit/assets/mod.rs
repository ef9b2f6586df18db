//! A library game's files: pictures, maps, palettes and any others, which reload when they are saved.
//!
//! [`cache`] keeps each asset with its loader and what it was made from. A loader is a function of a file's
//! bytes and a [`loading::Loading`], and every kind of asset is one call of the cache with one.

mod animation;
mod asset;
mod cache;
mod files;
mod fitter;
mod image;
mod loading;
mod map;
mod palettes;
mod pictures;
mod report;
mod resample;
mod source;
#[cfg(all(test, feature = "games"))]
mod tests;

use std::convert::Infallible;

pub use animation::SpriteAnimation;
pub use asset::Asset;
use cache::{Argument, ReloadingCache};
use files::Files;
use glam::UVec2;
pub use image::{Image, Sheet};
pub use map::{Map, MapLayer};
pub use report::{AssetError, AssetNotice};
pub use source::AssetSource;

use super::sound::{Music, Sound};
use crate::base::{BoxError, Palette};
use crate::draw::{Atlas, Font, FontGrid};
pub use crate::formats::tiled::scene::{MapObject, MapTile, ObjectShape, Properties};
use crate::formats::{song, text};
use crate::runtime::Watcher;

/// Loads a game's files, and owns the atlas that their images are in. `docs/assets.md` has the formats.
///
/// A path is from the source's folder, in any letter case. Asking for the same thing again gives the same
/// [`Asset`] and reads no file, so it may be done in every tick. An error names the file and the cause.
///
/// ```
/// use palcade::Rgb;
/// use palcade::kit::{AssetSource, Assets};
///
/// let source = AssetSource::from_files([("two.hex", "102030\nffe0c0"), ("lives.txt", "3")]);
/// let mut assets = Assets::open(source)?;
///
/// let palette = assets.use_palette("two.hex")?;
/// assert_eq!(palette[1], Rgb(0xff, 0xe0, 0xc0));
///
/// let lives = assets.load("lives.txt", |bytes| String::from_utf8_lossy(bytes).parse::<u32>())?;
/// assert_eq!(*lives, 3);
///
/// let error = assets.text("livse.txt").unwrap_err();
/// assert_eq!(error.to_string(), "livse.txt: no such file; did you mean `lives.txt`?");
/// # Ok::<(), palcade::kit::Error>(())
/// ```
pub struct Assets {
    source: AssetSource,
    cache: ReloadingCache,
    /// The palette that the game has chosen. Pictures follow it if its file is saved.
    chosen: Option<Asset<Palette>>,
    watcher: Option<Watcher>,
}

/// It has no files.
impl Default for Assets {
    fn default() -> Self {
        Self::new(AssetSource::default(), Files::default())
    }
}

/// The source and the atlas.
impl Assets {
    /// Lists a source's files, and loads none yet.
    ///
    /// # Errors
    /// If it is a folder or a zip that cannot be read.
    pub fn open(source: AssetSource) -> Result<Self, AssetError> {
        let files = Files::open(&source).map_err(AssetError)?;
        Ok(Self::new(source, files))
    }

    fn new(source: AssetSource, files: Files) -> Self {
        Self { source, cache: ReloadingCache::new(files), chosen: None, watcher: None }
    }

    /// Where the images are. Add your own to it, or give it to [`finish`](crate::draw::DrawList::finish).
    pub fn atlas(&mut self) -> &mut Atlas {
        &mut self.cache.workspace.atlas
    }

    /// Whether there is such a file.
    pub fn contains(&self, path: &str) -> bool {
        self.cache.workspace.files.contains(path)
    }

    /// The path of every file at any depth in a folder, in order. The folder `""` or `"."` has them all.
    /// Names that begin with a dot are left out.
    pub fn paths_in(&self, folder: &str) -> Vec<String> {
        self.cache.workspace.files.paths_under(folder).collect()
    }

    /// Drops each asset that the game holds no [`Asset`] of, and frees its images. Call it between levels.
    ///
    /// A copy, such as an [`Image`], holds nothing, and draws nothing afterwards. Asking for a dropped asset
    /// reads its file again.
    pub fn unload_unused(&mut self) {
        self.cache.unload_unused();
    }
}

/// Palettes.
impl Assets {
    /// Loads a palette and makes it the game's. Every picture is fitted to it, those already loaded too.
    pub fn use_palette(&mut self, path: &str) -> Result<Asset<Palette>, AssetError> {
        let palette = self.palette(path)?;
        self.set_palette(palette.clone());
        Ok(palette)
    }

    /// As [`Self::use_palette`], for a [`Palette`] or an asset of one.
    ///
    /// Another palette means that every picture is read again. A flash or a fade needs none of that: draw with
    /// other colours, and leave this one as it is.
    pub fn set_palette(&mut self, palette: impl Into<Asset<Palette>>) {
        self.cache.fit_to(self.chosen.insert(palette.into()));
    }

    /// Loads a palette, and leaves the game's as it is.
    pub fn palette(&mut self, path: &str) -> Result<Asset<Palette>, AssetError> {
        self.cache.load(path, Argument::None, palettes::load).map_err(AssetError)
    }

    /// The palette that pictures are fitted to. It is [`Palette::standard`] until the game chooses one.
    pub fn current_palette(&self) -> &Palette {
        &self.cache.workspace.palette
    }
}

/// Pictures and maps.
impl Assets {
    /// A whole picture, or the first frame of an animated one.
    pub fn image(&mut self, path: &str) -> Result<Asset<Image>, AssetError> {
        self.cache.load(path, Argument::None, pictures::image).map_err(AssetError)
    }

    /// The frames of a GIF, an animated PNG or an Aseprite file. If the name ends in a size, as
    /// `rocks.16x16.png` does, they are the cells of a grid, in reading order.
    pub fn sheet(&mut self, path: &str) -> Result<Asset<Sheet>, AssetError> {
        self.cache
            .load(path, Argument::None, |bytes, cx| pictures::sheet(bytes, None, cx))
            .map_err(AssetError)
    }

    /// The cells of a grid, whatever the file's name.
    pub fn sheet_with_size(&mut self, path: &str, cell: UVec2) -> Result<Asset<Sheet>, AssetError> {
        self.cache
            .load(path, Argument::Size(cell), move |bytes, cx| pictures::sheet(bytes, Some(cell), cx))
            .map_err(AssetError)
    }

    /// A tag of an Aseprite file, with its timing, its direction and its repeats.
    pub fn animation(&mut self, path: &str, tag: &str) -> Result<Asset<SpriteAnimation>, AssetError> {
        let tag = tag.to_owned();
        self.cache
            .load(path, Argument::Name(tag.clone()), move |bytes, cx| {
                pictures::animation(bytes, Some(&tag), cx)
            })
            .map_err(AssetError)
    }

    /// All the frames of a GIF, an animated PNG or an Aseprite file, with their timing. It loops.
    pub fn whole_animation(&mut self, path: &str) -> Result<Asset<SpriteAnimation>, AssetError> {
        self.cache
            .load(path, Argument::None, |bytes, cx| pictures::animation(bytes, None, cx))
            .map_err(AssetError)
    }

    /// A map from Tiled, as XML or JSON, with its tile sets, templates and pictures.
    pub fn map(&mut self, path: &str) -> Result<Asset<Map>, AssetError> {
        self.cache.load(path, Argument::None, Map::load).map_err(AssetError)
    }
}

/// Fonts.
impl Assets {
    /// A BDF font.
    pub fn bdf_font(&mut self, path: &str) -> Result<Asset<Font>, AssetError> {
        self.cache.load(path, Argument::None, |bytes, _| Ok(Font::from_bdf(bytes)?)).map_err(AssetError)
    }

    /// A TrueType or OpenType font, at a size in pixels, as [`Font::from_ttf`] reads it.
    pub fn font(&mut self, path: &str, size: u32) -> Result<Asset<Font>, AssetError> {
        let argument = Argument::Size(UVec2::splat(size));
        self.cache.load(path, argument, move |bytes, _| Ok(Font::from_ttf(bytes, size)?)).map_err(AssetError)
    }

    /// A picture that is a grid of characters, as [`Font::from_picture`] reads it.
    pub fn picture_font(&mut self, path: &str, grid: FontGrid) -> Result<Asset<Font>, AssetError> {
        let argument = Argument::Name(format!("{grid:?}"));
        self.cache
            .load(path, argument, move |bytes, _| Ok(Font::from_picture(bytes, &grid)?))
            .map_err(AssetError)
    }
}

/// Other files.
impl Assets {
    /// A sound effect, from a file that [`Sound::decode`] reads.
    pub fn sound(&mut self, path: &str) -> Result<Asset<Sound>, AssetError> {
        self.cache.load(path, Argument::None, |bytes, _| Sound::decode(bytes)).map_err(AssetError)
    }

    /// A piece of music, from a file that [`Music::decode`] reads. If its loop points cannot be obeyed, all
    /// of it repeats and the developer is told.
    pub fn music(&mut self, path: &str) -> Result<Asset<Music>, AssetError> {
        self.cache
            .load(path, Argument::None, |bytes, cx| {
                let parsed = song::parse(bytes)?;
                if let Some(cause) = parsed.bad_loop {
                    cx.remark(cause.remark());
                }
                Ok(Music::of(parsed.song))
            })
            .map_err(AssetError)
    }

    /// A text file, in whatever encoding it was saved.
    pub fn text(&mut self, path: &str) -> Result<Asset<String>, AssetError> {
        self.load(path, |bytes| Ok::<_, Infallible>(text::decode_verbatim(bytes, None)))
    }

    /// Any file, through a parser of your own. That captures nothing, since it is called again on each reload.
    pub fn load<T: Send + Sync + 'static, E: Into<BoxError> + 'static>(
        &mut self,
        path: &str,
        parse: fn(&[u8]) -> Result<T, E>,
    ) -> Result<Asset<T>, AssetError> {
        self.cache
            .load(path, Argument::Parser(parse as usize), move |bytes, _| parse(bytes).map_err(E::into))
            .map_err(AssetError)
    }
}

/// Reloading. A game that the engine runs needs none of these.
impl Assets {
    /// Starts to watch the source for saved files, if it is a folder or a zip.
    pub fn watch(&mut self) {
        if self.source.bundle.is_some() || self.is_watched() {
            return;
        }
        self.watcher = Watcher::of_one(&self.source.root);
    }

    /// Whether saved files are being noticed, as they are while a game is developed.
    pub(in crate::kit) fn is_watched(&self) -> bool {
        self.watcher.is_some()
    }

    /// [Reloads](Self::reload) if a [watched](Self::watch) file has been saved. Call it once a frame.
    pub fn reload_if_changed(&mut self) {
        if self.watcher.as_mut().is_some_and(Watcher::take_change) {
            self.reload();
        }
    }

    /// Looks at the source again, and loads each asset anew whose files have changed. The images that it had
    /// are freed. One that fails stays as it was, with a [notice](Self::take_notices).
    pub fn reload(&mut self) {
        match Files::open(&self.source) {
            Ok(files) => self.cache.reload_from(files),
            Err(error) => self.cache.workspace.tell(AssetNotice::Failed(error.to_string())),
        }
        if let Some(palette) = &self.chosen {
            self.cache.fit_to(palette);
        }
    }

    /// What the developer should hear of since the last call. There is no remark on a version that has been
    /// replaced meanwhile, such as a picture that was loaded before the palette.
    pub fn take_notices(&mut self) -> Vec<AssetNotice> {
        self.cache.take_notices()
    }
}
