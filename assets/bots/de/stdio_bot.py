"""Eine Vorlage für deinen Ameisen-Bot.

So startest du den Bot: gridarium ants --bot "cmd:python3 stdio_bot.py"

Der Bot liest jede Anfrage als eine Zeile und gibt seine Antwort als eine Zeile aus.
Alles andere, etwa Testausgaben, schreibst du mit print(..., file=sys.stderr).
"""
import json
import random
import sys
from typing import Any, Optional

MOVES = {(0, -1): "N", (1, -1): "NE", (1, 0): "E", (1, 1): "SE",
         (0, 1): "S", (-1, 1): "SW", (-1, 0): "W", (-1, -1): "NW"}
home: Optional[tuple[int, int]] = None


def choose(ant: dict[str, Any]) -> str:
    """Wählt den Zug für eine Ameise. Hier kannst du deinen Bot schlauer machen."""
    global home
    side = round(len(ant["area"]) ** 0.5)
    # Was die Ameise sieht, von ihr aus gezählt: (0, 0) ist das Feld, auf dem sie steht.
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
