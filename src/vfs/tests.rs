//! Mounts folders, zips and bytes, and reads them back.

use std::fs;
use std::io::{self, Write};

use std::path::Path;

use super::*;
use crate::vfs::storage::find_path;

fn text(vfs: &Vfs, path: &str) -> Result<String, FileError> {
    Ok(String::from_utf8_lossy(&vfs.read(path)?).into_owned())
}

fn zip_of(name: &str, body: &str) -> Vec<u8> {
    let mut zip = ::zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    let stored =
        ::zip::write::SimpleFileOptions::default().compression_method(::zip::CompressionMethod::Stored);
    zip.start_file(name, stored).unwrap();
    zip.write_all(body.as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_last_mount_wins_in_any_case_and_slash() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir_all(root.path().join("game/Level1")).unwrap();
    fs::write(root.path().join("game/Level1/a.txt"), "old").unwrap();
    fs::write(root.path().join("game/Level1/b.txt"), "kept").unwrap();
    fs::write(root.path().join("game/Level10.txt"), "").unwrap();
    fs::write(root.path().join("mod.zip"), zip_of("LEVEL1\\A.TXT", "new")).unwrap();
    let mut vfs = Vfs::default();
    for source in ["game", "mod.zip"] {
        vfs.mount(&root.path().join(source), in_place).unwrap();
    }
    assert_eq!(text(&vfs, "\\level1\\a.Txt").unwrap(), "new");
    assert_eq!(text(&vfs, "level1/b.txt").unwrap(), "kept");
    assert_eq!(Vec::from_iter(vfs.files_under("level1")), ["LEVEL1/A.TXT", "LEVEL1/B.TXT"]);
}

#[test]
fn a_damaged_zip_entry_is_named() {
    let root = tempfile::tempdir().unwrap();
    let mut zip = zip_of("a.txt", "intact");
    let body = zip.windows(6).position(|window| window == b"intact").unwrap();
    zip[body] = b'X';
    fs::write(root.path().join("mod.zip"), zip).unwrap();
    let mut vfs = Vfs::default();
    vfs.mount(&root.path().join("mod.zip"), in_place).unwrap();
    let error = text(&vfs, "a.txt").unwrap_err().to_string();
    assert!(error.contains("mod.zip (a.txt)") && error.contains("checksum"), "{error}");
}

fn mounted(path: &Path) -> Result<Vfs, FileError> {
    let mut vfs = Vfs::default();
    vfs.mount(path, in_place)?;
    Ok(vfs)
}

#[test]
fn a_zip_s_names_are_read_as_each_system_writes_them() {
    let root = tempfile::tempdir().unwrap();
    for (stored, name) in [
        (&b"\xB5\xC6\xC1\xFD.txt"[..], "灯笼.txt"),
        (b"\xBF\x4F\xC5\xA2.txt", "燈籠.txt"),
        (b"\xB3\x5C\xA5\x5C.txt", "許功.txt"),
        (b"h\x94hle.txt", "höhle.txt"),
        (b"cafe\xCC\x81.txt", "café.txt"),
    ] {
        let placeholder = "?".repeat(stored.len());
        let mut zip = zip_of(&placeholder, "found");
        while let Some(at) = zip.windows(stored.len()).position(|bytes| bytes == placeholder.as_bytes()) {
            zip[at..at + stored.len()].copy_from_slice(stored);
        }
        fs::write(root.path().join("mod.zip"), zip).unwrap();
        assert_eq!(text(&mounted(&root.path().join("mod.zip")).unwrap(), name).unwrap(), "found");
    }
}

#[test]
fn a_folder_s_decomposed_names_are_found() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("cafe\u{301}.txt"), "found").unwrap();
    assert_eq!(text(&mounted(root.path()).unwrap(), "café.txt").unwrap(), "found");
    assert!(find_path(root.path(), "CAFÉ.txt").is_some());
}

#[test]
fn a_zip_that_would_unpack_beyond_the_limit_is_refused_unread() {
    let root = tempfile::tempdir().unwrap();
    let mut zip = zip_of("a.txt", "small");
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[directory + 24..][..4].copy_from_slice(&(2_u32 << 30).to_le_bytes());
    fs::write(root.path().join("mod.zip"), zip).unwrap();
    let error = mounted(&root.path().join("mod.zip")).err().unwrap().to_string();
    assert!(error.contains("mod.zip: it would unpack to 2048 MiB"), "{error}");
}

#[cfg(unix)]
#[test]
fn links_may_share_a_folder_or_loop_but_not_multiply() {
    use std::os::unix::fs::symlink;

    let root = tempfile::tempdir().unwrap();
    let level = |depth: usize| root.path().join(depth.to_string());
    for depth in 0..9 {
        fs::create_dir(level(depth)).unwrap();
    }
    for depth in 0..8 {
        for name in 0..10 {
            symlink(level(depth + 1), level(depth).join(name.to_string())).unwrap();
        }
    }
    fs::write(level(8).join("a.txt"), "shared").unwrap();
    symlink(level(8), level(8).join("loop")).unwrap();
    assert_eq!(mounted(&level(7)).unwrap().files_under("").count(), 10);
    assert!(mounted(&level(0)).err().unwrap().to_string().contains("links lead to the same folders"));
}

#[test]
fn bytes_are_mounted_as_stored_files_are() {
    let files = Bundle::from_files([("Level1\\a.txt", b"old".to_vec()), ("level1/b.txt", b"kept".to_vec())]);
    let archive = Bundle::from_archive(zip_of("LEVEL1/A.TXT", "new"));
    let mut vfs = Vfs::default();
    vfs.mount_bundle("game".as_ref(), &files, in_place).unwrap();
    vfs.mount_bundle("mod.zip".as_ref(), &archive, in_place).unwrap();

    assert_eq!(text(&vfs, "level1/a.txt").unwrap(), "new");
    assert_eq!(text(&vfs, "LEVEL1/B.TXT").unwrap(), "kept");
    assert_eq!(vfs.blame("level1/a.txt", "odd").to_string(), "mod.zip (LEVEL1/A.TXT): odd");
    assert!(vfs.real_files().is_empty());
}

#[test]
fn bytes_that_are_no_archive_are_refused_by_name() {
    let bundle = Bundle::from_archive(b"plain text".to_vec());
    let error = Vfs::default().mount_bundle("notes.zip".as_ref(), &bundle, in_place).err().unwrap();
    assert_eq!(error.to_string(), "notes.zip: not a folder, a REZ archive or a zip");
}
