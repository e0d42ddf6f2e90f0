# shellcheck shell=bash
# What the scripts share: installing what is missing, and building.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

fail() {
    echo "error: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        grep -v '^\[[0-9 /%]*\] ' <<<"$output" >&2
        return 1
    }
}

have() {
    command -v "$1" >/dev/null
}

# Whether a compiler and its flags make a program.
links() {
    local program status=0
    program=$(mktemp)
    "$@" -x c - -o "$program" <<<'int main(void) { return 0; }' || status=$?
    rm -f "$program" "$program.exe"
    return $status
}

# The system's packages serve its own Python, which need not be the first on the path. The tests'
# CMake file makes the same choice.
system_python() {
    PATH=/usr/bin:$PATH python3 "$@"
}

have_libfuzzer() {
    clang -fsanitize=fuzzer,address -x c - -o /dev/null \
        <<<'int LLVMFuzzerTestOneInput(void) { return 0; }'
}

# group | check | Debian and Ubuntu | Homebrew | dnf
requirements() {
    cat <<'TABLE'
build|links ${CC:-cc}|gcc libc6-dev||gcc
build|have cmake|cmake|cmake|cmake
build|have make|make||make
build|have pkg-config|pkg-config|pkgconf|pkgconf-pkg-config
build|pkg-config libcjson|libcjson-dev|cjson|cjson-devel
build|pkg-config libcyaml|libcyaml-dev|libcyaml|libcyaml-devel
build|pkg-config yaml-0.1|libyaml-dev|libyaml|libyaml-devel
build|links ${CC:-cc} -lcsv|libcsv-dev|libcsv|libcsv-devel
build|pkg-config libmicrohttpd|libmicrohttpd-dev|libmicrohttpd|libmicrohttpd-devel
demo|pkg-config sdl2|libsdl2-dev|sdl2|SDL2-devel
test|links ${CC:-cc} -fsanitize=address,undefined|gcc||libasan libubsan libtsan
test|have c++|g++||gcc-c++
test|have ninja|ninja-build|ninja|ninja-build
test|pkg-config cmocka|libcmocka-dev|cmocka|libcmocka-devel
test|have python3|python3|python|python3
test|system_python -c 'import jsonschema, yaml'|python3-jsonschema python3-yaml|(and from pip, jsonschema pyyaml)|python3-jsonschema python3-pyyaml
test|test -e /usr/share/i18n/locales/de_DE -o -e /usr/share/locale/de_DE.UTF-8|locales||glibc-locale-source
test|have zsh|zsh|zsh|zsh
test|have fish|fish|fish|fish
browser|have chromium && have chromedriver|chromium chromium-driver|chromium chromedriver|chromium chromedriver
editors|have nvim|neovim|neovim|neovim
editors|have npm|npm|node|nodejs-npm
package|have git|git|git|git
package|have clang|clang|llvm|clang
package|have dpkg-shlibdeps|dpkg-dev|dpkg|dpkg-dev
package|have file|file||file
lint|have clang-format|clang-format|clang-format|clang-tools-extra
lint|have clang-tidy|clang-tidy|llvm|clang-tools-extra
lint|have shellcheck|shellcheck|shellcheck|ShellCheck
lint|have flake8|flake8|flake8|python3-flake8
lint|have mypy|mypy|mypy|python3-mypy
lint|have eslint|eslint node-chalk node-strip-ansi node-text-table|eslint|nodejs-npm
lint|have tsc|node-typescript|typescript|typescript
fuzz|have clang|clang|llvm|clang
fuzz|have_libfuzzer|libclang-rt-dev|llvm|compiler-rt
coverage|have gcc|gcc|gcc|gcc
coverage|have gcovr|gcovr|gcovr|gcovr
windows|have x86_64-w64-mingw32-g++|gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32|mingw-w64|mingw64-gcc-c++
windows|have wine|wine wine64|wine-stable|wine
windows|have zip && have unzip|zip unzip||zip unzip
windows|have dpkg-source|dpkg-dev|dpkg|dpkg-dev
web|have emcc|emscripten|emscripten|emscripten
web|have dpkg-source|dpkg-dev|dpkg|dpkg-dev
msvc|have clang|clang|llvm|clang
msvc|cd "$(dirname "$(realpath "$(command -v clang)")")" && test -e clang-cl -a -e llvm-lib -a -e lld-link|clang-tools llvm lld|llvm|llvm lld
msvc|test -d /usr/include/wine/wine/msvcrt|libwine-dev|wine-stable|wine-devel
arm64|links aarch64-linux-gnu-gcc|gcc-aarch64-linux-gnu libc6-dev-arm64-cross||gcc-aarch64-linux-gnu
arm64|have qemu-aarch64|qemu-user||qemu-user
TABLE
}

# need GROUP...: installs what is missing, after saying so.
need() {
    local group check apt brew dnf for_apt="" for_brew="" for_dnf=""
    while IFS='|' read -r group check apt brew dnf; do
        if [[ " $* " == *" $group "* ]] && ! (eval "$check") </dev/null >/dev/null 2>&1; then
            for_apt+=" $apt" for_brew+="${brew:+ $brew}" for_dnf+=" $dnf"
        fi
    done < <(requirements)
    [[ -n $for_apt ]] || return 0

    cat >&2 <<MISSING
Some packages are missing:
  Debian, Ubuntu:  apt-get install$for_apt
  Fedora:          dnf install$for_dnf
  macOS:           xcode-select --install${for_brew:+; brew install$for_brew}
MISSING
    have apt-get || fail "install them, then run this again"
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if [[ $(id -u) != 0 ]]; then
        have sudo || fail "there is no sudo: install them as root, then run this again"
        as_root=(sudo "${as_root[@]}")
    fi
    echo "Installing them with apt-get." >&2
    # One unreachable source fails the update, though the packages may well come from another.
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
    # shellcheck disable=SC2086
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends $for_apt >&2 </dev/null
}

# configure FOLDER [CMAKE OPTION...]: a build of this checkout, with Ninja if there is a choice.
configure() {
    local folder=$1
    shift
    if [[ ! -e $folder/CMakeCache.txt ]] && have ninja; then
        set -- -G Ninja "$@"
    fi
    quietly cmake -S "$root" -B "$folder" "$@"
}

# build FOLDER [TARGET...]
build() {
    local folder=$1
    shift
    quietly cmake --build "$folder" --parallel "$jobs" ${1:+--target} "$@"
}

# test_names FOLDER PATTERN
test_names() {
    ctest --test-dir "$1" -N -R "$2" 2>/dev/null | awk '$1 == "Test" && $2 ~ /^#/ { print $NF }'
}

# Older sanitizers crash at random where the kernel spreads addresses widely.
with_fixed_addresses() {
    if setarch "$(uname -m)" -R true 2>/dev/null; then
        setarch "$(uname -m)" -R "$@"
    else
        "$@"
    fi
}
