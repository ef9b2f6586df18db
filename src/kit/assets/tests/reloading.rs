//! Saving files while the game runs.

use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::*;
use crate::kit::AssetNotice;

const MAP: &str = "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>\
    <tileset firstgid='1' tilewidth='1' tileheight='1'><image source='tiles.png'/></tileset>\
    <layer name='ground' width='1' height='1'><data encoding='csv'>1</data></layer></map>";

struct Project {
    folder: TempDir,
    assets: Assets,
}

impl Project {
    fn new() -> Self {
        let mut project = Self { folder: tempfile::tempdir().unwrap(), assets: Assets::default() };
        project.save("p.hex", PALETTE);
        project.save("level.tmx", MAP);
        for name in ["ship.png", "rock.png", "tiles.png"] {
            project.save(name, row(&[Some(RED)]));
        }
        project.assets = Assets::open(AssetSource::folder(project.folder.path())).unwrap();
        project.assets.use_palette("p.hex").unwrap();
        project
    }

    fn save(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), contents).unwrap();
    }

    fn reload(&mut self) -> Vec<AssetNotice> {
        self.assets.reload();
        self.assets.take_notices()
    }
}

#[test]
fn only_what_a_saved_file_affects_is_loaded_again_and_its_old_images_are_freed() {
    let mut project = Project::new();
    let ship = project.assets.image("ship.png").unwrap();
    let rock = project.assets.image("rock.png").unwrap();
    let map = project.assets.map("level.tmx").unwrap();
    let old_ship = *ship;
    let old_rock = *rock;

    project.save("ship.png", row(&[Some(GREEN), Some(BLUE)]));
    project.save("rock.png", row(&[Some(RED)]));
    assert_eq!(project.reload(), [AssetNotice::Reloaded("ship.png".into())]);
    assert_eq!(indices(&mut project.assets, *ship), [Some(1), Some(2)]);
    assert_eq!(indices(&mut project.assets, old_ship), [None]);
    assert_eq!(*rock, old_rock);

    project.save("tiles.png", row(&[Some(BLUE)]));
    assert_eq!(project.reload(), [AssetNotice::Reloaded("tiles.png".into())]);
    assert_eq!(indices_in(&mut project.assets, UVec2::ONE, |out| map.draw(out, 0)), [Some(2)]);
}

#[test]
fn a_broken_save_keeps_the_old_version_and_is_told_once() {
    let mut project = Project::new();
    let ship = project.assets.image("ship.png").unwrap();
    project.save("ship.png", "half a file");
    let [AssetNotice::Failed(message)] = &project.reload()[..] else { panic!("no failure was told") };
    assert!(message.contains("ship.png: not a PNG"), "{message}");
    assert_eq!(project.reload(), []);
    assert_eq!(indices(&mut project.assets, *ship), [Some(0)]);

    project.save("ship.png", row(&[Some(BLUE)]));
    assert_eq!(project.reload(), [AssetNotice::Reloaded("ship.png".into())]);
    assert_eq!(indices(&mut project.assets, *ship), [Some(2)]);
}

#[test]
fn a_map_that_names_a_missing_picture_is_loaded_when_that_comes() {
    let mut project = Project::new();
    let map = project.assets.map("level.tmx").unwrap();
    project.save("level.tmx", MAP.replace("tiles.png", "new.png"));
    assert!(matches!(project.reload()[..], [AssetNotice::Failed(_)]));
    project.save("new.png", row(&[Some(GREEN)]));
    project.reload();
    assert_eq!(indices_in(&mut project.assets, UVec2::ONE, |out| map.draw(out, 0)), [Some(1)]);
}

#[test]
fn pictures_follow_a_saved_palette() {
    let mut project = Project::new();
    let ship = project.assets.image("ship.png").unwrap();
    project.save("p.hex", "ffffff\nc81e1e\n");
    assert_eq!(project.reload(), [AssetNotice::Reloaded("p.hex".into())]);
    assert_eq!(project.assets.current_palette()[0], Rgb::WHITE);
    assert_eq!(indices(&mut project.assets, *ship), [Some(1)]);
}

#[test]
fn a_watched_folder_is_reloaded_after_an_editor_replaces_a_file() {
    let mut project = Project::new();
    let level = project.assets.text("level.tmx").unwrap();
    project.assets.watch();
    project.save("level.tmp", "saved");
    std::fs::rename(project.folder.path().join("level.tmp"), project.folder.path().join("level.tmx"))
        .unwrap();

    let start = Instant::now();
    loop {
        project.assets.reload_if_changed();
        if *level == "saved" {
            break;
        }
        assert!(start.elapsed() < Duration::from_secs(30), "the save was not noticed");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn only_what_the_game_holds_outlasts_unloading() {
    let mut project = Project::new();
    let rock = *project.assets.image("rock.png").unwrap();
    let ship = project.assets.image("ship.png").unwrap();
    // The game's handle is now to an old version.
    project.save("ship.png", row(&[Some(GREEN)]));
    project.reload();

    project.assets.unload_unused();
    assert_eq!(indices(&mut project.assets, rock), [None]);
    assert_eq!(indices(&mut project.assets, *ship), [Some(1)]);
    assert_eq!(*project.assets.image("ship.png").unwrap(), *ship);
    let rock = *project.assets.image("rock.png").unwrap();
    assert_eq!(indices(&mut project.assets, rock), [Some(0)]);

    project.save("p.hex", "ffffff\n");
    assert!(project.reload().contains(&AssetNotice::Reloaded("p.hex".into())));
}

#[test]
fn a_file_beside_a_watched_zip_is_no_change() {
    let project = Project::new();
    let path = project.folder.path().join("game.zip");
    let save_zip = || {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
        zip.start_file("empty.txt", zip::write::SimpleFileOptions::default()).unwrap();
        zip.finish().unwrap();
    };
    save_zip();
    let mut assets = Assets::open(AssetSource::folder(&path)).unwrap();
    assets.watch();
    let mut watcher = assets.watcher.unwrap();

    project.save("game.log", "started");
    std::thread::sleep(Duration::from_millis(300));
    assert!(!watcher.take_change());

    save_zip();
    let start = Instant::now();
    while !watcher.take_change() {
        assert!(start.elapsed() < Duration::from_secs(30), "the save was not noticed");
        std::thread::sleep(Duration::from_millis(10));
    }
}
