#!/usr/bin/env bash
# package.sh BUILD OUT packs a finished build as a tarball and, where there is dpkg, as a .deb.
set -euo pipefail
umask 022
root=$(dirname "$(readlink -f "$0")")/..
build=$(readlink -f "$1")
mkdir -p "$2"
out=$(readlink -f "$2")
version=$("$build/redgem" --version)
version=${version#redgem }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# stage PREFIX SKIP [BUNDLE OPTION...]: SKIP matches the paths of libraries that are left to the system.
stage() {
    local prefix=$1 skip=$2 kit=$build/export-kit
    shift 2
    cmake --install "$build" --prefix "$prefix" --strip >/dev/null
    # The installed libraries still have their debugging data, and no licenses.
    rm -f "$prefix"/lib/redgem/*.so*
    cp -r "$kit/player/licenses" "$prefix/share/doc/redgem/"
    cmake "-DPROGRAM=$build/redgem" "-DSKIP=$skip" "-DLIBRARIES=$prefix/lib/redgem" \
        "-DLICENSES=$prefix/share/doc/redgem/licenses" "$@" -P "$root/cmake/bundle.cmake"
    cp "$kit/player/libraries/libiconv.so.2" "$prefix/lib/redgem/"
    ln -s redgem "$prefix/share/bash-completion/completions/redgem-test"
    ln -s redgem.1 "$prefix/share/man/man1/redgem-test.1"
}

make_tarball() {
    local name=redgem-$version-linux-x86_64
    stage "$work/$name" /libiconv
    cp "$build"/export-kit/network/libraries/* "$work/$name/lib/redgem/"
    cp -r "$build/export-kit/network/licenses" "$work/$name/share/doc/redgem/"
    tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --file "$out/$name.tar.gz" -C "$work" "$name"
    echo "$out/$name.tar.gz"
}

# The packages of the system's libraries that the staged programs load, each at the version that it needs.
dependencies() {
    mkdir -p "$work/debian"
    : >"$work/debian/control"
    (cd "$work" && dpkg-shlibdeps -O --ignore-missing-info "-l$1/lib/redgem" "$1/bin/redgem" "$1"/lib/redgem/*.so* \
        2>"$work/log") | sed -n 's/^shlibs:Depends=//p' || { cat "$work/log" >&2 && return 1; }
}

make_deb() {
    local tree=$work/deb file=$out/redgem_${version}_amd64.deb needs
    stage "$tree/usr" '/libiconv|^/(usr/)?lib'
    mv "$tree/usr/share/zsh/site-functions" "$tree/usr/share/zsh/vendor-completions"
    gzip -9n "$tree/usr/share/man/man1/redgem.1"
    rm "$tree/usr/share/man/man1/redgem-test.1"
    ln -s redgem.1.gz "$tree/usr/share/man/man1/redgem-test.1.gz"
    mkdir "$tree/DEBIAN"
    needs=$(dependencies "$tree/usr")
    cat >"$tree/DEBIAN/control" <<END
Package: redgem
Version: $version
Architecture: amd64
Maintainer: ${DEBFULLNAME:-redgem} <${DEBEMAIL:-redgem@localhost}>
Installed-Size: $(du -sk "$tree/usr" | cut -f1)
Depends: $needs, libenet7, libsqlite3-0
Recommends: libgl1, libegl1, libgl1-mesa-dri, libembree3-3, libx11-6, libxext6, libxcursor1, libxi6, libxfixes3, libxrandr2, libxss1, libxtst6, libpulse0
Suggests: blender
Section: devel
Priority: optional
Description: 3D game engine for Blender users, scripted in Ruby
 Set gameplay in Blender's custom properties, write behaviours in Ruby, play,
 and export a game that runs by itself.
END
    dpkg-deb --root-owner-group --build -Zgzip "$tree" "$file" >/dev/null
    echo "$file"
}

make_tarball
if command -v dpkg-shlibdeps >/dev/null; then make_deb; else echo "There is no dpkg-dev, so no .deb was made" >&2; fi
