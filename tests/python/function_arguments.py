def greet(name: str, greeting: str = "Hello", mark: str = "!") -> str:
    """Build a greeting."""
    return greeting + ", " + name + mark


def everything(a: int, b: int = 2, *rest: int, c: int, d: int = 4, **more: int) -> None:
    print(a, b, rest, c, d, more)


def strict(a: int, /, b: int, *, c: int = 0) -> int:
    return a + b + c


def remember(item: int, items: list[int] = []) -> list[int]:
    items.append(item)
    return items


def change(items: list[int], number: int) -> None:
    items.append(number)
    items = []
    number += 1


def trace(value: int) -> int:
    print("argument", value)
    return value


def volume(x: int, y: int, z: int) -> int:
    return x * y * z


print(greet("Ann"), greet("Ben", "Hi"), greet(mark="?", name="Cleo"))
print(greet(*["Dan", "Yo"]), greet("Eve", **{"mark": "."}), greet.__name__, greet.__doc__)
everything(1, c=3)
everything(1, 5, 6, 7, z=9, c=3, y=8)
everything(*(1, 2), 3, *[4], **{"c": 0}, d=1)
print(strict(1, 2), strict(1, c=3, b=2))
print(remember(1), remember(2), remember(3, []))
values, number = [], 1
print(change(values, number), values, number)
print(volume(trace(1), z=trace(2), y=trace(3)))
print((lambda: 1)(), (lambda a, b=2, *c, **d: (a, b, c, d))(1, e=5))

wrong_calls = [
    lambda: greet(),
    lambda: volume(1),
    lambda: volume(),
    lambda: volume(1, 2, 3, 4),
    lambda: greet("a", "b", "c", "d"),
    lambda: greet("a", name="b"),
    lambda: greet("a", colour="red"),
    lambda: everything(1),
    lambda: strict(1, 2, 3),
    lambda: trace(1, 2),
]
for call in wrong_calls:
    try:
        call()
    except TypeError as e:
        print(e)
