# Sourced by the other scripts: finds what this machine lacks, and installs or names it.
# shellcheck shell=sh

BUILD_PACKAGES="build-essential pkg-config libwayland-dev libxkbcommon-dev libasound2-dev"
WINDOW_PACKAGES="libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libxrandr2"
TEST_PACKAGES="xvfb xdotool x11-xkb-utils fontconfig fonts-dejavu-core"
# miniupnpd-nftables is the program alone, with no service. The tests run it only in a namespace.
NETWORK_TEST_PACKAGES="util-linux mount iproute2 nftables miniupnpd-nftables pebble curl"

say() { echo "myriad: $*" >&2; }
fail() { say "$@"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing. Returns 1 where there is no apt.
install_packages() {
    has apt-get && has dpkg-query || return 1
    missing=""
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    [ "$(id -u)" = 0 ] || has sudo || fail "there is no sudo here; as root, run: apt-get install$missing"
    say "installing the missing packages:$missing"
    # One unreachable third-party source fails the update, but need not fail the install.
    as_root apt-get update -qq >&2 || true
    # shellcheck disable=SC2086
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >&2 ||
        fail "could not install the packages; run: sudo apt-get install$missing"
}

need_build_tools() {
    # shellcheck disable=SC2086
    install_packages $BUILD_PACKAGES && return
    has cc || fail "install a C compiler (gcc or clang), then run this again"
    [ "$(uname)" = Linux ] || return 0
    has pkg-config && pkg-config --exists wayland-client xkbcommon alsa ||
        fail "install pkg-config and the development files of Wayland, xkbcommon and ALSA, then run this again"
}

need_window_libraries() {
    # shellcheck disable=SC2086
    install_packages $WINDOW_PACKAGES && return
    [ "$(uname)" = Linux ] && has ldconfig || return 0
    ldconfig -p | grep -q libvulkan.so ||
        say "the game needs the Vulkan loader and a Vulkan driver (Mesa's will do); install them if it does not start"
}

need_test_tools() {
    # shellcheck disable=SC2086
    install_packages $TEST_PACKAGES && return
    has Xvfb && has xdotool && has fc-match ||
        fail "the client's tests need Xvfb, xdotool, fontconfig, the DejaVu fonts and Mesa's lavapipe; install them, then run this again"
}

# Debian's package would start a service on port 80, which nobody has asked for.
need_nginx() {
    [ ! -x /usr/sbin/nginx ] || return 0
    if has systemctl; then as_root systemctl mask --runtime nginx >&2 || true; fi
    install_packages nginx
    if has systemctl; then
        as_root systemctl unmask --runtime nginx >&2 || true
        as_root systemctl disable nginx >&2 || true
    fi
}

need_network_test_tools() {
    [ "$(uname)" = Linux ] || { say "LAN discovery, UPnP, NATs, ACME and nginx are NOT tested: that needs Linux's network namespaces"; return; }
    # shellcheck disable=SC2086
    install_packages $NETWORK_TEST_PACKAGES && need_nginx && return
    (PATH="$PATH:/usr/sbin:/sbin" && has unshare && has ip && has nft && has miniupnpd && has pebble && has nginx && has curl) ||
        fail "the network tests need unshare, iproute2, nftables, miniupnpd built for nftables, pebble, nginx and curl; install them, then run this again"
}

# True if version $1 is at least version $2.
at_least() { [ "$(printf '%s\n%s\n' "$1" "$2" | sort -t. -k1,1n -k2,2n | head -n 1)" = "$2" ]; }

install_rustup() {
    install_packages curl ca-certificates || fail "install Rust $1 or later from https://rustup.rs, then run this again"
    say "installing Rust $1 with rustup, in ${CARGO_HOME:-$HOME/.cargo}"
    installer=$(curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs) &&
        echo "$installer" | sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$1" >&2 ||
        fail "could not install Rust; install $1 or later from https://rustup.rs, then run this again"
}

need_rust() {
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
    found=$(rustc --version 2>/dev/null | cut -d ' ' -f 2)
    if [ -n "$found" ] && at_least "$found" "$wanted"; then return; fi
    has rustup || install_rustup "$wanted"
    if ! rustup run "$wanted" rustc --version >/dev/null 2>&1; then
        say "installing Rust $wanted with rustup"
        rustup toolchain install --profile minimal "$wanted" >&2 ||
            fail "could not install Rust $wanted; run: rustup toolchain install $wanted"
    fi
    export RUSTUP_TOOLCHAIN="$wanted"
}

# Makes sure that `cargo $1` works, by adding the rustup component $2.
need_cargo_command() {
    cargo "$1" --version >/dev/null 2>&1 && return
    has rustup || fail "install $2 for your Rust toolchain, then run this again"
    say "installing $2 with rustup"
    rustup component add "$2" >&2 || fail "could not install $2; run: rustup component add $2"
}

# Where tools that are no Debian package are kept.
TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/myriad/tools"

need_python() {
    install_packages python3 python3-venv || has python3 || fail "install Python 3.10 or later, then run this again"
}

# Puts ruff, mypy and shellcheck on the PATH.
need_linters() {
    need_python
    install_packages shellcheck || has shellcheck || fail "install shellcheck, then run this again"
    if [ ! -x "$TOOLS/python/bin/mypy" ]; then
        say "installing ruff and mypy in $TOOLS/python"
        python3 -m venv "$TOOLS/python" && "$TOOLS/python/bin/pip" install -q ruff==0.17.8 mypy==2.5.0 >&2 ||
            fail "could not install ruff and mypy with pip"
    fi
    PATH="$TOOLS/python/bin:$PATH"
}

# Lets cargo build for the target $1, given STD_FLAGS. Where rustup cannot add the target, cargo builds
# the standard library from conda-forge's copy of its source.
need_target() {
    STD_FLAGS=""
    [ ! -d "$(rustc --print sysroot)/lib/rustlib/$1" ] || return 0
    version=$(rustc --version | cut -d ' ' -f 2)
    library="$TOOLS/rust-src-$version/lib/rustlib/src/rust/library"
    if [ ! -d "$library" ]; then
        say "installing Rust's target $1"
        rustup target add "$1" >&2 && return
        has micromamba && micromamba create -q -y -p "$TOOLS/rust-src-$version" -c conda-forge "rust-src=$version" >&2 ||
            fail "could not install it; run: rustup target add $1"
    fi
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$library"
    STD_FLAGS="-Zbuild-std"
}

# Lets cargo build for wasm32, given WASM_FLAGS.
need_wasm() {
    install_packages clang || has clang || fail "install clang, which ring needs for wasm32, then run this again"
    need_target wasm32-unknown-unknown
    WASM_FLAGS=${STD_FLAGS:+$STD_FLAGS=std,panic_abort}
}

# Enough to build what has no window.
need_compiler() {
    install_packages build-essential || has cc || fail "install a C compiler (gcc or clang), then run this again"
}

has_node() { has node && has npm && at_least "$(node --version | tr -d v)" 20.19; }

# Puts Node.js 20 or later on the PATH, and installs the page's packages.
need_node() {
    has_node || PATH="$TOOLS/node/node_modules/.bin:$PATH"
    has_node || install_packages nodejs npm || fail "install Node.js 20 or later, with npm, then run this again"
    # Debian 12 has only Node.js 18, but its npm can fetch a later one.
    if ! has_node; then
        say "installing Node.js 22 in $TOOLS/node"
        mkdir -p "$TOOLS/node" && npm install --silent --prefix "$TOOLS/node" node@22 >&2 && hash -r && has_node ||
            fail "could not install Node.js; install 20 or later, then run this again"
    fi
    installed=client/web/node_modules/.installed-lock.json
    cmp -s client/web/package-lock.json $installed && return
    say "installing the page's packages with npm"
    (cd client/web && npm ci --no-audit --no-fund >&2) || fail "could not install them; run npm ci in client/web"
    cp client/web/package-lock.json $installed
}

need_chromium() {
    [ -z "${MYRIAD_CHROMIUM:-}" ] || return 0
    has chromium || has chromium-browser || has google-chrome || install_packages chromium fonts-dejavu-core ||
        fail "the page's tests need Chromium; install it, or name it in MYRIAD_CHROMIUM, then run this again"
}

# Lets cargo build for Windows, given STD_FLAGS.
need_windows_compiler() {
    install_packages gcc-mingw-w64-x86-64-win32 || has x86_64-w64-mingw32-gcc || fail "install MinGW-w64, then run this again"
    WINDOWS=x86_64-pc-windows-gnu
    need_target $WINDOWS
    [ -n "$STD_FLAGS" ] || return 0
    startup="$TOOLS/rust-src-$version/$WINDOWS"
    mkdir -p "$startup"
    for object in rsbegin rsend; do
        [ -f "$startup/$object.o" ] || rustc --target $WINDOWS --emit=obj -o "$startup/$object.o" "$library/rtstartup/$object.rs"
    done
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-L$startup"
}
