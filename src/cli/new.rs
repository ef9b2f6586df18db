//! `palcade new`: writes a Cargo project with a first program on the library.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use toml_edit::{DocumentMut, value};

use crate::formats::text;
use crate::import;
use crate::runtime::terminal;
use crate::vfs::FileError;
use crate::vfs::path::file_name;
use crate::vfs::storage::{self, OutputFolder};

const MANIFEST: &str = include_str!("../../assets/project/manifest.toml");
/// Stands for the package's name there.
const PACKAGE: &str = "PACKAGE";
const PROGRAM: &str = include_str!("../../examples/first.rs");
/// The title in that program.
const TITLE: &str = "\"First\"";
const FIXED_FILES: [(&str, &str); 3] = [
    ("build.rs", include_str!("../../assets/project/build.rs")),
    (".gitignore", "/target\n"),
    // Cargo begins with the versions that palcade was tested with, and drops those that the game does not need.
    ("Cargo.lock", include_str!("../../Cargo.lock")),
];
/// Those of Saltwind's files that `docs/library.md` uses.
const ASSETS: [&str; 6] = [
    "images/fish.24x16.png",
    "images/gull.96x64.png",
    "images/harbour_sky.1280x408.png",
    "music/harbour.mid",
    "palettes/harbour.gpl",
    "sounds/bite.wav",
];
/// A build for other machines names another, since its own folder is not theirs to know.
const DEFAULT_CHECKOUT: &str = match option_env!("PALCADE_CHECKOUT") {
    Some(folder) => folder,
    None => env!("CARGO_MANIFEST_DIR"),
};
/// Cargo refuses a program of these names, or would take it for the library.
const RESERVED_NAMES: [&str; 6] = ["build", "deps", "examples", "incremental", "palcade", "test"];

/// Start a game of your own in Rust
#[derive(clap::Args)]
pub struct New {
    /// A new or empty folder, which also names the game
    folder: PathBuf,
    /// The palcade checkout to depend on [default: the one that you built this program from]
    #[arg(long, value_name = "FOLDER")]
    path: Option<PathBuf>,
    /// A palcade git repository to depend on
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
}

#[derive(Debug, thiserror::Error)]
enum CheckoutError {
    #[error("it is not palcade's source; give that with --path, or a repository with --git")]
    NotPalcade,
    #[error("its path is not Unicode, which Cargo.toml cannot hold")]
    NotUnicode,
}

impl New {
    pub fn run(self) -> Result<()> {
        let title =
            file_name(&storage::resolve(&self.folder).map_err(|cause| FileError::new(&self.folder, cause))?);
        let manifest = self.manifest(&title)?;
        let saltwind = import::all_files("saltwind".as_ref())?;

        let folder = OutputFolder::create(&self.folder)?;
        folder.write("Cargo.toml".as_ref(), manifest.as_bytes())?;
        folder.write("src/main.rs".as_ref(), PROGRAM.replace(TITLE, &format!("{title:?}")).as_bytes())?;
        for (path, contents) in FIXED_FILES {
            folder.write(path.as_ref(), contents.as_bytes())?;
        }
        for path in ASSETS {
            folder.write(&Path::new("assets").join(path), &saltwind.read(path)?)?;
        }
        folder.finish()?;
        Ok(writeln!(
            terminal::out(),
            "wrote a project to {}; start it there with `cargo run`",
            self.folder.display()
        )?)
    }

    fn manifest(&self, title: &str) -> Result<String, FileError> {
        let mut manifest: DocumentMut =
            MANIFEST.replace(PACKAGE, &package_name(title)).parse().expect("the template is TOML");
        let dependency = &mut manifest["dependencies"]["palcade"];
        match &self.git {
            Some(url) => dependency["git"] = value(url),
            None => {
                let checkout = self.path.as_deref().unwrap_or(DEFAULT_CHECKOUT.as_ref());
                dependency["path"] =
                    value(checkout_path(checkout).map_err(|cause| FileError::new(checkout, cause))?);
            }
        }
        if let Some(table) = dependency.as_inline_table_mut() {
            table.fmt();
        }
        Ok(manifest.to_string())
    }
}

/// The whole path of a folder that has palcade's source.
fn checkout_path(folder: &Path) -> Result<String, CheckoutError> {
    let package_in = |folder: &Path| {
        let manifest: DocumentMut =
            text::decode(&storage::read(&folder.join("Cargo.toml")).ok()?).parse().ok()?;
        Some(manifest.get("package")?.get("name")?.as_str()?.to_owned())
    };
    let folder = storage::resolve(folder)
        .ok()
        .filter(|folder| package_in(folder).is_some_and(|name| name == "palcade"));
    let folder = folder.ok_or(CheckoutError::NotPalcade)?;
    // A resolved path on Windows begins with `\\?\`, which many tools do not take.
    dunce::simplified(&folder).to_str().map(String::from).ok_or(CheckoutError::NotUnicode)
}

/// The title's ASCII words, made into a name that Cargo takes.
fn package_name(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut words = Vec::from_iter(words);
    let name = words.join("-").to_ascii_lowercase();
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) && !RESERVED_NAMES.contains(&name.as_str())
    {
        return name;
    }
    words.insert(0, "game");
    words.join("-").to_ascii_lowercase()
}

#[test]
fn any_title_gives_a_name_that_cargo_takes() {
    let names = ["My Game!", "2048", "青崖", "Palcade", "build"].map(package_name);
    assert_eq!(names, ["my-game", "game-2048", "game", "game-palcade", "game-build"]);
}
