//! What a campaign has in the atlas: a level, and at times a poster.

use std::cell::OnceCell;

use crate::base::BoxError;
use crate::draw::{Atlas, ImageGroup};
use crate::platformer::world::LevelDigest;
use crate::platformer::{Faults, Key, Level, LevelSource, Occasion, Poster, Rules};

pub struct Loaded {
    pub level: Level,
    pub images: ImageGroup,
    /// Everything that was said about it, and those among them that are broken files.
    pub warnings: Vec<String>,
    pub broken: Vec<String>,
    digest: OnceCell<LevelDigest>,
}

impl Loaded {
    pub fn new(source: &dyn LevelSource, number: u32, atlas: &mut Atlas) -> Result<Self, BoxError> {
        let (images, mut faults) = (atlas.group(), Faults::default());
        let level = match source.load(number, atlas, &images, &mut faults) {
            Ok(level) => level,
            Err(error) => {
                atlas.free(images);
                return Err(error);
            }
        };
        let (gaps, mut warnings) =
            (level.missing_content(), [faults.broken.clone(), faults.remarks].concat());
        for (gaps, fault) in
            [(gaps.logics, "is a logic that is not supported, and is skipped"), (gaps.assets, "is missing")]
        {
            for (name, (count, at)) in gaps {
                warnings.push(format!(
                    "level {number}: `{name}` {fault} ({count} placed, the first at {}, {})",
                    at.x, at.y
                ));
            }
        }
        Ok(Self { level, images, warnings, broken: faults.broken, digest: OnceCell::new() })
    }

    pub fn digest(&self) -> LevelDigest {
        *self.digest.get_or_init(|| LevelDigest::of(&self.level))
    }
}

pub struct Hung {
    pub occasion: Occasion,
    /// A screen whose picture is missing is skipped.
    pub poster: Option<Poster>,
    pub images: ImageGroup,
}

impl Hung {
    pub fn new(source: &dyn LevelSource, occasion: Occasion, rules: &Rules, atlas: &mut Atlas) -> Self {
        let (images, mut faults) = (atlas.group(), Faults::default());
        let mut poster = source.poster(occasion, atlas, &images, &mut faults);
        faults.broken.iter().for_each(|fault| log::warn!("{fault}"));
        if let Some(poster) = &mut poster {
            rules.names.iter().for_each(|(role, &name)| poster.assets.alias(Key::of(role), name));
        }
        Self { occasion, poster, images }
    }
}
