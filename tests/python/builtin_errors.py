def endless(n: int) -> int:
    return endless(n + 1)


def look_up(container: object, index: object) -> object:
    return container[index]


def assign(container: object, index: object) -> None:
    container[index] = 0


def raise_text() -> None:
    raise "oops"


mistakes = [
    lambda: 1 / 0,
    lambda: 1 // 0,
    lambda: 1 % 0,
    lambda: 1.0 / 0,
    lambda: 0 ** -1,
    lambda: "a" + 1,
    lambda: 1 + "a",
    lambda: [1] + 1,
    lambda: None + 1,
    lambda: "a" - "b",
    lambda: "a" * "b",
    lambda: "a" * 2.0,
    lambda: -"a",
    lambda: "1" < 2,
    lambda: None >= 0,
    lambda: 1 in "123",
    lambda: 1 in 5,
    lambda: [1][1],
    lambda: "a"[-2],
    lambda: ()[0],
    lambda: range(2)[2],
    lambda: look_up([1], 0.0),
    lambda: look_up([1], "0"),
    lambda: look_up("a", "0"),
    lambda: assign([], 0),
    lambda: assign("a", 0),
    lambda: assign((1,), 0),
    lambda: assign({}, []),
    lambda: {}["key"],
    lambda: {}[1, 2],
    lambda: [].pop(),
    lambda: [1].pop(3),
    lambda: [].remove(1),
    lambda: [].index("a"),
    lambda: "a".index("b"),
    lambda: "a".split(""),
    lambda: ", ".join([1]),
    lambda: [].append(1, 2),
    lambda: int("3.5"),
    lambda: int(""),
    lambda: int(None),
    lambda: float("1,5"),
    lambda: int(float("inf")),
    lambda: float(10 ** 400),
    lambda: ord("ab"),
    lambda: len(5),
    lambda: abs("a"),
    lambda: round("1.5"),
    lambda: list(5),
    lambda: max([]),
    lambda: sum(["a"]),
    lambda: next([1]),
    lambda: next(iter([])),
    lambda: undefined_name,
    lambda: None.size,
    lambda: [].push(1),
    lambda: "a".length,
    lambda: endless[0],
    lambda: assign([1], 0)[0],
    lambda: "text".upper()(),
    raise_text,
]
for mistake in mistakes:
    try:
        print("no error", mistake())
    except Exception as e:
        print(type(e).__name__, e)

try:
    endless(0)
except RecursionError as e:
    print(type(e).__name__)
