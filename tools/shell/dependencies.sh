# shellcheck shell=bash
# Builds Kith's dependencies for another platform from Debian's source packages.

source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

sources=$root/build-host/sources

# apt with lists of its own, so that the machine's configuration needs no source entries.
source_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$sources/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$sources/apt/lists" -o Dir::Cache="$sources/apt/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# Asks the mirrors that this machine takes its own release from.
list_sources() {
    local release
    have apt-get || fail "the dependencies are built from Debian's source packages, which need apt"
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    mkdir -p "$sources/apt/lists/partial" "$sources/apt/cache"
    # shellcheck disable=SC2016
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' | grep -E " $release(-[a-z]+)? (main|universe)$" |
        sort -u >"$sources/apt/sources.list"
    quietly source_apt update --error-on=any
    touch "$sources/apt/listed"
}

# unpack PACKAGE: into $sources/PACKAGE, with Debian's patches.
unpack() {
    [[ ! -d $sources/$1 ]] || return 0
    [[ -e $sources/apt/listed ]] || list_sources
    rm -rf "$sources/archives/$1" && mkdir -p "$sources/archives/$1"
    (cd "$sources/archives/$1" && quietly source_apt source --only-source "$1")
    mv "$sources/archives/$1"/*/ "$sources/$1"
}

source_version() {
    dpkg-parsechangelog -l "$sources/$1/debian/changelog" -S Version
}

# The recipes run in an empty folder, and have $source, $prefix, $cc, $ar and $toolchain.

cmake_library() {
    cmake -S "$source" -B . -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=MinSizeRel \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF "$@"
    cmake --build . --parallel "$jobs" --target install
}

make_cjson() {
    cmake_library -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF \
        -DCMAKE_C_FLAGS=-DCJSON_HIDE_SYMBOLS
}

make_libyaml() {
    cmake_library -DBUILD_TESTING=OFF -DINSTALL_CMAKE_DIR=lib/cmake/yaml
}

# archive MODULE LIBRARY [CFLAG]: of the objects here, with a pkg-config file. It serves where the
# library's own build would take minutes to ask the compiler what it can do.
archive() {
    "$ar" rcs "$prefix/lib/lib$2.a" ./*.o
    printf '%s\n' "Name: $1" "Description: $1" "Version: $(source_version "$package")" \
        "Cflags: -I\"$prefix/include\" ${3:-}" "Libs: -L\"$prefix/lib\" -l$2" >"$prefix/lib/pkgconfig/$1.pc"
}

make_libcsv() {
    cp "$source/csv.h" "$prefix/include"
    "$cc" -Os -c "$source/libcsv.c"
    archive libcsv csv
}

make_cmocka() {
    cp "$source/include/cmocka.h" "$prefix/include"
    # Its header otherwise declares a uintptr_t of its own.
    "$cc" -Os -I"$source/include" -DHAVE_{INTTYPES_H,MALLOC_H,SIGNAL_H,STRINGS_H,SNPRINTF,VSNPRINTF} \
        -D_UINTPTR_T -c "$source/src/cmocka.c"
    archive cmocka cmocka -D_UINTPTR_T
}

make_libmicrohttpd() {
    "$source/configure" --host="$("$cc" -dumpmachine)" CC="$cc" CFLAGS=-Os --prefix="$prefix" \
        --disable-{shared,https,doc,examples,curl,bauth,dauth,postprocessor,httpupgrade} \
        --disable-dependency-tracking
    # The timestamps of a patched package would have make ask for autotools.
    make -j "$jobs" install ACLOCAL=: AUTOCONF=: AUTOHEADER=: AUTOMAKE=:
    # Its pkg-config file keeps the system's libraries for --static, which CMake does not ask for.
    sed -i 's/^Libs:.*/& -lws2_32 -lpthread/' "$prefix/lib/pkgconfig/libmicrohttpd.pc"
}

# For Emscripten only.
make_libsdl2() {
    local folders=(. atomic audio{,/disk,/dummy,/emscripten} cpuinfo events file haptic{,/dummy} hidapi
        joystick{,/emscripten} libm loadso/dlopen locale{,/emscripten} render{,/opengles2,/software}
        sensor{,/dummy} stdlib thread{,/generic} timer{,/unix} video{,/emscripten,/yuv2rgb})
    cp "$source"/include/*.h "$prefix/include"
    (cd "$source/src" && find "${folders[@]}" -maxdepth 1 -name '*.c' -printf "$source/src/%p\0") |
        xargs -0 -P "$jobs" -n 20 "$cc" -O1 -w -I"$source/include" -c
    archive sdl2 SDL2
}

# dependencies PREFIX TOOLCHAIN CC AR PACKAGE...: builds those that PREFIX does not have yet.
dependencies() {
    local prefix=$1 toolchain=$2 cc=$3 ar=$4 package source
    shift 4
    mkdir -p "$prefix/include" "$prefix/lib/pkgconfig" "$prefix/built"
    for package in "$@"; do
        [[ ! -e $prefix/built/$package ]] || continue
        echo "Building $package in $prefix" >&2
        unpack "$package"
        source=$sources/$package
        rm -rf "$prefix/work" && mkdir "$prefix/work"
        # Not in a condition, where bash would let the recipe carry on after an error.
        (cd "$prefix/work" && "make_$package") >"$prefix/work/log" 2>&1 &
        wait $! || fail "$package did not build: see $prefix/work/log"
        rm -rf "$prefix/work"
        touch "$prefix/built/$package"
    done
}
