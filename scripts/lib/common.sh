# shellcheck shell=bash
# What the scripts share. They source it from the root of the checkout, and keep to macOS's Bash 3.2.

has() { command -v "$1" >/dev/null; }

fail() {
    echo "error: $1" >&2
    exit 1
}

host_target() { rustc -vV | sed -n 's/^host: //p'; }

target_folder() {
    cargo metadata --format-version 1 --no-deps | node -p 'JSON.parse(fs.readFileSync(0)).target_directory'
}

# A field of [workspace.package].
workspace_field() { sed -n "s/^$1 = \"\(.*\)\"$/\1/p" Cargo.toml; }

need_rust() {
    local oldest found
    oldest=$(workspace_field rust-version)
    { has cargo && found=$(rustc --version 2>/dev/null | cut -d ' ' -f 2); } ||
        fail "Rust $oldest or later is needed: install it with rustup (https://rustup.rs)"
    printf '%s\n' "$oldest" "$found" | sort -c -t . -k 1,1n -k 2,2n 2>/dev/null ||
        fail "Rust $found is too old: get $oldest or later with 'rustup update stable' (https://rustup.rs)"
}

need_c_compiler() {
    local folder advice status=0
    folder=$(mktemp -d)
    case $(host_target) in
    *-msvc) advice='install the Visual Studio Build Tools, with "Desktop development with C++"' ;;
    *-apple-*) advice="run 'xcode-select --install'" ;;
    *) advice="install gcc or clang (on Debian, 'sudo apt-get install build-essential')" ;;
    esac
    # Rust links with the C compiler's tools, and knows where each system keeps them.
    echo 'fn main() {}' | rustc - --out-dir "$folder" 2>"$folder/log" || status=$?
    head -n 3 "$folder/log" >&2
    rm -rf "$folder"
    [ "$status" = 0 ] || fail "a C compiler is needed: $advice"
}

need_node() {
    local oldest=20 advice="install it from https://nodejs.org or with your package manager"
    has node || fail "Node.js $oldest or later is needed: $advice"
    [ "$(node -p 'process.versions.node.split(".")[0]')" -ge "$oldest" ] ||
        fail "Node.js $(node --version) is too old, and $oldest or later is needed: $advice"
    has npm || fail "npm is needed: $advice"
}

# Where rustup cannot add the target, this puts conda-forge's Rust on the path, which has it from 1.96 on.
need_wasm() {
    local target=wasm32-unknown-unknown rust=$PWD/target/wasm-rust
    [ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target 2>/dev/null && return
    [ -d "$rust/lib/rustlib/$target" ] || micromamba create -qy -p "$rust" -c conda-forge {rust,rust-std-$target}=1.96.0 ||
        fail "Rust's WebAssembly target is needed: add it with 'rustup target add $target'"
    PATH=$rust/bin:$PATH
}

# Makes a virtual environment in this folder unless it is there, and prints the path of its Python.
python_in() {
    local python advice="install it from https://www.python.org, or on Debian 'sudo apt-get install python3-venv'"
    python=$(command -v python3 || echo python)
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))' ||
        fail "Python 3.10 or later is needed: $advice"
    [ -f "$1/made" ] || { "$python" -m venv --clear "$1" >&2 && touch "$1/made"; } || fail "Python's venv is needed: $advice"
    if [ -d "$1/Scripts" ]; then echo "$1/Scripts/python"; else echo "$1/bin/python"; fi
}

# The same, with the tools that test and lint the Python package.
python_with_tools() {
    local python
    python=$(python_in "$(target_folder)/python") &&
        "$python" -m pip install --quiet --disable-pip-version-check -r crates/python/requirements-dev.txt >&2 &&
        echo "$python"
}

need_build_tools() {
    need_rust
    need_c_compiler
    need_node
}
