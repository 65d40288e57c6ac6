# Shared by the other scripts: installs what is missing, and configures and builds.
# shellcheck shell=sh

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

say() {
    printf 'warpstep: %s\n' "$*" >&2
}

has() {
    command -v "$1" >/dev/null 2>&1
}

has_library() {
    has pkg-config && pkg-config --exists "$@"
}

has_lua() {
    for name in lua5.4 lua-5.4 lua54 lua; do
        has_library "$name >= 5.4" "$name < 5.5" && return
    done
    return 1
}

package_manager() {
    for manager in apt-get dnf pacman brew; do
        has "$manager" && echo "$manager" && return
    done
}

# Homebrew keeps these two out of the usual search path.
if has brew; then
    brew_prefix=$(brew --prefix)
    PKG_CONFIG_PATH="$brew_prefix/opt/ncurses/lib/pkgconfig:$brew_prefix/opt/lua@5.4/lib/pkgconfig:${PKG_CONFIG_PATH:-}"
    export PKG_CONFIG_PATH
fi

is_present() {
    case $1 in
    cc) has cc && echo '#include <stdio.h>' | cc -E - >/dev/null 2>&1 ;;
    lua) has_lua ;;
    ncursesw | check) has_library "$1" ;;
    *) has "$1" ;;
    esac
}

# The package that provides $2 under the manager $1.
package_of() {
    case $1:$2 in
    apt-get:cc) echo gcc libc6-dev ;;
    *:cc) echo gcc ;;
    apt-get:ninja | dnf:ninja) echo ninja-build ;;
    pacman:pkg-config | brew:pkg-config | dnf:pkg-config) echo pkgconf ;;
    apt-get:lua) echo liblua5.4-dev ;;
    dnf:lua) echo lua-devel ;;
    pacman:lua) echo lua54 ;;
    brew:lua) echo lua@5.4 ;;
    apt-get:ncursesw) echo libncurses-dev ;;
    dnf:ncursesw) echo ncurses-devel ;;
    *:ncursesw) echo ncurses ;;
    dnf:check) echo check-devel ;;
    apt-get:luacheck) echo lua-check ;;
    dnf:clang-format | dnf:clang-tidy) echo clang-tools-extra ;;
    pacman:clang-format | pacman:clang-tidy) echo clang ;;
    brew:clang-tidy) echo llvm ;;
    apt-get:dpkg-shlibdeps) echo dpkg-dev ;;
    apt-get:ps) echo procps ;;
    *:ps) echo procps-ng ;;
    *) echo "$2" ;;
    esac
}

install_line() {
    case $1 in
    apt-get) echo "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends$2" ;;
    dnf) echo "dnf install -y$2" ;;
    pacman) echo "pacman -S --needed --noconfirm$2" ;;
    brew) echo "brew install$2" ;;
    esac
}

# Standard output belongs to the program that is about to run, so installers write to the other.
run_installer() {
    if [ "$1" = brew ] || [ "$(id -u)" = 0 ]; then
        sh -c "$2" >&2
    else
        has sudo && sudo sh -c "$2" >&2
    fi
}

# Installs those of the named tools and libraries that are missing.
need() {
    manager=$(package_manager) || true
    packages=
    for thing; do
        is_present "$thing" || packages="$packages $(package_of "$manager" "$thing")"
    done
    [ -n "$packages" ] || return 0
    if [ -z "$manager" ]; then
        say "these are missing, and there is no apt, dnf, pacman or Homebrew to get them:$packages"
        exit 2
    fi
    line=$(install_line "$manager" "$packages")
    say "installing$packages"
    if ! run_installer "$manager" "$line"; then
        say "that did not work. Ask an administrator to run this as root, then try again:"
        printf '\n    %s\n\n' "$line" >&2
        exit 2
    fi
}

need_build_tools() {
    need cc meson ninja pkg-config lua ncursesw
}

# Shows a command's output only if it fails.
quietly() {
    output=$("$@" 2>&1) || {
        printf '%s\n' "$output" >&2
        exit 2
    }
}

# install_from_conda_forge FOLDER PACKAGE, for contributors' tools that Debian lacks.
install_from_conda_forge() {
    if ! has micromamba; then
        say "this needs $2, which micromamba installs: see https://mamba.readthedocs.io"
        exit 2
    fi
    say "installing $2 in $1"
    quietly micromamba create -y -p "$1" -c conda-forge "$2"
}

# configure FOLDER [MESON OPTIONS]. A build folder that was moved with the checkout starts afresh.
configure() {
    folder=$1
    shift
    if [ ! -f "$folder/build.ninja" ]; then
        quietly meson setup "$@" "$folder" "$root"
    elif [ ! -d "$folder/warpstep-data/lessons" ]; then
        quietly meson setup --wipe "$@" "$folder" "$root"
    fi
}

# Builds build/warpstep, in silence when there is nothing to do.
build_program() {
    need_build_tools
    configure "$root/build"
    if ! ninja -C "$root/build" -n warpstep 2>/dev/null | grep -q 'no work to do'; then
        say "building; the first time takes a minute or so"
        if [ -t 2 ]; then
            ninja -C "$root/build" warpstep >&2 || exit 2
        else
            quietly ninja -C "$root/build" warpstep
        fi
    fi
}
