from enum import Enum, IntEnum, auto


class Colour(Enum):
    RED = 1
    GREEN = 2
    BLUE = auto()
    CRIMSON = 1


class Direction(Enum):
    NORTH = (0, -1)
    EAST = (1, 0)
    SOUTH = (0, 1)
    WEST = (-1, 0)

    def right(self) -> "Direction":
        members = list(Direction)
        return members[(members.index(self) + 1) % len(members)]

    @property
    def is_vertical(self) -> bool:
        return self.value[0] == 0


class Cell(Enum):
    EMPTY = "."
    TREE = "#"

    def __str__(self) -> str:
        return self.value


class Level(IntEnum):
    LOW = auto()
    HIGH = auto()


red = Colour.RED
print(red, repr(red), red.name, red.value, f"{red} [{red:>12}]", type(red).__name__)
print(list(Colour), len(Colour), Colour(3), Colour["GREEN"], Colour.CRIMSON)
print(red is Colour(1), red == 1, red != Colour.BLUE, red in Colour, isinstance(red, Colour))
print({red: "stop"}, list(Colour.__members__))

heading = Direction.SOUTH
for _ in range(3):
    heading = heading.right()
    dx, dy = heading.value
    print(heading.name, dx, dy, heading.is_vertical)
print(Direction((1, 0)), [Cell(c) for c in ".#"], Cell.TREE, f"{Cell.EMPTY}")
print(Level.HIGH, repr(Level.HIGH), Level.LOW < Level.HIGH, Level.HIGH + 1, Level.LOW == 1)
print("abc"[Level.LOW], max(Level).name, int(Level.HIGH))

for mistake in (lambda: Colour(9), lambda: Colour["PINK"], lambda: red < Colour.BLUE):
    try:
        mistake()
    except (ValueError, KeyError, TypeError) as e:
        print(type(e).__name__, e)
