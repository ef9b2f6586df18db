# shellcheck shell=sh
# What `dev` and the scripts beside this file share. They set `root` to the repository's folder first.

target_dir=${CARGO_TARGET_DIR:-${root:?}/target}
# Tools that no system package has are kept here.
tools=$target_dir/tools
# shellcheck disable=SC2034 # for the scripts that read this one
windows_target=x86_64-pc-windows-gnu

fail() {
    echo "$*" >&2
    exit 1
}

install_missing() {
    command -v dpkg-query >/dev/null || return 0
    missing=
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing system packages:$missing" >&2
    as_root=
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    $as_root apt-get update -qq >&2
    # shellcheck disable=SC2086 # one word a package
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
}

has_rust_target() {
    [ -d "$(rustc --print sysroot)/lib/rustlib/$1/lib" ]
}

# Makes `cargo --target $1` work. If rustup cannot add the target, this puts a copy of the toolchain first on the
# PATH, and builds the standard library for it.
need_rust_target() {
    has_rust_target "$1" && return
    rust_version=$(rustc --version | cut -d' ' -f2)
    toolchain=$tools/rust-$rust_version
    if [ ! -d "$toolchain" ]; then
        rustup target add "$1" >&2 && return
        command -v micromamba >/dev/null || fail "Add Rust's target $1, with rustup or your system's packages."
        copy_toolchain_with_source
    fi
    PATH=$toolchain/bin:$PATH
    has_rust_target "$1" || build_standard_library "$1"
}

copy_toolchain_with_source() {
    mkdir -p "$tools"
    scratch=$(mktemp -d -p "$tools")
    micromamba create -q -y -p "$scratch/source" -c conda-forge --no-deps "rust-src=$rust_version" >&2
    cp -a --reflink=auto "$(rustc --print sysroot)" "$scratch/toolchain"
    cp -a "$scratch/source/lib/rustlib/src" "$scratch/toolchain/lib/rustlib/"
    mv "$scratch/toolchain" "$toolchain"
    rm -r "$scratch"
}

# It is built once in an empty crate, so that palcade itself needs no unstable switch.
build_standard_library() {
    case $1 in
    wasm32-*) crates=std,panic_abort ;;
    *) crates=std,test ;;
    esac
    scratch=$(mktemp -d -p "$tools")
    printf '[package]\nname = "empty"\nedition = "2024"\n[lib]\npath = "lib.rs"\n[workspace]\n' >"$scratch/Cargo.toml"
    touch "$scratch/lib.rs"
    RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Cembed-bitcode=yes --remap-path-prefix=$toolchain/lib/rustlib/src/rust=rust" \
        cargo build --manifest-path "$scratch/Cargo.toml" --target-dir "$scratch" --release --target "$1" \
        -Zbuild-std=$crates
    mkdir "$scratch/lib"
    cp "$scratch/$1/release/deps/"*.rlib "$scratch/lib"
    rm "$scratch/lib/libempty"*
    mkdir -p "$toolchain/lib/rustlib/$1"
    mv "$scratch/lib" "$toolchain/lib/rustlib/$1"
    rm -r "$scratch"
}

# Runs a cargo command for the downloads' kind of build, in which no message names a folder of this machine.
# It builds palcade, unless `project` names a game's folder.
release_cargo() {
    cargo_command=$1 rust_target=$2
    shift 2
    [ -n "${project:-}" ] || set -- --locked "$@"
    # The last prefix that fits is the one that counts.
    CARGO_ENCODED_RUSTFLAGS=$(printf -- '--remap-path-prefix=%s\037--remap-path-prefix=%s\037--remap-path-prefix=%s' \
        "$root=palcade" "${CARGO_HOME:-$HOME/.cargo}=cargo" "$target_dir=target") \
        cargo "$cargo_command" --manifest-path "${project:-$root}/Cargo.toml" --release --target "$rust_target" "$@"
}
