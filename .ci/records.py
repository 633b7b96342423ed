"""Reads `--records` with Python's polars, as docs/long-runs.md shows, and gets the summary's figures."""

import json
import math
import os
import subprocess
import tempfile
from pathlib import Path

import polars as pl

NORN = os.environ.get("NORN", str(Path(__file__).resolve().parents[1] / "target/release/norn"))
STUDIES = {
    "pig": "rotate = true\nbots = ['hold:20', 'random']\n[sweep]\n'setup.target' = [50, 100]",
    "heroscape": "setup.scenario = 'storm-of-frozen-shards'",
    "valhalla": "setup.players = 3\n[[variant]]\n[[variant]]\nsetup.expansions = ['thors-support']",
}
OWN_TABLES = {"pig": set(), "heroscape": {"units"}, "valhalla": {"battles", "players", "cards"}}
GAMES = 300


def figure(games: pl.DataFrame, metric: str) -> tuple[float, int]:
    """A metric's mean, and the number of games that measured it."""
    if metric in games.columns:
        return float(games[metric].sum()) / games[metric].count(), games[metric].count()
    total, trials = games[f"{metric}.total"], games[f"{metric}.trials"]
    return float(total.sum()) / float(trials.sum()), int((trials > 0).sum())


def check(game: str, folder: Path) -> None:
    (folder / "study.toml").write_text(f"game = '{game}'\ngames = {GAMES}\n{STUDIES[game]}\n")
    command = [NORN, "run", "study.toml", "--records", "--out", "out", "--json"]
    summary = json.loads(subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout)
    tables = {path.name: pl.read_parquet(path / "*.parquet") for path in (folder / "out/records").iterdir()}
    games, checked = tables.pop("games"), 0
    for variant in summary["variants"]:
        rows = games.filter(pl.col("variant") == variant["name"])
        assert rows["game"].to_list() == list(range(GAMES))
        for metric, estimate in variant["metrics"].items():
            mean, n = figure(rows, metric)
            assert math.isclose(mean, estimate["mean"], abs_tol=1e-9) and n == estimate["n"], (game, metric)
            checked += 1
    assert OWN_TABLES[game] <= set(tables), (game, list(tables))
    for name, table in tables.items():
        strays = table.join(games, on=["variant", "game"], how="anti")
        assert table.height > 0 and strays.height == 0, (game, name)
    print(f"Records of {game}: {checked} figures agree with the summary. Other tables: {sorted(tables)}.")


if __name__ == "__main__":
    for name in STUDIES:
        with tempfile.TemporaryDirectory() as scratch:
            check(name, Path(scratch))
