#!/bin/sh
# dist.sh [windows] [linux] [web]   writes those downloads into `dist`, or all three
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
packaging=$root/assets/packaging
# shellcheck source=assets/packaging/common.sh
. "$packaging/common.sh"

dist=$root/dist
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")
oldest_glibc=2.17
zig_version=0.15.2
# What the linker reads has a lasting place, since Cargo links again whenever its arguments change.
work=$target_dir/packaging
# `palcade new` would otherwise name this checkout.
export PALCADE_CHECKOUT=.

# build_program TARGET RUSTC_ARGUMENTS...
build_program() {
    program_target=$1
    shift
    # Cargo does not watch the files that those arguments name.
    touch "$root/src/main.rs"
    release_cargo rustc "$program_target" --bin palcade -- "$@"
}

# Makes an empty folder for one download's files, and sets `folder` to it.
begin_folder() {
    folder=$work/$1
    rm -rf "$folder"
    mkdir -p "$folder/licences"
}

# add_notices TARGET
add_notices() {
    cp "$root/LICENSE-MIT" "$root/LICENSE-APACHE" "$folder"
    cp "$root/docs/notices.md" "$root/docs/OFL.txt" "$folder/licences"
    cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" "$folder/licences/rust.html"
    "$packaging/notices.sh" "$1" >"$folder/licences/crates.txt"
}

# Lists every file below a folder, in the form that `sha256sum -c` reads.
write_checksums() {
    (cd "$1" && find . -type f ! -path ./SHA256SUMS -printf '%P\0' | LC_ALL=C sort -z | xargs -0 sha256sum >SHA256SUMS)
}

make_windows() {
    install_missing gcc-mingw-w64-x86-64-win32 icoutils zip
    need_rust_target $windows_target
    name=palcade-$version-windows-x86_64
    begin_folder "$name"

    icotool --create --raw "$root/assets/ui/icon.png" --output "$work/palcade.ico"
    x86_64-w64-mingw32-windres -I "$work" -DVERSION_TEXT="\\\"$version\\\"" \
        -DVERSION_NUMBERS="$(echo "${version%%-*}" | tr . ,),0" "$packaging/palcade.rc" "$work/resources.o"
    # The stack is as large as on Linux, where the limits on nesting were tried.
    build_program $windows_target -Clink-arg="$work/resources.o" -Clink-arg=-Wl,--subsystem,windows,--stack,8388608
    cp "$target_dir/$windows_target/release/palcade.exe" "$folder"
    rustc --edition 2024 --target $windows_target -O -Clto -Cpanic=abort -Cstrip=symbols \
        --remap-path-prefix="$root=palcade" "$packaging/console.rs" -o "$folder/palcade.com"

    sed 's/$/\r/' "$packaging/readme-windows.txt" >"$folder/README.txt"
    add_notices $windows_target
    cp /usr/share/doc/mingw-w64-common/copyright "$folder/licences/mingw-w64.txt"
    write_checksums "$folder"
    (cd "$work" && rm -f "$name.zip" && zip -q -9 -X -r "$name.zip" "$name")
    rm -f "$dist"/palcade-*-windows-*.zip
    mv "$work/$name.zip" "$dist"
}

# Zig's linker knows which symbols each older glibc has. It is the only step that needs them.
# Rust tells from the name which kind of arguments a linker takes.
write_old_glibc_linker() {
    zig=$tools/zig-$zig_version
    if [ ! -d "$zig/ziglang" ]; then
        install_missing python3-pip
        python3 -m pip install --quiet --target "$zig" "ziglang==$zig_version"
    fi
    # ALSA and udev are this machine's, and want its glibc. The player's own are loaded at run time.
    cat >"$work/zig-gcc" <<END
#!/bin/sh
ZIG_GLOBAL_CACHE_DIR="$zig/cache" exec "$zig/ziglang/zig" cc -target x86_64-linux-gnu.$oldest_glibc \\
    -Wl,--allow-shlib-undefined "\$@"
END
    chmod +x "$work/zig-gcc"
}

make_linux() {
    linux_target=x86_64-unknown-linux-gnu
    name=palcade-$version-linux-x86_64
    begin_folder "$name"

    write_old_glibc_linker
    build_program $linux_target -Clinker="$work/zig-gcc" -Clinker-features=-lld
    cp "$target_dir/$linux_target/release/palcade" "$packaging/palcade.desktop" "$folder"
    cp "$root/assets/ui/icon.png" "$folder/palcade.png"

    cp "$packaging/readme-linux.txt" "$folder/README.txt"
    add_notices $linux_target
    cp "$zig/ziglang/lib/libunwind/LICENSE.TXT" "$folder/licences/libunwind.txt"
    cp "$zig/ziglang/LICENSE" "$folder/licences/zig.txt"
    write_checksums "$folder"
    tar -C "$work" --owner=0 --group=0 --numeric-owner --sort=name -czf "$work/$name.tar.gz" "$name"
    rm -f "$dist"/palcade-*-linux-*.tar.gz
    mv "$work/$name.tar.gz" "$dist"
}

make_web() {
    begin_folder web
    "$packaging/web.sh" build "$folder"
    mkdir -p "$folder/licences"
    add_notices wasm32-unknown-unknown
    write_checksums "$folder"
    rm -rf "$dist/web"
    mv "$folder" "$dist/web"
}

[ $# -gt 0 ] || set -- windows linux web
mkdir -p "$dist" "$work"
for download in "$@"; do
    case $download in
    windows) make_windows ;;
    linux) make_linux ;;
    web) make_web ;;
    *) fail "There is no download named $download: choose windows, linux or web." ;;
    esac
    write_checksums "$dist"
done
ls -l "$dist"
