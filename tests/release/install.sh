#!/bin/sh
# Installs from a tarball or a git URL into a scratch prefix, removes the sources, and uses what was
# installed. Further arguments go to configure.
set -eu
source=${1:?Usage: tests/release/install.sh TARBALL|URL [CONFIGURE-ARGUMENT...]}
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/prefix

if [ -f "$source" ]; then
    mkdir "$scratch/source"
    tar -xf "$source" -C "$scratch/source" --strip-components=1
else
    git clone --quiet "$source" "$scratch/source"
    autoreconf --install "$scratch/source"
fi
cd "$scratch/source"
./configure --quiet --prefix="$prefix" "$@"
make -s -j"$(nproc)" install >/dev/null
cd "$scratch"
rm -rf source

export PATH="$prefix/bin:$PATH" XDG_STATE_HOME="$scratch/state"
tsume solve "$prefix/share/tsume/problems/first.txt" | grep 'mate in 3'
echo sfen | tsume practice minishogi 5 >practice.txt
grep -F "$(tail -n 1 practice.txt)" "$prefix/share/tsume/problems/minishogi.tsv"

# shellcheck disable=SC2046 # split into flags
cc "$prefix/share/doc/tsume/examples/solve.c" -o solve \
    $(PKG_CONFIG_PATH="$prefix/lib/pkgconfig" pkg-config --cflags --libs tsume)
LD_LIBRARY_PATH="$prefix/lib" ./solve '4k4/9/4P4/9/9/9/9/9/9 b G 1' | grep 'mate in 1'

cd "$prefix/share"
ls man/man1/tsume.1 bash-completion/completions/tsume zsh/site-functions/_tsume \
    doc/tsume/README.md doc/tsume/doc/commands.md
echo "install: passed"
