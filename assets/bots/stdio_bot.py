"""A starter bot for the ants. Run it with: gridarium ants --bot "cmd:python3 stdio_bot.py"

Each line of input is a request, and each line of output an answer. Print anything else to sys.stderr.
"""
import json
import random
import sys
from typing import Any, Optional

MOVES = {(0, -1): "N", (1, -1): "NE", (1, 0): "E", (1, 1): "SE",
         (0, 1): "S", (-1, 1): "SW", (-1, 0): "W", (-1, -1): "NW"}
home: Optional[tuple[int, int]] = None


def choose(ant: dict[str, Any]) -> str:
    """One move for one ant. Make this cleverer."""
    global home
    side = round(len(ant["area"]) ** 0.5)
    # What the ant sees, by its offset: (0, 0) is the cell it stands on.
    seen = {(i % side - side // 2, i // side - side // 2): state for i, state in enumerate(ant["area"])}
    if seen[0, 0] == "home":
        home = (ant["xcoord"], ant["ycoord"])
    steps = [step for step in MOVES if seen[step] != "water"]
    if ant["food"] and home:
        goals = [(home[0] - ant["xcoord"], home[1] - ant["ycoord"])]
    else:
        goals = [offset for offset, state in seen.items() if state == "food"]
    if not steps:
        return "H"
    if not goals or random.random() < 0.15:
        return MOVES[random.choice(steps)]
    return MOVES[min(steps, key=lambda s: min((x - s[0]) ** 2 + (y - s[1]) ** 2 for x, y in goals))]


for line in sys.stdin:
    request = json.loads(line)
    if request["action"] == "quit":
        break
    print(json.dumps([choose(ant) for ant in request["ants"]]), flush=True)
