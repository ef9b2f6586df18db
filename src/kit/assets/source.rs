//! Where a game's files come from.

use std::path::{Path, PathBuf};

use crate::vfs::Bundle;

const CRATE_FOLDER: &str = "$CARGO_MANIFEST_DIR";

/// The files that [`Assets`](super::Assets) loads from. The default has none.
///
/// [`assets!`](crate::assets) makes the usual one.
#[derive(Clone, Debug)]
pub struct AssetSource {
    /// For files in memory, it is only a name for messages.
    pub(super) root: PathBuf,
    /// `None` if they are stored at the root.
    pub(super) bundle: Option<Bundle>,
}

impl AssetSource {
    /// A folder or a zip that is read as the game runs. A relative path is from the working directory.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self { root: path.into(), bundle: None }
    }

    /// Files in memory, each with its path.
    pub fn from_files<Contents: AsRef<[u8]> + Send + Sync + 'static>(
        files: impl IntoIterator<Item = (impl Into<String>, Contents)>,
    ) -> Self {
        Self { root: PathBuf::new(), bundle: Some(Bundle::from_files(files)) }
    }

    #[doc(hidden)]
    pub fn in_crate(crate_folder: &str, folder: &str) -> Self {
        Self::folder(Path::new(crate_folder).join(within_crate(folder)))
    }

    #[doc(hidden)]
    pub fn embedded(folder: &str, files: &'static include_dir::Dir) -> Self {
        Self { root: within_crate(folder).into(), bundle: Some(Bundle::from_embedded(files)) }
    }

    /// Any other relative path would be from one folder in a debug build, and from another in a release.
    #[doc(hidden)]
    pub const fn check_folder(folder: &str) {
        let mut at = 0;
        while at < CRATE_FOLDER.len() {
            let agrees = at < folder.len() && folder.as_bytes()[at] == CRATE_FOLDER.as_bytes()[at];
            assert!(agrees, "write the folder as \"$CARGO_MANIFEST_DIR/...\"");
            at += 1;
        }
    }
}

impl Default for AssetSource {
    fn default() -> Self {
        Self::from_files::<&[u8]>([] as [(&str, _); 0])
    }
}

fn within_crate(folder: &str) -> &str {
    folder.trim_start_matches(CRATE_FOLDER).trim_start_matches('/')
}

/// The [`AssetSource`](crate::kit::AssetSource) of your crate's `assets` folder, beside its `Cargo.toml`.
///
/// A debug build reads the folder, so that a saved file can be reloaded. A release build embeds it, so that
/// the program is all that a player needs, and so does any build for the web.
/// Another folder's path begins with `$CARGO_MANIFEST_DIR`.
///
/// ```
/// let usual = palcade::assets!();
/// let other = palcade::assets!("$CARGO_MANIFEST_DIR/assets/ui");
/// assert!(palcade::kit::Assets::open(other)?.contains("words.txt"));
/// # Ok::<(), palcade::kit::Error>(())
/// ```
#[macro_export]
macro_rules! assets {
    () => {
        $crate::assets!("$CARGO_MANIFEST_DIR/assets")
    };
    ($folder:tt) => {{
        #[cfg(all(debug_assertions, not(target_family = "wasm")))]
        let source = {
            const _: () = $crate::kit::AssetSource::check_folder($folder);
            $crate::kit::AssetSource::in_crate(::core::env!("CARGO_MANIFEST_DIR"), $folder)
        };
        #[cfg(any(not(debug_assertions), target_family = "wasm"))]
        let source = $crate::embedded_assets!($folder);
        source
    }};
}

/// As [`assets!`](crate::assets), but every build embeds the folder.
#[macro_export]
macro_rules! embedded_assets {
    () => {
        $crate::embedded_assets!("$CARGO_MANIFEST_DIR/assets")
    };
    ($folder:tt) => {{
        use $crate::internal::include_dir;
        const _: () = $crate::kit::AssetSource::check_folder($folder);
        static FILES: include_dir::Dir = include_dir::include_dir!($folder);
        $crate::kit::AssetSource::embedded($folder, &FILES)
    }};
}
