"""A list as a priority queue. `heappush` and `heappop` are natives."""


def heapify(heap: list, /) -> None:
    if not isinstance(heap, list):
        raise TypeError(f"heapify() argument must be list, not {type(heap).__name__}")
    for position in reversed(range(len(heap) // 2)):
        _settle(heap, position)


def heapreplace(heap: list, item: object, /) -> object:
    if not heap:
        raise IndexError("index out of range")
    least, heap[0] = heap[0], item
    _settle(heap, 0)
    return least


def heappushpop(heap: list, item: object, /) -> object:
    return heapreplace(heap, item) if heap and heap[0] < item else item


def nsmallest(n: int, iterable: object, key: object = None) -> list:
    return sorted(iterable, key=key)[:max(n, 0)]


def nlargest(n: int, iterable: object, key: object = None) -> list:
    return sorted(iterable, key=key, reverse=True)[:max(n, 0)]


def merge(*iterables: object, key: object = None, reverse: bool = False) -> object:
    heads = [[item, iterator] for iterator in map(iter, iterables) if (item := next(iterator, _missing)) is not _missing]
    first = max if reverse else min
    while heads:
        number = first(range(len(heads)), key=lambda number: key(heads[number][0]) if key else heads[number][0])
        yield heads[number][0]
        heads[number][0] = next(heads[number][1], _missing)
        if heads[number][0] is _missing:
            del heads[number]
