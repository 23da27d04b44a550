import typing
from typing import Any, Callable, Dict, Iterable, List, Optional, Sequence, Set, Tuple, TypeVar, Union

T = TypeVar("T")
Position = Tuple[int, int]
Grid = list[list[int]]
Number = Union[int, float]
MaybeText = str | None

LIMIT: typing.Final = 3
declared_only: int
wrong: int = "not checked"
path: List[Position] = [(0, 0), (1, 0)]
visited: Set[Position] = set(path)
scores: Dict[str, List[Number]] = {"Ann": [5, 5.5]}


class Node:
    value: int
    label: str = "node"

    def __init__(self, value: int, following: Optional["Node"] = None) -> None:
        self.value: int = value
        self.following: Node | None = following


def first(items: Sequence[T], default: Optional[T] = None) -> Optional[T]:
    return items[0] if items else default


def apply(function: Callable[[int], Any], values: Iterable[int]) -> tuple[Any, ...]:
    results: list[Any] = [function(value) for value in values]
    return tuple(results)


def later(grid: Grid, *names: str, **options: MaybeText) -> None:
    ...


print(LIMIT, wrong, path, len(visited), scores)
print(first("abc"), first([], 0), apply(str, range(LIMIT)), later([[1]]))
print(Node(1, Node(2)).following.value, Node.label, hasattr(Node, "value"))
try:
    print(declared_only)
except NameError as e:
    print(e)
