//! What a campaign has in the atlas: a level, and at times a poster.

use std::cell::OnceCell;

use crate::base::BoxError;
use crate::draw::{Atlas, ImageGroup};
use crate::platformer::content::{Mentions, MissingContent};
use crate::platformer::world::LevelDigest;
use crate::platformer::{Level, LevelSource, LoadReport, Poster, PosterKind, Rules};

pub struct LoadedLevel {
    pub level: Level,
    pub images: ImageGroup,
    /// Everything that was said about it, and those among them that are broken files.
    pub warnings: Vec<String>,
    pub broken: Vec<String>,
    digest: OnceCell<LevelDigest>,
}

impl LoadedLevel {
    pub fn new(source: &dyn LevelSource, number: u32, atlas: &mut Atlas) -> Result<Self, BoxError> {
        let images = atlas.group();
        let mut report = LoadReport::default();
        let level = match source.load(number, atlas, &images, &mut report) {
            Ok(level) => level,
            Err(error) => {
                atlas.free(images);
                return Err(error);
            }
        };
        let mut warnings = report.broken.clone();
        warnings.extend(report.remarks);
        warnings.extend(describe_missing(level.missing_content(), number));
        Ok(Self { level, images, warnings, broken: report.broken, digest: OnceCell::new() })
    }

    pub fn digest(&self) -> LevelDigest {
        *self.digest.get_or_init(|| LevelDigest::of(&self.level))
    }
}

fn describe_missing(missing: MissingContent, level: u32) -> Vec<String> {
    let describe = |name: String, fault: &str, Mentions { count, first_at }: Mentions| {
        format!(
            "level {level}: `{name}` {fault} ({count} placed, the first at {}, {})",
            first_at.x, first_at.y
        )
    };
    let mut warnings = Vec::new();
    for (name, mentions) in missing.logics {
        warnings.push(describe(name, "is a logic that is not supported, and is skipped", mentions));
    }
    for (name, mentions) in missing.assets {
        warnings.push(describe(name, "is missing", mentions));
    }
    warnings
}

pub struct LoadedPoster {
    pub kind: PosterKind,
    /// A screen whose picture is missing is skipped.
    pub poster: Option<Poster>,
    pub images: ImageGroup,
}

impl LoadedPoster {
    pub fn new(source: &dyn LevelSource, kind: PosterKind, rules: &Rules, atlas: &mut Atlas) -> Self {
        let images = atlas.group();
        let mut report = LoadReport::default();
        let mut poster = source.poster(kind, atlas, &images, &mut report);
        for fault in &report.broken {
            log::warn!("{fault}");
        }
        if let Some(poster) = &mut poster {
            poster.assets.add_aliases(&rules.names);
        }
        Self { kind, poster, images }
    }
}
