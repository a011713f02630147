#!/bin/sh
# Cross-builds for arm64 in build/arm64, then runs perft and the solver under qemu-user. Arguments go
# to configure. On Debian it needs:
#
#   dpkg --add-architecture arm64
#   ./setup packages gcc-aarch64-linux-gnu qemu-user libc6-dev:arm64 \
#       libedit-dev:arm64 libutf8proc-dev:arm64 libjansson-dev:arm64
set -eu
cd "$(dirname "$0")/../.."
top=$PWD

[ -x configure ] || autoreconf --install
mkdir -p build/arm64
cd build/arm64
PKG_CONFIG_LIBDIR=/usr/lib/aarch64-linux-gnu/pkgconfig:/usr/share/pkgconfig \
    ../../configure --quiet --enable-werror --host=aarch64-linux-gnu \
    TSUME_FOR_BUILD='qemu-aarch64 ./tsume' "$@"
make -s -j"$(nproc)"

tsume() {
    qemu-aarch64 ./tsume "$@"
}

tsume perft 4 --sfen startpos | grep -x 719731
tsume perft 5 --sfen startpos --game minishogi | grep -x 533203
tsume solve "$top/problems/first.txt" --threads 2 | grep 'mate in 3'
# The status is 0 only if every length agrees with the table's.
tsume solve "$top/problems" --json >rows.jsonl
echo "arm64: passed, with $(grep -c '"verdict":"mate"' rows.jsonl) mates"
