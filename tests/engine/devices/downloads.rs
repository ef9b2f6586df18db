//! The files that `./dev dist` has written, unpacked as a player would. `./dev test dist` runs these.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::{Desktop, PLAY, eventually};
use crate::support::program::{Sandbox, json_lines};

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
const ICON: &[u8] = include_bytes!("../../../assets/ui/icon.png");
/// A folder's name as players have them.
pub const GAMES: &str = "金庸 games";

/// The DLLs that are part of Windows 10, as far as they are used.
const WINDOWS_LIBRARIES: &str = "advapi32 api-ms-win-core-synch-l1-2-0 api-ms-win-core-winrt-error-l1-1-0 \
    api-ms-win-core-winrt-l1-1-0 bcryptprimitives combase dwmapi gdi32 imm32 kernel32 mmdevapi msvcrt ntdll \
    ole32 oleaut32 opengl32 pdh powrprof propsys psapi rpcrt4 setupapi shell32 user32 userenv uxtheme ws2_32";

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn dist() -> PathBuf {
    Path::new(REPOSITORY).join("dist")
}

/// Returns the folder that was in the archive.
fn unpack(sandbox: &Sandbox, system: &str, extension: &str, [tool, arguments]: [&str; 2]) -> PathBuf {
    let name = format!("palcade-{}-{system}-x86_64", env!("CARGO_PKG_VERSION"));
    let archive = format!("{name}.{extension}");
    let sum = printed(Command::new("sha256sum").arg(&archive).current_dir(dist()));
    assert!(fs::read_to_string(dist().join("SHA256SUMS")).unwrap().contains(&sum), "{sum}");

    let place = sandbox.path(GAMES);
    fs::create_dir_all(&place).unwrap();
    printed(sandbox.command(tool, arguments).arg(dist().join(archive)).current_dir(&place));
    place.join(name)
}

pub fn unpack_windows(sandbox: &Sandbox) -> PathBuf {
    unpack(sandbox, "windows", "zip", ["unzip", "-q"])
}

fn unpack_linux(sandbox: &Sandbox) -> PathBuf {
    unpack(sandbox, "linux", "tar.gz", ["tar", "-xf"])
}

/// What every download must have, and must not.
fn assert_fit_to_pass_on(folder: &Path, target: &str) {
    let files =
        printed(Command::new("find").args([".", "-type", "f", "-printf", "%P\n"]).current_dir(folder));
    let checked = printed(Command::new("sha256sum").args(["--check", "SHA256SUMS"]).current_dir(folder));
    assert_eq!(checked.lines().count() + 1, files.lines().count(), "{checked}");
    for licence in
        ["LICENSE-MIT", "LICENSE-APACHE", "licences/OFL.txt", "licences/notices.md", "licences/rust.html"]
    {
        assert!(folder.join(licence).is_file(), "{licence}");
    }
    assert_every_crate_has_a_text(&fs::read_to_string(folder.join("licences/crates.txt")).unwrap(), target);

    let cargo_home = env::var("CARGO_HOME").unwrap_or_else(|_| env::var("HOME").unwrap() + "/.cargo");
    let target_folder = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap().to_str().unwrap();
    for file in files.lines() {
        let contents = fs::read(folder.join(file)).unwrap();
        let text = String::from_utf8_lossy(&contents);
        for private in [REPOSITORY, &cargo_home, target_folder] {
            assert!(!text.contains(private), "{file} names {private}");
        }
    }
}

fn assert_every_crate_has_a_text(notices: &str, target: &str) {
    let mut tree = Command::new(env!("CARGO"));
    tree.args(["tree", "--locked", "--edges", "normal", "--prefix", "none", "--target", target]);
    let crates = printed(tree.current_dir(REPOSITORY));
    assert!(crates.lines().count() > 100);
    for line in crates.lines().skip(1) {
        let name_and_version = Vec::from_iter(line.split(' ').take(2)).join(" ").replace(" v", " ");
        let (_, entry) = notices.split_once(&format!("\n{name_and_version} (")).expect(line);
        let (_, number) = entry.lines().nth(1).unwrap().rsplit_once(": text ").expect(line);
        let (_, text) = notices.split_once(&format!("== Text {number} ========\n\n")).expect(line);
        assert!(!text.trim_start().starts_with("======== Text"), "{line}");
    }
    for words in ["Mozilla Public License Version 2.0", "Sam Lantinga", "WHATWG"] {
        assert!(notices.contains(words), "{words}");
    }
}

/// Asserts that each built-in game's replay ends as it does in the program of this build.
pub fn assert_same_replays(sandbox: &Sandbox, command: impl Fn(&str) -> Command) {
    for (game, number) in [("saltwind", "01"), ("saltwind", "04"), ("qingya", "01")] {
        let replay = fs::read(format!("{REPOSITORY}/tests/replays/{game}/{number}.replay")).unwrap();
        sandbox.write("whole.replay", replay);
        let arguments = format!("play {game} --headless --replay whole.replay --state -");
        let states = json_lines(&command(&arguments).output().unwrap());
        assert!(!states[0]["hash"].is_null(), "{states:?}");
        assert_eq!(states, sandbox.run(&arguments, ""));
    }
}

#[test]
#[ignore = "needs `./dev dist windows`"]
fn windows_zip_is_complete_has_an_icon_and_needs_no_dll() {
    let sandbox = Sandbox::new();
    let folder = unpack_windows(&sandbox);
    assert_fit_to_pass_on(&folder, "x86_64-pc-windows-gnu");
    for (program, subsystem) in [("palcade.exe", "(Windows GUI)"), ("palcade.com", "(Windows CUI)")] {
        let headers = printed(Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(folder.join(program)));
        assert!(headers.contains(subsystem), "{program}");
        let names = headers.lines().filter_map(|line| line.trim().strip_prefix("DLL Name: "));
        let mut libraries = BTreeSet::from_iter(names.map(|name| name.to_lowercase().replace(".dll", "")));
        assert!(libraries.contains("kernel32"));
        libraries.retain(|name| !WINDOWS_LIBRARIES.split_whitespace().any(|own| own == name));
        assert!(libraries.is_empty(), "{program} needs {libraries:?}");
    }
    let mut extract = sandbox.command("wrestool", "--extract --type=group_icon");
    let icon = extract.arg(folder.join("palcade.exe")).output().unwrap().stdout;
    assert!(icon.windows(ICON.len()).any(|bytes| bytes == ICON));
}

#[test]
#[ignore = "needs `./dev dist linux`"]
fn linux_archive_is_complete_and_asks_little_of_the_system() {
    let sandbox = Sandbox::new();
    let folder = unpack_linux(&sandbox);
    assert_fit_to_pass_on(&folder, "x86_64-unknown-linux-gnu");
    assert_eq!(printed(Command::new("desktop-file-validate").arg(folder.join("palcade.desktop"))), "");
    assert_eq!(fs::read(folder.join("palcade.png")).unwrap(), ICON);

    let headers = printed(Command::new("objdump").arg("-p").arg(folder.join("palcade")));
    let versions = headers.split_whitespace().filter_map(|word| word.strip_prefix("GLIBC_2."));
    let newest = versions.map(|version| version.split('.').next().unwrap().parse::<u32>().unwrap()).max();
    assert!(newest.unwrap() <= 17, "it needs glibc 2.{newest:?}");
    let glibc = ["libc", "libm", "libdl", "libpthread", "librt", "libutil", "ld-linux-x86-64"];
    let needed = headers.lines().filter_map(|line| line.trim().strip_prefix("NEEDED")).map(str::trim);
    let others = needed.filter(|name| !glibc.contains(&name.split('.').next().unwrap()));
    assert_eq!(BTreeSet::from_iter(others), ["libasound.so.2", "libudev.so.1"].into());
}

#[test]
#[ignore = "needs `./dev dist linux`"]
fn linux_program_replays_alike_and_plays_in_a_window_as_a_portable_copy() {
    let mut desktop = Desktop::new();
    let folder = unpack_linux(&desktop.sandbox);
    let program = folder.join("palcade").into_os_string().into_string().unwrap();
    assert_same_replays(&desktop.sandbox, |arguments| desktop.command(&program, arguments));

    fs::write(folder.join("portable"), "").unwrap();
    desktop.home = folder.clone();
    desktop.open_by(desktop.command(&program, PLAY).env_remove("PALCADE_HOME"));
    desktop.xdotool("key F5");
    eventually("the save", || folder.join("saves/claw/quick.save").exists().then_some(()));
    desktop.quit();
}

#[test]
#[ignore = "needs `./dev dist web`"]
fn web_folder_is_complete() {
    let folder = dist().join("web");
    assert!(folder.join("index.html").is_file());
    assert_fit_to_pass_on(&folder, "wasm32-unknown-unknown");
}
