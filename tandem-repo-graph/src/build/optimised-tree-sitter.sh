#!/bin/sh
# Usage: optimised-tree-sitter.sh WORK_FOLDER LIBRARY
# Copies conda-forge's build of tree-sitter to LIBRARY. It has the same source as the build on Maven Central, and parses
# twice as fast. Without micromamba or the network this does nothing, and the jar uses the slower build.
set -eu
work=$1 library=$2

# CoreLibrary must know the checksum of a new build, and DirectCursorIT must pass with it.
package=libtree-sitter=0.26.6=h280c20c_0
sha256=50b3405980fcb1b14149d32bd424e03b20ef316bd2cbc576bdf0c53e6071567b

is_pinned_build() {
  [ -f "$1" ] && [ "$(sha256sum <"$1")" = "$sha256  -" ]
}

if is_pinned_build "$library"; then
  exit
fi
rm -f "$library"
if ! command -v micromamba >/dev/null ||
  ! micromamba create --yes --quiet --no-deps --prefix "$work" \
    --override-channels --channel conda-forge "$package"; then
  echo "The jar gets no optimised tree-sitter, which needs micromamba and conda-forge. Indexing will be slower."
  exit
fi
if ! is_pinned_build "$work/lib/libtree-sitter.so"; then
  echo "$package does not have the expected SHA-256." >&2
  exit 1
fi
mkdir -p "${library%/*}"
cp -L "$work/lib/libtree-sitter.so" "$library"
micromamba env remove --yes --quiet --prefix "$work"
