#!/bin/sh
# Makes sure that the system packages for a purpose are there. The purposes are in the table below.
# Where there is apt it installs the missing ones, saying which; elsewhere it lists them.
set -eu

# Purpose, how to tell that it is present, and Debian's name for it.
requirements() {
    cat <<'TABLE'
build command:cc gcc
build header:stdio.h libc6-dev
build command:pkg-config pkg-config
build command:node nodejs
build command:npm npm
build command:update-ca-certificates ca-certificates
build library:libwebsockets libwebsockets-dev
build debian libwebsockets-evlib-uv
build library:libuv libuv1-dev
build library:jansson libjansson-dev
build library:sqlite3 libsqlite3-dev
build library:libpng libpng-dev
build library:libisal libisal-dev
build library:libxxhash libxxhash-dev
build library:libcrypto libssl-dev
build library:zlib zlib1g-dev
build library:libtiff-4 libtiff-dev
build library:libjpeg libjpeg-dev
build library:libzip libzip-dev
build library:expat libexpat1-dev
build library:lua5.4 liblua5.4-dev
build library:libseccomp libseccomp-dev
build library:proj libproj-dev
build header:geotiff/geotiff.h libgeotiff-dev
vr library:openxr libopenxr-dev
vr library:glfw3 libglfw3-dev
vr library:epoxy libepoxy-dev
vr library:x11 libx11-dev
vr library:xrandr libxrandr-dev
vr library:cglm libcglm-dev
vr library:freetype2 libfreetype-dev
vr library:fontconfig libfontconfig-dev
floor library:portaudio-2.0 portaudio19-dev
floor library:liblo liblo-dev
floor library:libserialport libserialport-dev
floor library:sndfile libsndfile1-dev
firmware command:avr-gcc gcc-avr
firmware debian avr-libc
flash command:avrdude avrdude
simavr header:simavr/sim_avr.h libsimavr-dev
simavr library:libelf libelf-dev
install command:help2man help2man
deb command:dpkg-buildpackage dpkg-dev
deb command:dh debhelper
deb debian build-essential
test command:help2man help2man
test command:haproxy haproxy
test command:Xvfb xvfb
test command:jackd jackd2
test library:jack libjack-jackd2-dev
test command:xdotool xdotool
test command:oscdump liblo-tools
test debian libgl1-mesa-dri
test command:gdal_translate gdal-bin
test debian python3-gdal
test library:cmocka libcmocka-dev
test command:chromium chromium
test debian chromium-headless-shell
test debian fonts-dejavu-core
test command:clang clang
test debian libclang-rt-dev
long command:git git
long command:strace strace
long command:systemd-analyze systemd
monado command:g++ g++
monado command:cmake cmake
monado command:ninja ninja-build
monado command:python3 python3
monado command:xz xz-utils
monado command:glslangValidator glslang-tools
monado library:eigen3 libeigen3-dev
monado library:vulkan libvulkan-dev
monado library:libglvnd libglvnd-dev
monado library:x11-xcb libx11-xcb-dev
monado library:xcb-randr libxcb-randr0-dev
monado library:xrandr libxrandr-dev
monado library:libudev libudev-dev
monado debian mesa-vulkan-drivers
monado debian openxr-layer-corevalidation
lint library:cmocka libcmocka-dev
lint library:jack libjack-jackd2-dev
lint command:clang-format clang-format
lint command:clang-tidy clang-tidy
lint header:stb/stb_perlin.h libstb-dev
lint library:libzstd libzstd-dev
bench header:stb/stb_perlin.h libstb-dev
bench library:libzstd libzstd-dev
bench command:jackd jackd2
bench library:jack libjack-jackd2-dev
bench command:chromium chromium
bench command:grass grass-core
bench command:gdal_translate gdal-bin
bench debian python3-gdal
TABLE
}

has_command() {
    PATH="$PATH:/usr/sbin" command -v "$1" >/dev/null 2>&1
}

is_present() {
    case $1 in
    command:update-ca-certificates) ! has_command apt-get || has_command "${1#*:}" ;;
    command:*) has_command "${1#*:}" ;;
    header:*) echo "#include <${1#*:}>" | cc -E - >/dev/null 2>&1 ;;
    library:*) pkg-config --exists "${1#*:}" 2>/dev/null ;;
    # A piece that Debian splits off, and other systems ship with its parent.
    debian) ! has_command dpkg-query || dpkg-query -W -f '${Status}' "$2" 2>/dev/null | grep -q 'ok installed' ;;
    esac
}

missing_packages() {
    requirements | while read -r purpose probe package; do
        if [ "$purpose" = "$1" ] && ! is_present "$probe" "$package"; then
            printf '%s ' "$package"
        fi
    done
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

can_install() {
    has_command apt-get && { [ "$(id -u)" = 0 ] || has_command sudo; }
}

# Under `make -j` several purposes are checked at once, and apt runs one at a time.
if has_command flock; then
    exec 9<"$0"
    flock 9
fi

missing=$(missing_packages "$1")
[ -n "$missing" ] || exit 0

case $1 in
vr) goal="build knoll-vr" ;;
floor) goal="build knoll-floor" ;;
monado) goal="test knoll-vr under Monado" ;;
firmware) goal="build the sensor boards' firmware" ;;
long) goal="run the long tests" ;;
deb) goal="make Debian packages" ;;
flash) goal="flash a sensor board" ;;
simavr) goal="test the firmware under simavr" ;;
*) goal="$1 Knoll" ;;
esac
if ! can_install; then
    echo "To $goal, install these first (the names are Debian's): $missing" >&2
    exit 1
fi
echo "To $goal, installing with apt: $missing"
as_root apt-get update -qq || echo "Some package lists could not be refreshed; trying with the rest." >&2
# shellcheck disable=SC2086 # one word a package
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
