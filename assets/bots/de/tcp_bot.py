"""Eine Vorlage für einen Ameisen-Bot, der als TCP-Server läuft.

    python3 tcp_bot.py             meldet den Bot bei der Lobby auf diesem Computer an
    python3 tcp_bot.py LEHRER-PC   meldet ihn bei der Lobby auf dem Computer LEHRER-PC an

Wenn du diese Datei umbenennst, erscheint der Bot unter dem neuen Namen in der Lobby.
Beim Start gibt er seine Adresse aus. Du kannst sie auch bei --bot angeben.
"""
import json
import random
import socket
import sys
import threading
import time
from pathlib import Path
from typing import Any, Optional

NAME = "" if Path(__file__).stem == "tcp_bot" else Path(__file__).stem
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


def send(connection: socket.socket, content_type: str, text: str) -> None:
    body = text.encode()
    header = json.dumps({"byteorder": sys.byteorder, "content-type": content_type,
                         "content-encoding": "utf-8", "content-length": len(body)}).encode()
    connection.sendall(len(header).to_bytes(2, "big") + header + body)


def receive(connection: socket.socket) -> str:
    stream = connection.makefile("rb")
    header = json.loads(stream.read(int.from_bytes(stream.read(2), "big")))
    return stream.read(header["content-length"]).decode()


def keep_registered(lobby: str, port: int) -> None:
    said = ""
    while True:
        try:
            with socket.create_connection((lobby, 61111), timeout=2) as connection:
                ip = connection.getsockname()[0]
                request = {"action": "register", "type": "hive", "ip": ip, "port": port, "name": NAME}
                send(connection, "text/json", json.dumps(request))
                receive(connection)
            news, pause = f"Bei der Lobby auf {lobby} angemeldet.", 60
        except (OSError, ValueError) as error:
            news, pause = f"Die Lobby auf {lobby} ist nicht erreichbar ({error}). Ist sie offen? Neuer Versuch folgt.", 2
        if news != said:
            print(news, file=sys.stderr, flush=True)
        said = news
        time.sleep(pause)


lobby = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1"
server = socket.create_server(("127.0.0.1" if lobby == "127.0.0.1" else "", 0))
port = server.getsockname()[1]
print(f"tcp:127.0.0.1:{port}", flush=True)
threading.Thread(target=keep_registered, args=(lobby, port), daemon=True).start()
while True:
    with server.accept()[0] as connection:
        try:
            request = json.loads(receive(connection))
            send(connection, "text/plain", json.dumps([choose(ant) for ant in request.get("ants", [])]))
        except (OSError, ValueError) as error:
            print(error, file=sys.stderr)
