import random

ROOMS = {
    "hall": {"exits": {"north": "library", "east": "cellar"}, "items": []},
    "library": {"exits": {"south": "hall"}, "items": ["sword", "book"]},
    "cellar": {"exits": {"west": "hall"}, "items": ["gold"]},
}
COMMANDS = ["look", "go west", "GO North", "take sword", "take lamp", "", "dance",
            "go south", "go east", "take gold", "look", "quit", "look"]

room = "hall"
bag = []
health = {"you": 20, "troll": 18}


def fight() -> None:
    attacker, defender = "you", "troll"
    while min(health.values()) > 0:
        damage = random.randint(1, 6)
        if attacker == "you" and "sword" in bag:
            damage += 3
        health[defender] = max(0, health[defender] - damage)
        print("  {:<5} -{} {}".format(defender, damage, "♥" * health[defender]))
        attacker, defender = defender, attacker
    print(attacker.capitalize(), "lost.")


def go(direction: str) -> None:
    global room
    exits = ROOMS[room]["exits"]
    if direction not in exits:
        print("No way", direction + ".", "Try", " or ".join(exits) + ".")
        return
    room = exits[direction]
    print("You enter the %s." % room)
    if room == "cellar" and health["troll"]:
        fight()


def take(item: str) -> None:
    try:
        ROOMS[room]["items"].remove(item)
    except ValueError:
        print(f"There is no {item} here.")
    else:
        bag.append(item)


random.seed(2024)
actions = {"go": go, "take": take}
for turn, line in enumerate(COMMANDS, start=1):
    print(f"{turn:2}> {line}")
    verb, _, noun = line.lower().partition(" ")
    if not verb:
        continue
    elif verb == "quit":
        break
    elif verb == "look":
        print(room.title() + ":", ", ".join(ROOMS[room]["items"]) or "nothing")
    elif verb in actions:
        actions[verb](noun)
    else:
        print(f"I do not know {verb!r}.")
print("After", turn, "turns you carry", bag, health)
