"""Prints the tables of benches/results.md as measured, beside OpenSpiel. Run it on a quiet Linux machine.

It builds Norn, and installs OpenSpiel in target/ if this Python lacks it. `--write` also puts the tables in
benches/results.md.
"""

import argparse
import importlib.util
import os
import platform
import re
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path

from timing import REPEATS, ROOT, checkpoint_share, fastest, games_for, megabytes, run

OPEN_SPIEL = "open_spiel==2.0.2"
PAGE = ROOT / "benches/results.md"
# The length of one timed run. It is long enough to hide start-up, which has a row of its own.
SECONDS = 3.0
SIMULATIONS = 1_000
# The side of a square map with about ten times the spaces of Frozen Souls.
LARGE_MAP = 48

PIG = "game = 'pig'\nbots = 'random'"
# One search a game, from the opening position, which is what OpenSpiel is timed on.
PIG_SEARCH = f"game = 'pig'\nbots = 'mcts:{SIMULATIONS}'\nmove_cap = 1"
STORM = "game = 'heroscape'\nsetup.scenario = 'storm-of-frozen-shards'\nsetup.armies = ['random', 'random']"
VALHALLA = "game = 'valhalla'\nsetup.players = 4"

Row = list[str]


def judged(work: str, measured: str, figure: str, target: str, met: bool) -> Row:
    return [work, measured, figure, target, "yes" if met else "**no**"]


def speed() -> Iterator[Row]:
    from yardstick import playouts, simulations

    yield ["Work", "Measured", "Figure", "Target", "Met"]
    backgammon = ("backgammon games", lambda: playouts("backgammon", 500))
    races: list[tuple[str, str, int, tuple[str, Callable[[], float]], int]] = [
        ("Random Pig", PIG, 1, ("Pig games", lambda: playouts("pig", 60_000)), 15),
        ("MCTS on Pig", PIG_SEARCH, SIMULATIONS, ("", lambda: simulations("pig", SIMULATIONS, 50)), 10),
        ("Storm of Frozen Shards, heuristic bots", STORM, 1, backgammon, 5),
        ("Valhalla, four heuristic bots, no forks", VALHALLA, 1, backgammon, 40),
    ]
    for work, study, each, (theirs, yardstick), target in races:
        games = games_for(study, SECONDS)
        # In turns, so that a slow spell of the machine meets both.
        pairs = [(each * games / run(study, games).seconds, yardstick()) for _ in range(REPEATS)]
        own, other = (max(rates) for rates in zip(*pairs, strict=True))
        unit = "games" if each == 1 else "simulations"
        measured = f"{own:,.0f} {unit} a second; OpenSpiel {other:,.0f} {theirs}".strip()
        yield judged(work, measured, f"{own / other:.1f}×", f"{target}×", own / other >= target)

    games = games_for(STORM, 2 * SECONDS, 200)
    one, two = fastest(STORM, [(games, 1), (games, 2)])
    measured = f"{games:,} Storm games in {one:.2f} s and {two:.2f} s"
    yield judged("Two threads against one", measured, f"{one / two:.2f}×", "1.8×", one / two >= 1.8)

    # Twenty games fill every chart and replay of the report.
    few, many = fastest(STORM, [(20, 1), (2_000, 1)], 3 * REPEATS)
    fixed = few - 20 * (many - few) / 1_980
    measured = f"{1000 * fixed:.0f} ms of a 2,000-game Storm run's {1000 * many:.0f} ms"
    yield judged("Start-up and report", measured, f"{fixed / many:.1%}", "under 10%", fixed < many / 10)

    first = run(ROOT / "configs", threads=2)
    variants = [variant for study in first.summary["studies"] for variant in study["variants"]]
    wins = [
        win for variant in variants for name, win in variant["metrics"].items() if name.startswith("win.seat")
    ]
    widest = 100 * max(max(win["high"] - win["mean"], win["mean"] - win["low"]) for win in wins)
    figure, met = f"±{widest:.2f} points in {first.seconds:.0f} s", widest <= 0.5 and first.seconds <= 75
    measured = f"{sum(variant['games'] for variant in variants):,} games on two threads"
    yield judged("The README's first command", measured, figure, "±0.5 points in about a minute", met)

    share = checkpoint_share(STORM, 10.0)
    yield judged("Checkpoints", "10 s of a Storm run", f"{share:.2%}", "under 2%", share < 0.02)


def memory() -> Iterator[Row]:
    yield ["Study", "Games", "Peak memory", "At ten times the games", "Met"]
    for study in [*sorted(ROOT.glob("configs/*.toml")), square_skirmish(LARGE_MAP)]:
        games = tomllib.loads(study.read_text(encoding="utf-8"))["games"]
        for records in (False, True):
            small, large = (megabytes(study, times * games, records) for times in (1, 10))
            name, met = study.stem + " `--records`" * records, small < 200 and large <= 1.1 * small
            yield judged(
                name, f"{games:,}", f"{small:.0f} MB", f"{large:.0f} MB ({large / small - 1:+.0%})", met
            )


def square_skirmish(side: int) -> Path:
    """A study on rolling grass, with start zones of 24 spaces at two opposite edges."""
    rows = (" ".join(f"g{1 + (row // 3 + column // 4) % 3}" for column in range(side)) for row in range(side))
    hexes = "\n".join(f"{number}: {row}" for number, row in enumerate(rows, 1))
    middle = f"{side // 2 - 5}..{side // 2 + 6}"
    zones = [f"{middle},1 {middle},2", f"{middle},{side - 1} {middle},{side}"]
    study, field = (ROOT / f"target/square-{side}{ending}.toml" for ending in ("", "-map"))
    field.write_text(f'name = "Square"\nfirst_column = 1\nzones = {zones}\nhexes = """\n{hexes}\n"""\n')
    study.write_text(f"game = 'heroscape'\nsetup.scenario = 'skirmish'\nsetup.map = '{field}'\ngames = 200")
    return study


def growth() -> Iterator[Row]:
    yield ["What grows", "To", "Time", "Games a second"]

    def row(what: str, size: str, study: str, games: int, threads: int = 1) -> Row:
        taken = run(study, games, threads).seconds
        rate = f"{games / taken:,.0f}" if games / taken >= 100 else f"{games / taken:.3g}"
        return [what, size, f"{taken:.2f} s for {games:,}", rate]

    for games in (300, 3_000, 30_000):
        yield row("Games of Storm", f"{games:,}", STORM, games)
    cores = os.cpu_count() or 1
    for threads in sorted({2**power for power in range(cores.bit_length())} | {cores}):
        yield row("Threads, on Storm", str(threads), STORM, 10_000 * threads, threads)
    for side in (12, 17, 24, 34, LARGE_MAP):
        study = square_skirmish(side).read_text()
        yield row("Spaces of a skirmish map", f"{side * side:,}", study, games_for(study, SECONDS, 200))
    for name, study in (("Storm", STORM), ("Valhalla", VALHALLA)):
        for budget in (20, 200, 2_000):
            searching = f"{study}\nbots.1 = 'mcts:{budget}'"
            yield row(
                f"Simulations of one seat, {name}", f"{budget:,}", searching, games_for(searching, SECONDS, 4)
            )


TABLES = {"speed": speed, "memory": memory, "growth": growth}


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"Measured on {os.cpu_count()} cores of {model[1] if model else platform.machine()}."


def measure(name: str) -> str:
    lines = [machine(), ""]
    print(*lines, sep="\n")
    for row in TABLES[name]():
        rule = "\n" + "|---" * len(row) + "|" if len(lines) == 2 else ""
        lines.append(f"| {' | '.join(row)} |{rule}")
        print(lines[-1], flush=True)
    print()
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=list(TABLES), help="one table; may be repeated")
    parser.add_argument("--write", action="store_true", help="put the tables in benches/results.md")
    options = parser.parse_args()
    if importlib.util.find_spec("pyspiel") is None:
        python = ROOT / "target/open-spiel/bin/python"
        subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", OPEN_SPIEL], check=True)
        os.execv(python, [str(python), *sys.argv])
    if "NORN" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    for name in options.only or TABLES:
        table = measure(name)
        if options.write:
            start, end = f"<!-- {name} -->\n", f"<!-- /{name} -->"
            before, rest = PAGE.read_text(encoding="utf-8").split(start)
            PAGE.write_text(f"{before}{start}{table}\n{end}{rest.split(end)[1]}", encoding="utf-8")


if __name__ == "__main__":
    main()
