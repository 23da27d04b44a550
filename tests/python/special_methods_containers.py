from typing import Iterator


class Grid:
    def __init__(self) -> None:
        self.cells: dict[tuple[int, int], int] = {}

    def __getitem__(self, place: tuple[int, int]) -> int:
        return self.cells.get(place, 0)

    def __setitem__(self, place: tuple[int, int], value: int) -> None:
        self.cells[place] = value

    def __delitem__(self, place: tuple[int, int]) -> None:
        del self.cells[place]

    def __contains__(self, place: tuple[int, int]) -> bool:
        return place in self.cells

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        yield from self.cells


class Countdown:
    def __init__(self, start: int) -> None:
        self.left = start

    def __iter__(self) -> "Countdown":
        return self

    def __next__(self) -> int:
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        return self.left + 1


class Deck:
    def __init__(self) -> None:
        self.cards = ["J", "Q", "K", "A"]

    def __getitem__(self, index: int | slice) -> str | list[str]:
        return self.cards[index]

    def __len__(self) -> int:
        return len(self.cards)


class Fallback:
    known = 1

    def __getattr__(self, name: str) -> str:
        return "no " + name

    def __call__(self, *values: int) -> int:
        return sum(values)


grid = Grid()
print(bool(grid), grid[0, 0])
grid[1, 2] = 5
grid[0, 0] += 2
print(len(grid), bool(grid), (1, 2) in grid, (9, 9) not in grid, sorted(grid))
del grid[1, 2]
print([(x, y, grid[x, y]) for x, y in grid])

countdown = Countdown(4)
print(next(countdown), list(countdown), list(countdown), next(countdown, "done"))
a, b = Countdown(2)
print(a, b, sum(Countdown(4)), 2 in Countdown(3), list(zip("ab", Countdown(9))), *Countdown(2))

deck = Deck()
print(deck[-1], deck[1:3], list(deck), list(reversed(deck)), "Q" in deck, "-".join(deck))
fallback = Fallback()
print(fallback.known, fallback.colour, fallback(1, 2), callable(fallback), callable(deck))
