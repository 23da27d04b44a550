from dataclasses import asdict, astuple, dataclass, field, fields, replace


@dataclass
class Item:
    name: str
    price: float = 1.0
    tags: list[str] = field(default_factory=list)
    currency = "CHF"

    def cost(self, amount: int) -> float:
        return self.price * amount


@dataclass
class Book(Item):
    pages: int = 100


@dataclass(frozen=True, order=True)
class Point:
    x: int
    y: int = 0


@dataclass(order=True)
class Task:
    priority: int
    title: str = field(compare=False)
    note: str = field(default="", repr=False)
    urgent: bool = field(init=False)

    def __post_init__(self) -> None:
        self.urgent = self.priority < 2


@dataclass
class Route:
    stops: list[Point]


pen, ink = Item("pen"), Item(price=2.5, name="ink")
pen.tags.append("blue")
print(pen, ink, ink.cost(3), pen.currency, Item.price)
print(ink == Item("ink", 2.5), ink != pen, Item("a") == Book("a"), Book("Emil", pages=170))
print([f.name for f in fields(Book)], replace(ink, price=3), ink.price)
print(sorted([Point(2), Point(1, 5), Point(1, 2)]), Point(1) <= Point(1), Point(1) == (1, 0))
print(len({Point(1), Point(1, 0)}), astuple(Point(3, 4)), asdict(Route([Point(1, 2)])))
print(min(Task(3, "sleep"), Task(1, "eat", "soon")), Task(1, "a") == Task(1, "b"))

mistakes = [
    lambda: setattr(Point(1), "x", 2),
    lambda: Item(),
    lambda: pen < ink,
    lambda: {pen},
]
for mistake in mistakes:
    try:
        mistake()
    except (AttributeError, TypeError) as e:
        print(type(e).__name__, e)

try:
    @dataclass
    class Bag:
        things: list[str] = []
except ValueError as e:
    print(e)
