from typing import Callable

total = 0


def add(amount: int) -> None:
    global total, created
    total += amount
    created = "inside"


def shadow() -> int:
    total = 99
    return total


def forgets_global() -> None:
    total += 1


def make_counter(step: int) -> tuple[Callable, Callable]:
    count = 0

    def advance() -> int:
        nonlocal count
        count += step
        return count

    def peek() -> int:
        return count

    return advance, peek


def three_levels() -> list[str]:
    word = "first"

    def middle() -> Callable:
        def inner() -> str:
            return word + suffix

        return inner

    read = middle()
    suffix = "!"
    early = read()
    word = "second"
    return [early, read()]


def count_down(start: int) -> list[int]:
    def walk(n: int) -> list[int]:
        return [] if n == 0 else [n] + walk(n - 1)

    return walk(start)


def compose(f: Callable, g: Callable) -> Callable:
    return lambda x: f(g(x))


add(2)
add(3)
print(total, shadow(), total, created)
try:
    forgets_global()
except UnboundLocalError as e:
    print(type(e).__name__, e)

advance, peek = make_counter(2)
other, _ = make_counter(10)
print(advance(), advance(), other(), peek())
print(three_levels(), count_down(3), compose(str, abs)(-4) * 2)

late = []
for i in range(3):
    late.append(lambda x: x + i)
print([f(10) for f in late])

sum = 5
try:
    sum([1])
except TypeError as e:
    print(e)
del sum
print(sum([1, 2]), __name__)
