from dataclasses import dataclass
from enum import Enum


class Light(Enum):
    RED = 1
    GREEN = 2


@dataclass
class Point:
    x: int
    y: int


def command(line: str) -> str:
    match line.split():
        case []:
            return "nothing"
        case ["quit" | "exit"]:
            return "bye"
        case ["go", ("north" | "south") as direction]:
            return "going " + direction
        case ["take", *things] if things:
            return f"taking {things}"
        case [first, *_, last]:
            return f"from {first} to {last}"
    return "no case"


def describe(value: object) -> str:
    match value:
        case None:
            return "none"
        case True:
            return "true"
        case 0 | 1 | -1:
            return "small"
        case int(n) if n > 100:
            return f"large {n}"
        case int() | float():
            return "number"
        case Light.RED:
            return "stop"
        case Point(0, 0):
            return "origin"
        case Point(x, y=0):
            return f"on the axis at {x}"
        case (Point() as start, Point(x=x)):
            return f"line from {start} to x={x}"
        case (a, b):
            return f"pair {a} {b}"
        case {"kind": "tree", "height": height, **rest}:
            return f"tree of {height} {rest}"
        case {}:
            return "some dict"
        case str(text):
            return "text " + text
        case _:
            return "other"


for line in ("", "exit", "go north", "go up", "take key lamp", "take", "a b c"):
    print(command(line))

values = [None, True, 1, 1.0, False, -1, 500, 2.5, Light.RED, Light.GREEN, "ab", [1, 2], (1, 2, 3)]
values += [Point(0, 0), Point(3, 0), Point(3, 4), [Point(1, 1), Point(2, 2)]]
values += [{"kind": "tree", "height": 3, "age": 9}, {"kind": "leaf"}]
for value in values:
    print(repr(value), describe(value))

match = 15
match match % 3, match % 5:
    case 0, 0:
        print("FizzBuzz", match)
    case 0, _:
        print("Fizz")
