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
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import median

from timing import REPEATS, ROOT, Run, checkpoint_share, games_for, megabytes, run, seconds_for

OPEN_SPIEL = "open_spiel==2.0.2"
PAGE = ROOT / "benches/results.md"
# The length of one timed run. It is long enough to hide start-up.
SECONDS = 2.0
SIMULATIONS = 1_000
# The side of a square map with about ten times the spaces of Frozen Souls.
LARGE_MAP = 48

PIG = "game = 'pig'\nbots = 'random'"
# One search a game, from the opening position, which is what OpenSpiel is timed on.
PIG_SEARCH = f"game = 'pig'\nbots = 'mcts:{SIMULATIONS}'\nmove_cap = 1"
STORM_SETUP = "game = 'heroscape'\nsetup.scenario = 'storm-of-frozen-shards'"
VALHALLA_SETUP = "game = 'valhalla'\nsetup.players = 4"
STORM = f"{STORM_SETUP}\nbots = 'heuristic'"
VALHALLA = f"{VALHALLA_SETUP}\nbots = 'heuristic'"
CLASSIC = "game = 'heroscape'\nbots = 'heuristic'\nsetup = { pool = 'classic', points = [500, 500] }"

ARMIES = [
    "Krav, Raelin, Syvarris, Marro Warriors, Airborne",
    "Drake, Finn, Thorgrim, Tarn, Izumi, Marro Warriors",
    "Mimring, Deathwalker 9000, Zettian, Ne-Gok-Sa",
    "Dzu-Teh x3, Grimnak, Carr",
    "Q9, rats x2, Raelin, Krav",
    "Knights of Weston x3, Gilbert, Denrick",
    "4th Mass x4, Drake, Marro Warriors",
    "Stingers x4, Grimnak, Raelin",
]

Row = list[str]


def judged(work: str, measured: str, figure: str, target: str, met: bool) -> Row:
    return [work, measured, figure, target, "yes" if met else "**no**"]


def spread(ratios: list[float], digits: int = 1) -> str:
    """The median of some paired runs, with the least and the greatest."""
    return f"{median(ratios):.{digits}f}× ({min(ratios):.{digits}f} to {max(ratios):.{digits}f})"


def races() -> Iterator[Row]:
    from yardstick import playouts, simulations

    backgammon = ("backgammon games", lambda: playouts("backgammon", 300))
    rivals: list[tuple[str, str, int, tuple[str, Callable[[], float]], int]] = [
        ("Random Pig", PIG, 1, ("Pig games", lambda: playouts("pig", 40_000)), 15),
        ("MCTS on Pig", PIG_SEARCH, SIMULATIONS, ("", lambda: simulations("pig", SIMULATIONS, 30)), 10),
        ("Storm of Frozen Shards, `heuristic`", STORM, 1, backgammon, 5),
        ("Storm of Frozen Shards, `expert`", STORM_SETUP, 1, backgammon, 1),
        ("500-point classic skirmish, `heuristic`", CLASSIC, 1, backgammon, 2),
        ("Valhalla without forks, `heuristic`", VALHALLA, 1, backgammon, 15),
        ("Valhalla without forks, `expert`", VALHALLA_SETUP, 1, backgammon, 3),
    ]
    for work, study, each, (theirs, yardstick), target in rivals:
        games = games_for(study, SECONDS, 100 if each == 1 else 1)
        # In turns, so that a slow spell of the machine meets both.
        pairs = [(each * games / run(study, games).seconds, yardstick()) for _ in range(REPEATS)]
        own, other = (median(rates) for rates in zip(*pairs, strict=True))
        ratios, unit = [own / other for own, other in pairs], "games" if each == 1 else "simulations"
        measured = f"{own:,.0f} {unit} a second; OpenSpiel {other:,.0f} {theirs}".strip()
        yield judged(work, measured, spread(ratios, 1 + (target < 3)), f"{target}×", median(ratios) >= target)


def luck() -> Iterator[Row]:
    """How many plain games one game is worth once its luck is taken off, and what that costs."""

    def width(played: Run) -> float:
        share = played.summary["variants"][0]["metrics"]["win.seat1"]
        return float(share["high"] - share["low"])

    for name, study, games, target in [
        ("Pig", "game = 'pig'", 20_000, 10),
        ("Storm", STORM_SETUP, 1_000, 3),
        ("Valhalla", VALHALLA_SETUP, 4_000, 2),
    ]:
        pairs = [(run(study, games), run(f"{study}\nremove_luck = true", games)) for _ in range(REPEATS)]
        worth = (width(pairs[0][0]) / width(pairs[0][1])) ** 2
        work = f"`remove_luck` on {name}"
        yield judged(work, "Plain games that one is worth", f"{worth:.1f}", str(target), worth >= target)
        if name != "Pig":
            costs = [removed.seconds / plain.seconds for plain, removed in pairs]
            yield judged(work, "Cost of an `expert` game", spread(costs, 2), "1.5×", median(costs) <= 1.5)


def speed() -> Iterator[Row]:
    yield ["Work", "Measured", "Figure", "Target", "Met"]
    yield from races()
    yield from luck()
    yield from large_map()

    games = games_for(STORM, SECONDS, 200)
    gains = [run(STORM, games).seconds / run(STORM, games, 2).seconds for _ in range(REPEATS)]
    measured = f"{games:,} Storm games"
    yield judged("Two threads against one", measured, spread(gains, 2), "1.8×", median(gains) >= 1.8)

    costs = [run(STORM, games, records=True).seconds / run(STORM, games).seconds for _ in range(REPEATS)]
    yield judged("`--records`", measured, spread(costs, 2), "1.1×", median(costs) < 1.1)

    share = checkpoint_share(STORM, 5.0)
    yield judged("Checkpoints", "5 s of a Storm run", f"{share:.2%}", "under 2%", share < 0.02)


def first_command() -> Iterator[Row]:
    yield ["Work", "Measured", "Figure", "Target", "Met"]
    first = run(ROOT / "configs", threads=2)
    variants = [variant for study in first.summary["studies"] for variant in study["variants"]]
    wins = [
        win for variant in variants for name, win in variant["metrics"].items() if name.startswith("win.seat")
    ]
    figure = f"±{widest(wins):.2f} points in {first.seconds:.0f} s"
    met = widest(wins) <= 1 and first.seconds <= 90
    measured = f"{sum(variant['games'] for variant in variants):,} games on two threads"
    yield judged("The README's first command", measured, figure, "±1 point in 90 s", met)


def widest(estimates: Iterable[dict[str, float]]) -> float:
    """The longest arm of some intervals, in percentage points."""
    return 100 * max(max(found["high"] - found["mean"], found["mean"] - found["low"]) for found in estimates)


def questions() -> Iterator[Row]:
    yield ["Question", "Measured", "Figure", "Target", "Met"]
    sheet = (ROOT / "configs/training/expansion.csv").read_text().splitlines()[:13]
    study = "game = 'valhalla'\ngames = 20_000\nremove_luck = true\nsetup.cards = 'new.csv'"
    cards = seconds_for(
        ["cards", "s.toml", "--own", "--remedies=0"], {"s.toml": study, "new.csv": "\n".join(sheet)}
    )
    arm = widest(card["swing"] for card in cards.summary["variants"][0]["cards"])
    figure, met = f"±{arm:.1f} points in {cards.seconds:.0f} s", arm <= 1 and cards.seconds <= 75
    yield judged("The swings of 12 new cards", "20,000 games", figure, "±1 point in about a minute", met)

    storm = f"{STORM_SETUP}\ngames = 2_400\nremove_luck = true\nsetup.armies = "
    for question, armies, target in [
        ("The best counter to an army in Storm", "['Dzu-Teh x3, Krav, Syvarris', 'best']", 1),
        ("Storm with both seats' best armies", "'best'", 5),
    ]:
        taken = seconds_for(["run", "s.toml"], {"s.toml": storm + armies}).seconds
        wanted = "about a minute" if target == 1 else f"about {target} minutes"
        yield judged(question, "The search and 2,400 games", f"{taken:.0f} s", wanted, taken <= 75 * target)

    files = {f"army{number}.txt": army for number, army in enumerate(ARMIES)}
    cup = seconds_for(
        ["tournament", "s.toml", *files], files | {"s.toml": "game = 'heroscape'\ngames = 2_400"}
    )
    arm = widest(army["win"] for army in cup.summary["standings"])
    figure, met = f"±{arm:.1f} points in {cup.seconds:.0f} s", round(arm, 1) <= 2 and cup.seconds <= 75
    yield judged(
        "The standings of eight armies", "2,400 games each", figure, "±2 points in about a minute", met
    )


def large_map() -> Iterator[Row]:
    """A game's own cost, which leaves out the time to read the map and work out its tables."""

    def cost(study: str, games: int) -> float:
        return (run(study, 3 * games).seconds - run(study, games).seconds) / (2 * games)

    large = square_skirmish(LARGE_MAP).read_text()
    ratios = [
        cost(large, 500) / cost("game = 'heroscape'\nbots = 'heuristic'", 1_500) for _ in range(REPEATS)
    ]
    measured = "Cost of a `heuristic` skirmish"
    yield judged("A map ten times Frozen Souls", measured, spread(ratios), "8× at most", median(ratios) <= 8)


def memory() -> Iterator[Row]:
    yield ["Study", "Games", "Peak memory", "At ten times the games", "Met"]
    for study in [*sorted(ROOT.glob("configs/*.toml")), square_skirmish(LARGE_MAP)]:
        games = max(100, tomllib.loads(study.read_text(encoding="utf-8"))["games"] // 50)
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
    study.write_text(f"game = 'heroscape'\nbots = 'heuristic'\nsetup.map = '{field}'\ngames = 200")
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
    for name, study in (("Storm", STORM_SETUP), ("Valhalla", VALHALLA_SETUP)):
        for budget in (20, 200):
            searching = f"{study}\nbots.1 = 'mcts:{budget}'"
            yield row(
                f"Simulations of one seat, {name}", f"{budget:,}", searching, games_for(searching, SECONDS, 4)
            )


TABLES = {
    "speed": speed,
    "first-command": first_command,
    "questions": questions,
    "memory": memory,
    "growth": growth,
}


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
