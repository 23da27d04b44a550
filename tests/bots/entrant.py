"""A bot for a tournament. What it does follows from the name of its file."""
import json
import sys
import time
from pathlib import Path
from typing import Any

name = Path(__file__).stem
MOVES = {(0, -1): "N", (1, -1): "NE", (1, 0): "E", (1, 1): "SE",
         (0, 1): "S", (-1, 1): "SW", (-1, 0): "W", (-1, -1): "NW"}


def choose(ant: dict[str, Any], home: tuple[int, int], salt: int) -> str:
    seen = {(i % 5 - 2, i // 5 - 2): state for i, state in enumerate(ant["area"])}
    goals = [offset for offset, state in seen.items() if state == "food"]
    if ant["food"]:
        goals = [(home[0] - ant["xcoord"], home[1] - ant["ycoord"])]
    steps = [step for step in MOVES if seen[step] != "water"]
    if not goals:
        return MOVES[steps[salt % len(steps)]]
    return MOVES[min(steps, key=lambda s: min((x - s[0]) ** 2 + (y - s[1]) ** 2 for x, y in goals))]


if name == "slow":
    time.sleep(1.5)
for number, line in enumerate(sys.stdin, 1):
    request = json.loads(line)
    if request["action"] == "quit":
        break
    if number == 1:
        hill = (request["ants"][0]["xcoord"], request["ants"][0]["ycoord"])
    print(f"{name} in round {number}", file=sys.stderr)
    if number == 3 and name == "crash":
        raise KeyError("the third round")
    while number == 3 and name == "flood":
        sys.stdout.write("x" * 9999)
    salt = sum(name.encode()) + number // 4
    print(json.dumps([choose(ant, hill, salt + 3 * i) for i, ant in enumerate(request["ants"])]))
