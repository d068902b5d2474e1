# shellcheck shell=bash
# Finds the browser that the page's tests drive.

find_chromium() {
    local name
    # The headless shell draws no window's controls, which saves a third of the tests' time.
    for name in chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable \
        /Applications/Chromium.app/Contents/MacOS/Chromium \
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" \
        "/c/Program Files/Google/Chrome/Application/chrome.exe"; do
        command -v "$name" && return
    done
    return 1
}

# Never asks for a password.
as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else has sudo && sudo -n "$@"; fi
}

install_chromium() {
    as_root true 2>/dev/null || return
    echo "Chromium is missing, so installing it with the system's package manager"
    if has apt-get; then
        local package=chromium-headless-shell
        as_root apt-get update -qq || return
        apt-cache show $package >/dev/null 2>&1 || package=chromium
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            $package fonts-dejavu-core
    elif has dnf; then
        as_root dnf install -y chromium
    elif has pacman; then
        as_root pacman -S --needed --noconfirm chromium
    elif has apk; then
        as_root apk add chromium
    fi
}

# Exports CHROMIUM_BIN.
need_chromium() {
    local found
    if [ -n "${CHROMIUM_BIN:-}" ]; then
        found=$(command -v "$CHROMIUM_BIN") || fail "CHROMIUM_BIN is $CHROMIUM_BIN, which is not a program"
    else
        found=$(find_chromium || { install_chromium >&2 && find_chromium; }) ||
            fail "Chromium or Chrome is needed: install it (on Debian, 'sudo apt-get install chromium'), or set CHROMIUM_BIN to its path"
    fi
    export CHROMIUM_BIN=$found
}
