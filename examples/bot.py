"""A bot for `cmd:python3 bot.py`. It holds on 20 at Pig, and plays any other game at random."""

import json
import random
import sys
from typing import Any

PROTOCOL = 1
HOLD_AT = 20


def choose(game: str, decision: dict[str, Any]) -> int:
    """Returns the place of the chosen action in `decision["actions"]`, counted from 0."""
    actions: list[Any] = decision["actions"]
    if game == "pig":
        return actions.index("hold" if decision["view"]["turn_total"] >= HOLD_AT else "roll")
    # All chance comes from the seed, so that a study repeats.
    return random.Random(decision["seed"]).randrange(len(actions))


def main() -> None:
    game = ""
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "hello":
            game = message["game"]
            print(json.dumps({"type": "ready", "protocol": PROTOCOL}), flush=True)
        elif message["type"] == "decide":
            print(json.dumps({"id": message["id"], "action": choose(game, message)}), flush=True)


if __name__ == "__main__":
    main()
