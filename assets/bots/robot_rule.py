"""The exercise's rule for the robots. Run it with: gridarium robots --bot "cmd:python3 robot_rule.py"

Each line of input is one robot's turn, and each line of output its move. Print anything else to sys.stderr.
"""
from __future__ import annotations

import json
import sys
from typing import Any

MOVES: dict[tuple[int, int], str] = {
    (0, -1): "N", (1, -1): "NE", (1, 0): "E", (1, 1): "SE",
    (0, 1): "S", (-1, 1): "SW", (-1, 0): "W", (-1, -1): "NW",
}
# The directions in which each robot dodges, by its name.
dodges: dict[str, list[int]] = {}


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def move(robot: dict[str, Any]) -> str:
    """One move for one robot. Make this cleverer."""

    def is_blocked(dx: int, dy: int) -> bool:
        # The area is 5 by 5 cells, row by row, with the robot in the middle.
        return (dx, dy) not in MOVES or robot["area"][5 * (dy + 2) + dx + 2] != "free"

    dodge = dodges.setdefault(robot["name"], [1, 1])
    for axis, (place, side) in enumerate([(robot["x"], robot["width"]), (robot["y"], robot["height"])]):
        if place == 0:
            dodge[axis] = 1
        elif place == side - 1:
            dodge[axis] = -1

    dx = sign(robot["target_x"] - robot["x"])
    dy = sign(robot["target_y"] - robot["y"])
    if is_blocked(dx, dy):
        dx += dodge[0]
    if is_blocked(dx, dy):
        dy += dodge[1]
    return "H" if is_blocked(dx, dy) else MOVES[dx, dy]


for line in sys.stdin:
    request = json.loads(line)
    if request["action"] == "quit":
        break
    print(json.dumps(move(request)), flush=True)
