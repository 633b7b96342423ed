"""Times the whole `norn run` command, and watches its memory and its threads. The last two need Linux."""

import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
NORN = os.environ.get("NORN", str(ROOT / "target/release/norn"))
# The paired runs behind each median.
REPEATS = 3


@dataclass
class Run:
    seconds: float
    summary: Any


@contextmanager
def started(study: str | Path, *options: str, quiet: bool = False) -> Iterator[subprocess.Popen[bytes]]:
    """Starts `norn run` on a study's text, or on a path. Reports go to the disk that the repository is on."""
    with tempfile.TemporaryDirectory(dir=ROOT / "target") as scratch:
        if isinstance(study, str):
            (Path(scratch) / "study.toml").write_text(study)
        command = [NORN, "run", "study.toml" if isinstance(study, str) else str(study), "--json", *options]
        with subprocess.Popen(
            command, cwd=scratch, stdout=subprocess.DEVNULL if quiet else subprocess.PIPE
        ) as process:
            yield process


def run(study: str | Path, games: int | None = None, threads: int = 1, records: bool = False) -> Run:
    options = [f"--threads={threads}"] + [f"--games={games}"] * (games is not None) + ["--records"] * records
    began = time.perf_counter()
    with started(study, *options) as process:
        printed, _ = process.communicate()
        taken = time.perf_counter() - began
    if process.returncode != 0:
        raise SystemExit(f"norn failed on {study}")
    return Run(taken, json.loads(printed))


def seconds_for(words: list[str], files: dict[str, str]) -> Run:
    """Times any command on two threads, in a folder that holds `files`."""
    with tempfile.TemporaryDirectory(dir=ROOT / "target") as scratch:
        for name, text in files.items():
            (Path(scratch) / name).write_text(text)
        began = time.perf_counter()
        command = [NORN, *words, "--threads=2", "--json"]
        printed = subprocess.run(command, cwd=scratch, check=True, capture_output=True).stdout
        return Run(time.perf_counter() - began, json.loads(printed))


def megabytes(study: Path, games: int, records: bool) -> float:
    """The peak resident size. The kernel's count at exit would include the Python that started the process."""
    peak = 0
    with started(study, "--threads=2", f"--games={games}", *["--records"] * records, quiet=True) as process:
        while process.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) if found else peak
            time.sleep(0.002)
    if process.returncode != 0:
        raise SystemExit(f"norn failed on {study}")
    return peak / 1024


def games_for(study: str, wanted: float, least: int = 1) -> int:
    """About as many games as take `wanted` seconds, so that the table takes as long on any machine."""
    games = least
    while (taken := run(study, games).seconds) < wanted / 4:
        games *= 4
    return max(least, round(games * wanted / taken))


def checkpoint_share(study: str, watched: float) -> float:
    """The part of a run on one thread that goes to anything but games, once it has started.

    That is the processor time of the threads that keep the checkpoint, and the time for which the thread
    that plays is made to wait.
    """

    def clocks(process: int) -> dict[str, tuple[int, int]]:
        fields = {
            path.parent.name: path.read_text().split()
            for path in Path(f"/proc/{process}").glob("task/*/schedstat")
        }
        return {thread: (int(running), int(queued)) for thread, (running, queued, _) in fields.items()}

    with started(study, "--threads=1", "--games=100000000000") as process:
        try:
            time.sleep(0.8)
            before, began = clocks(process.pid), time.perf_counter_ns()
            time.sleep(watched)
            after, elapsed = clocks(process.pid), time.perf_counter_ns() - began
        finally:
            process.kill()
    *others, player = sorted(
        (after[name][0] - old[0], after[name][1] - old[1]) for name, old in before.items()
    )
    return (sum(running for running, _ in others) + max(0, elapsed - sum(player))) / elapsed
