# shellcheck shell=bash
# Building for one of Rust's targets, and running the result here. It needs common.sh.

# That of CentOS 7, and the oldest that Rust supports.
OLDEST_GLIBC=2.17

# Usage: build_for TARGET CARGO-ARGUMENT...
# Zig links against an old glibc whatever this machine has, and compiles C for any processor.
build_for() {
    local target=$1 python
    shift
    [ -d "$(rustc --print target-libdir --target "$target")" ] || rustup target add "$target" >&2
    if [[ $target == *-linux-gnu ]]; then
        python=$(python_in "$(target_folder)/python")
        "$python" -m pip install --quiet --disable-pip-version-check cargo-zigbuild==0.24.1 ziglang==0.17.1 >&2
        PATH=$(dirname "$python"):$PATH cargo-zigbuild zigbuild --target "$target.$OLDEST_GLIBC" "$@"
    else
        cargo build --target "$target" "$@"
    fi
}

# The words that go before a target's program. There are none where it runs by itself.
runner() {
    case $(host_target):$1 in
    x86_64-*-linux-gnu:aarch64-*-linux-gnu) echo qemu-aarch64 -L /usr/aarch64-linux-gnu ;;
    *-linux-gnu:*-windows-gnu) echo env WINEDEBUG=-all wine ;;
    esac
}

# A Windows of our own, apart from the user's.
set_up_wine() {
    WINEPREFIX=$(target_folder)/wine
    export WINEPREFIX
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -f "$library" ] || WINEDEBUG=-all wineboot --init >&2
    # Rust asks this library of Windows 10 for random numbers, and Wine 8.0 lacks it.
    [ -f "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
C
}

need_runner() {
    case $(runner "$1") in
    qemu*) { has qemu-aarch64 && [ -d /usr/aarch64-linux-gnu/lib ]; } ||
        fail "QEMU and ARM's C library are needed: on Debian, 'sudo apt-get install qemu-user libc6-arm64-cross'" ;;
    *wine)
        { has wine && has x86_64-w64-mingw32-gcc; } ||
            fail "Wine and MinGW are needed: on Debian, 'sudo apt-get install wine wine64 gcc-mingw-w64-x86-64'"
        set_up_wine
        ;;
    esac
}
