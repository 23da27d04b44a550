class Vector:
    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y

    def __repr__(self) -> str:
        return f"Vector({self.x}, {self.y})"

    def __str__(self) -> str:
        return f"<{self.x}|{self.y}>"

    def __add__(self, other: object) -> "Vector":
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector(self.x + other.x, self.y + other.y)

    def __radd__(self, other: object) -> "Vector":
        return self if other == 0 else NotImplemented

    def __sub__(self, other: "Vector") -> "Vector":
        return self + -other

    def __mul__(self, factor: float) -> "Vector":
        return Vector(self.x * factor, self.y * factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> "Vector":
        return Vector(self.x / divisor, self.y / divisor)

    def __neg__(self) -> "Vector":
        return self * -1

    def __abs__(self) -> float:
        return (self.x ** 2 + self.y ** 2) ** 0.5

    def __bool__(self) -> bool:
        return self.x != 0 or self.y != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector) and (self.x, self.y) == (other.x, other.y)

    def __hash__(self) -> int:
        return hash((self.x, self.y))

    def __lt__(self, other: "Vector") -> bool:
        return abs(self) < abs(other)


class Money:
    def __init__(self, cents: int) -> None:
        self.cents = cents

    def __iadd__(self, cents: int) -> "Money":
        self.cents += cents
        return self

    def __eq__(self, other: object) -> bool:
        return self.cents == other

    def __int__(self) -> int:
        return self.cents // 100

    def __float__(self) -> float:
        return self.cents / 100

    def __format__(self, spec: str) -> str:
        return format(float(self), spec or ".2f") + " CHF"


a, b = Vector(3, 4), Vector(1, 0)
print(a, repr(a), [a], {"a": a}, f"{a} {a!r}", str((a,)))
print(a + b, a - b, a * 2, 2 * a, a / 2, -a, abs(a), sum([a, b, b]))
print(a == Vector(3, 4), a != Vector(3, 4), a == 5, b < a, b > a)
print(sorted([a, b]), max(a, b), Vector(1, 0) in [a, b], [a, b].index(Vector(1, 0)))
print(len({a, Vector(3, 4), b}), {a: "here"}[Vector(3, 4)], Vector(0, 0) or "zero")
c = a
c += b
print(a, c)

wallet = same = Money(150)
wallet += 125
print(wallet is same, int(wallet), float(wallet), f"{wallet} {wallet:6.1f}", 275 == wallet)

for mistake in (lambda: a + 1, lambda: 1 + a, lambda: a <= b, lambda: a % 2, lambda: {wallet}):
    try:
        mistake()
    except TypeError as e:
        print(e)
