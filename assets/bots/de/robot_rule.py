"""Die Regel der Roboter, wie sie auf dem Aufgabenblatt steht.

So startest du sie: gridarium robots --bot "cmd:python3 robot_rule.py"

Für jeden Roboter, der an der Reihe ist, liest das Programm eine Zeile und gibt seinen Zug als
eine Zeile aus. Alles andere, etwa Testausgaben, schreibst du mit print(..., file=sys.stderr).
"""
from __future__ import annotations

import json
import sys
from typing import Any

MOVES: dict[tuple[int, int], str] = {
    (0, -1): "N", (1, -1): "NE", (1, 0): "E", (1, 1): "SE",
    (0, 1): "S", (-1, 1): "SW", (-1, 0): "W", (-1, -1): "NW",
}
# Die Richtungen, in die jeder Roboter ausweicht. Der Schlüssel ist sein Name.
dodges: dict[str, list[int]] = {}


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def move(robot: dict[str, Any]) -> str:
    """Wählt den Zug für einen Roboter. Hier kannst du die Regel schlauer machen."""

    def is_blocked(dx: int, dy: int) -> bool:
        # Die Umgebung (area) hat 5 mal 5 Felder, Zeile für Zeile. Der Roboter steht in der Mitte.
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
