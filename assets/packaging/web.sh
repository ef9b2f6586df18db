#!/bin/sh
# web.sh build FOLDER [cargo's arguments]   writes a program for the web, with its page
# web.sh serve [PROJECT] [cargo's arguments] builds palcade or a game's project, and serves it on loopback
# web.sh test [node's arguments]             checks the page's scripts, and drives it in Chromium
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=assets/packaging/common.sh
. "$root/assets/packaging/common.sh"

target=wasm32-unknown-unknown
project=

need_bindgen() {
    mkdir -p "$tools/bindgen"
    cp -p "$root/assets/packaging/bindgen/manifest.toml" "$tools/bindgen/Cargo.toml"
    cp -p "$root/assets/packaging/bindgen/main.rs" "$tools/bindgen"
    cargo build --quiet --release --manifest-path "$tools/bindgen/Cargo.toml" --target-dir "$tools/bindgen/target"
}

# Prints the path of the program. Its stack is as large as on Linux, where the limits on nesting were tried.
compile() {
    [ $# -gt 0 ] || [ -n "$project" ] || set -- --bin palcade
    artifacts=$(release_cargo rustc $target --message-format json-render-diagnostics "$@" \
        -- -Clink-arg=-zstack-size=8388608) || exit
    printf '%s' "$artifacts" | jq -r '.executable // empty' | grep . || fail "Name a program, with --bin or --example."
}

build() {
    folder=$1
    shift
    install_missing build-essential jq
    need_bindgen
    need_rust_target $target
    wasm=$(compile "$@")
    mkdir -p "$folder"
    "$tools/bindgen/target/release/bindgen" "$wasm" "$folder"
    cp "$root/assets/web/"*.js "$root/assets/web/page.css" "$root/assets/ui/icon.png" "$folder"
    # Cargo allows only letters, digits, `-` and `_` in a program's name, so it needs no escaping.
    sed -e "s/PROGRAM/$(basename "$wasm" .wasm)/" -e "s/WASM_BYTES/$(wc -c <"$folder/program_bg.wasm" | tr -d ' ')/" \
        "$root/assets/web/index.html" >"$folder/index.html"
    echo "Wrote $folder. Its program is $(($(gzip -c "$folder/program_bg.wasm" | wc -c) / 1000)) kB compressed." >&2
}

serve() {
    if [ $# -gt 0 ] && [ "${1#-}" = "$1" ]; then
        [ -f "$1/Cargo.toml" ] || fail "$1: it has no Cargo.toml"
        project=$(cd "$1" && pwd)
        shift
    fi
    install_missing python3
    build "${CARGO_TARGET_DIR:-${project:-$root}/target}/web" "$@"
    exec python3 -m http.server --bind 127.0.0.1 --directory "$folder" "${PORT:-8256}"
}

# Playwright needs a newer one than Debian 12 has.
need_node() {
    PATH=$tools/node/bin:$PATH
    node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null && return
    command -v micromamba >/dev/null || fail "The web's tests need Node.js 20 or later."
    micromamba create -q -y -p "$tools/node" -c conda-forge 'nodejs>=20' >&2
}

run_tests() {
    install_missing chromium python3
    need_node
    cd "$root"
    npm ci --prefix tests/web --no-audit --no-fund
    npm run --prefix tests/web check
    need_rust_target $target
    release_cargo clippy $target -- -D warnings

    # PALCADE_WEB names a folder that has been built already, such as the download's.
    if [ -z "${PALCADE_WEB:-}" ]; then
        PALCADE_WEB=$target_dir/web
        build "$PALCADE_WEB"
    fi
    build "$target_dir/web-shooter" --example shooter
    # This builds the desktop's program as `./dev test` does, and so shares its work.
    cargo test --locked --no-run --test engine
    PALCADE=$target_dir/debug/palcade PALCADE_WEB=$PALCADE_WEB PALCADE_WEB_SHOOTER=$target_dir/web-shooter \
        node --test --test-concurrency=1 "$@" tests/web/*.test.js
}

task=$1
shift
case $task in
build) build "$@" ;;
serve) serve "$@" ;;
test) run_tests "$@" ;;
esac
