"""Regenerates reports/ from the studies in configs/, or checks that it still matches the code.

A study in configs/slow/ names its commands in its first lines: `# norn ladder configs/slow/NAME.toml`.
Those take too long to repeat in every check. So each is also played with a few games, and the checksum of
that small report is kept in reports/.fingerprints: a change to the rules, the bots, the study or the wording
changes it too. The quick studies are checked in full.
"""

import argparse
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
REPORTS = ROOT / "reports"
FINGERPRINTS = REPORTS / ".fingerprints"
SMALL_RUN = {"--games": "24", "--search-games": "2"}
# It carries a checksum of Norn's source, and so changes with any comment. Git ignores it.
UNCHECKED = "results.json.gz"
# A sweep's is a megabyte, and no page links to it, so the slow studies go without.
BULKY = "summary.json"


@dataclass
class Job:
    study: Path
    words: list[str]

    @property
    def folder(self) -> str:
        """The name of its folder in reports/."""
        if "--out" in self.words:
            return Path(self.words[self.words.index("--out") + 1]).name
        return self.study.stem + ("" if self.words[0] == "run" else f"-{self.words[0]}")

    @property
    def is_quick(self) -> bool:
        return self.study.parent.name == "configs" and self.words[0] == "run"

    def small(self) -> list[str]:
        words = list(self.words)
        for option, value in SMALL_RUN.items():
            if option in words:
                words[words.index(option) + 1] = value
            elif option == "--games" or words[0] == "ladder":
                words += [option, value]
        if '"best"' in self.study.read_text(encoding="utf-8"):
            words += ["--set", "setup.search.games=200"]
        return words


def jobs() -> list[Job]:
    found = []
    for study in [*sorted(ROOT.glob("configs/slow/*.toml")), *sorted(ROOT.glob("configs/*.toml"))]:
        commands = []
        for line in study.read_text(encoding="utf-8").splitlines():
            if not line.startswith("# norn "):
                break
            commands.append(Job(study, shlex.split(line)[2:]))
        plain = Job(study, ["run", study.relative_to(ROOT).as_posix()])
        if study.parent.name == "configs":
            commands = [job for job in commands if not job.is_quick] + [plain]
        # `norn fit` prints a bot, and writes no report.
        found += [job for job in commands or [plain] if job.words[0] != "fit"]
    if len({job.folder for job in found}) < len(found):
        sys.exit("Two commands in configs/ write to the same folder. Give one an --out.")
    # A study's report takes in what `tune`, `ladder` and `sensitivity` found, so those come first.
    return sorted(found, key=lambda job: job.words[0] == "run")


def norn(words: list[str], folder: Path) -> None:
    program = os.environ.get("NORN", str(ROOT / "target/release/norn"))
    subprocess.run([program, *words], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def checksums(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != UNCHECKED)
    return {path.relative_to(folder).as_posix(): digest(path.read_bytes()) for path in files}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def fingerprint(job: Job, scratch: Path) -> dict[str, str]:
    norn(job.small(), scratch)
    small = checksums(scratch / "reports" / job.folder)
    shutil.rmtree(scratch / "reports" / job.folder)
    parts = {"small run": small, "report": checksums(REPORTS / job.folder)}
    return {"study": digest(job.study.read_bytes())} | {
        name: digest(json.dumps(files).encode()) for name, files in parts.items()
    }


def read_fingerprints() -> dict[str, dict[str, str]]:
    return dict(json.loads(FINGERPRINTS.read_text())) if FINGERPRINTS.exists() else {}


def regenerate(scratch: Path, everything: bool) -> None:
    known = {} if everything else read_fingerprints()
    slow = [job for job in jobs() if not job.is_quick]
    known = {job.folder: known[job.folder] for job in slow if job.folder in known}
    for job in slow:
        if job.folder in known and known[job.folder] == fingerprint(job, scratch):
            print(f"{job.folder}: up to date", flush=True)
            continue
        began = time.monotonic()
        norn([*job.words, "--fresh"], ROOT)
        (REPORTS / job.folder / BULKY).unlink(missing_ok=True)
        known[job.folder] = fingerprint(job, scratch)
        FINGERPRINTS.write_text(json.dumps(known, indent=2, sort_keys=True) + "\n")
        print(f"{job.folder}: {time.monotonic() - began:.0f} s", flush=True)
    # Last, since it writes the index of them all.
    began = time.monotonic()
    norn(["run", "configs", "--fresh"], ROOT)
    print(f"configs: {time.monotonic() - began:.0f} s")
    for name in strays():
        print(f"No study writes reports/{name}. Remove it and run this again.")


def strays() -> list[str]:
    folders = {path.name for path in REPORTS.glob("*") if path.is_dir()}
    return sorted(folders - {job.folder for job in jobs()})


def check(scratch: Path) -> list[str]:
    faults, known = [f"{name}: no study writes it" for name in strays()], read_fingerprints()
    slow = [job for job in jobs() if not job.is_quick]
    for job in slow:
        found, kept = fingerprint(job, scratch), known.get(job.folder, {})
        faults += [f"{job.folder}: its {part} has changed" for part in found if found[part] != kept.get(part)]
    # Only now, since a small run must find no report beside it to take in.
    for job in slow:
        if (REPORTS / job.folder).exists():
            shutil.copytree(REPORTS / job.folder, scratch / "reports" / job.folder)
    norn(["run", "configs"], scratch)
    fresh, committed = checksums(scratch / "reports"), checksums(REPORTS)
    names = sorted((fresh.keys() | committed.keys()) - {FINGERPRINTS.name})
    return faults + [f"{name} differs" for name in names if fresh.get(name) != committed.get(name)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="change nothing, and fail if reports/ is stale")
    mode.add_argument("--all", action="store_true", help="also replay the slow studies that seem up to date")
    options = parser.parse_args()
    if "NORN" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "configs", Path(scratch) / "configs")
        if not options.check:
            regenerate(Path(scratch), options.all)
        elif faults := check(Path(scratch)):
            sys.exit("\n".join([*faults[:40], "reports/ is stale: run `python3 scripts/reports.py`."]))
        else:
            print(f"reports/ matches the code: {len(jobs())} reports.")


if __name__ == "__main__":
    main()
