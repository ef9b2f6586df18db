//! Sources, paths and errors.

use std::convert::Infallible;
use std::io::Write;

use super::*;
use crate::kit::{Asset, Map, Sheet, SpriteAnimation};

#[test]
fn an_embedded_folder_is_the_same_as_the_stored_one() {
    let mut stored = Assets::open(crate::assets!("$CARGO_MANIFEST_DIR/assets/saltwind/images")).unwrap();
    let mut embedded =
        Assets::open(crate::embedded_assets!("$CARGO_MANIFEST_DIR/assets/saltwind/images")).unwrap();
    assert!(stored.source.bundle.is_none() && embedded.source.bundle.is_some());

    let paths = stored.paths_in("");
    assert_eq!(paths, embedded.paths_in(""));
    let sheets = Vec::from_iter(paths.iter().filter(|path| path.ends_with(".png")).take(5));
    assert_eq!(sheets.len(), 5);
    for path in sheets {
        let [from_stored, from_embedded] = [&mut stored, &mut embedded].map(|assets| {
            let frame = assets.sheet(path).unwrap().frame(0);
            indices(assets, frame)
        });
        assert!(from_stored.iter().any(Option::is_some));
        assert_eq!(from_stored, from_embedded, "{path}");
    }
}

#[test]
fn a_zip_is_a_source_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.zip");
    let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
    zip.start_file("data/hello.txt", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(b"\xEF\xBB\xBFhello").unwrap();
    zip.finish().unwrap();
    assert_eq!(*Assets::open(AssetSource::folder(path)).unwrap().text("data/hello.txt").unwrap(), "hello");
}

#[test]
fn hidden_folders_and_files_are_not_listed() {
    let assets = open(
        [".git/config", ".DS_Store", "art/.gitkeep", "Art/b.png", "art/a.png"].map(|path| (path, vec![])),
    );
    for folder in ["", ".", "./", "art", "./art/"] {
        assert_eq!(assets.paths_in(folder), ["art/a.png", "Art/b.png"], "{folder}");
    }
    assert!(assets.paths_in("..").is_empty());
}

#[test]
fn music_with_bad_loop_points_is_loaded_with_a_remark() {
    let midi = b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x08\0\xB0\x74\x02\x60\xFF\x2F\0";
    let mut assets = open([("tune.mid", midi.into())]);
    assets.music("tune.mid").unwrap();
    let remark = "tune.mid: its controller 116 is 2, and only an endless loop, 0 or 127, is supported, so all of it repeats";
    assert_eq!(notices(&mut assets), [remark]);
}

#[test]
fn a_tick_with_its_assets_can_be_sent_and_shared() {
    fn assert_send_and_sync<T: Send + Sync>() {}
    assert_send_and_sync::<crate::kit::Tick>();
}

#[test]
fn names_that_differ_only_in_case_are_refused() {
    let error = open([("a.txt", vec![]), ("A.txt", vec![])]).text("a.txt").unwrap_err().to_string();
    assert!(error.contains("only in letter case"), "{error}");
}

#[test]
fn no_path_leaves_the_source() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("assets");
    std::fs::create_dir(&inner).unwrap();
    std::fs::write(folder.path().join("note.txt"), "outside").unwrap();
    std::fs::write(inner.join("note.txt"), "inside").unwrap();
    let mut assets = Assets::open(AssetSource::folder(&inner)).unwrap();
    assert_eq!(*assets.text("maps/../note.txt").unwrap(), "inside");

    let absolute = folder.path().join("note.txt").display().to_string();
    for path in ["../note.txt", "a/../../note.txt", "..\\note.txt", "/note.txt", "C:\\note.txt", &absolute] {
        let error = assets.text(path).unwrap_err().to_string();
        assert_eq!(error, format!("{path}: this path leads out of the game's assets").replace('\\', "/"));
        assert!(!assets.contains(path));
    }
}

#[test]
fn a_missing_file_s_error_has_the_name_that_was_probably_meant() {
    let mut assets = open([("ship.png", vec![]), ("art/rocks.16x16.png", vec![]), ("hero.aseprite", vec![])]);
    for (asked, meant) in
        [("shp.png", "ship.png"), ("rocks.png", "art/rocks.16x16.png"), ("hero.png", "hero.aseprite")]
    {
        let error = assets.image(asked).unwrap_err();
        assert_eq!(format!("{error:?}"), format!("{asked}: no such file; did you mean `{meant}`?"));
    }
    assert_eq!(assets.image("boss.gif").unwrap_err().to_string(), "boss.gif: no such file");
    let error = Assets::default().image("ship.png").unwrap_err();
    assert_eq!(error.to_string(), "ship.png: no such file, and the game's assets have none at all");
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let mut assets = open([("photo.png", b"\xFF\xD8\xFF".into()), ("lives.txt", b"many".into())]);
    let error = assets.image("photo.png").unwrap_err();
    assert_eq!(error.to_string(), "photo.png: a picture in JPEG format is not supported");
    let error = assets.load("lives.txt", |bytes| String::from_utf8_lossy(bytes).parse::<u8>()).unwrap_err();
    assert_eq!(error.to_string(), "lives.txt: invalid digit found in string");
    assert!(assets.sound("lives.txt").unwrap_err().to_string().starts_with("lives.txt: not "));
    let error = Assets::open(AssetSource::folder("no/such/folder")).err().unwrap();
    assert!(error.to_string().starts_with("no/such/folder: "), "{error}");
}

#[test]
fn asking_again_gives_the_same_asset_and_another_parser_another() {
    let mut assets = open([("art/dot.png", row(&[Some(RED)])), ("word.txt", b"abc".into())]);
    let first = assets.image("art/dot.png").unwrap();
    assert!(std::ptr::eq(&*first, &*assets.image("./Art\\DOT.png").unwrap()));

    let lengths =
        [(); 2].map(|()| assets.load("word.txt", |bytes| Ok::<_, Infallible>(bytes.len())).unwrap());
    assert!(std::ptr::eq(&*lengths[0], &*lengths[1]));
    assert_eq!(*assets.load("word.txt", |bytes| Ok::<_, Infallible>(usize::from(bytes[0]))).unwrap(), 97);
}

#[test]
fn a_crowd_may_read_assets_on_all_cores() {
    fn shared<T: Clone + Send + Sync>(_: Option<T>) {}
    shared(None::<(Asset<Sheet>, Asset<SpriteAnimation>, Asset<Map>)>);

    let mut assets = open([("p.hex", PALETTE.into()), ("dot.png", row(&[Some(BLUE)]))]);
    assets.use_palette("p.hex").unwrap();
    let dot = assets.image("dot.png").unwrap();
    let drawn = indices_in(&mut assets, uvec2(3, 1), |out| {
        out.crowd(2, |numbers| numbers.map(|number| dot.at(Vec2::X * 2.0 * number as f32)));
    });
    assert_eq!(drawn, [Some(2), None, Some(2)]);
}
