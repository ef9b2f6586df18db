#!/bin/sh
# wine.sh [test arguments]   runs the Windows tests under Wine
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=assets/packaging/common.sh
. "$root/assets/packaging/common.sh"

# A prefix of its own leaves the user's alone. It gets no .NET, no browser and no entries in the desktop's menu.
export WINEPREFIX="$target_dir/wine" WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=' WINEDEBUG=-all
export LC_ALL=C.UTF-8
# Wine's Direct3D 12 claims to be a real GPU, and cannot compile the shaders.
export WGPU_BACKEND=vulkan WGPU_VALIDATION=0

make_prefix() {
    mkdir -p "$WINEPREFIX"
    # Wine links the user's Documents and Desktop to HOME.
    env -u DISPLAY -u WAYLAND_DISPLAY HOME="$WINEPREFIX" wine wineboot --init
    wineserver --wait
    # Rust's library needs this DLL, which Windows has and Wine 8 lacks.
    library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -f "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'END'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) { return SystemFunction036(buffer, length); }
END
    touch "$WINEPREFIX/ready"
}

# These are Linux programs, which work palcade.exe as a player would.
test_program() {
    cargo test --manifest-path "$root/Cargo.toml" --locked --test engine -- --ignored devices::wine:: "$@"
}

# These are Windows programs. They share the download's dependencies, and have the checks of a debug build.
test_suite() {
    own=profile.release.package.palcade
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER='xvfb-run --auto-servernum wine' ALSA_CONFIG_PATH=/dev/null
    release_cargo test $windows_target --lib --test engine --no-fail-fast --config $own.opt-level=1 \
        --config $own.debug-assertions=true --config $own.overflow-checks=true -- "$@"
}

install_missing gcc-mingw-w64-x86-64-win32 wine wine64 xauth unzip icoutils bsdutils
need_rust_target $windows_target
[ -f "$WINEPREFIX/ready" ] || make_prefix
trap 'wineserver --kill || true' EXIT
if [ $# -eq 0 ]; then
    if [ -n "${PALCADE_EXE:-}" ]; then
        test_program
    else
        "$root/assets/packaging/dist.sh" windows
        test_program devices::downloads::windows
    fi
fi
test_suite "$@"
