#!/usr/bin/env bash
# Installs the last commit from a git URL, and the tree from `cargo package`. Each `norn` then runs the
# shipped studies from an empty folder.
source "$(dirname "$0")/tools.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

install_and_try() {
    local root="$work/$1"
    # The shared target folder spares a second build of the dependencies. What is checked is that no file is
    # missing, so Norn itself is built unoptimised, in a quarter of the time.
    cargo install --quiet --locked --target-dir "$PWD/target" --root "$root" \
        --config profile.release.package.norn-sim.opt-level=0 "${@:2}"
    mkdir "$root/empty"
    (
        cd "$root/empty"
        names=$("$root/bin/norn" list studies --json | sed -n 's/^ *"name": "\(.*\)",$/\1/p')
        [ "$(echo "$names" | wc -l)" = "$studies" ] || fail "$1: the $studies shipped studies are not all listed"
        for name in $names; do
            options=()
            # A search for the best armies would take minutes.
            [[ "$name" != *-armies ]] || options=(--set setup.search.games=200)
            "$root/bin/norn" run "$name" --games 2 "${options[@]}" >/dev/null 2>log || fail "$1: $(cat log)"
            [ -s "reports/$name/report.html" ] || fail "$1: $name wrote no report"
        done
    )
    echo "Installed from the $1: all $studies shipped studies run."
}

studies=$(git ls-files ':(glob)configs/*.toml' ':(glob)configs/slow/*.toml' | wc -l)
install_and_try repository --git "file://$PWD" --rev "$(git rev-parse HEAD)" norn-sim

cargo package --quiet --locked --no-verify --allow-dirty
crate="norn-sim-$(cargo pkgid | sed 's/.*[#@]//')"
# Fresh dates, or cargo could take an earlier build in the shared folder for this one.
tar -xzf "target/package/$crate.crate" --touch -C "$work"
install_and_try package --path "$work/$crate"
