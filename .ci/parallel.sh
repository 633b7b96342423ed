#!/usr/bin/env bash
# Runs the GNU parallel lines of docs/long-runs.md, with this machine as the only one.
source "$(dirname "$0")/tools.sh"
parallel --version 2>/dev/null | grep GNU >/dev/null || apt_install parallel

lines=$(awk '/^```/ { inside = 0 } /^parallel / { inside = 1 } inside' docs/long-runs.md)
[ -n "$lines" ] || fail "docs/long-runs.md has no line for GNU parallel"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PATH="$(dirname "$NORN"):$PATH" PARALLEL_HOME="$work/parallel"
cd "$work"

printf 'game = "pig"\ngames = 20_000\n' >my.toml
# To GNU parallel, a colon is the local machine.
echo : >machines.txt
bash -euc "$lines" >/dev/null
norn run my.toml --out whole >/dev/null
diff -r whole reports/my || fail "the merged shards differ from a whole run"
echo "GNU parallel: the merged shards are the bytes of a whole run."
