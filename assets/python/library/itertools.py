"""Building blocks for loops."""


def count(start: object = 0, step: object = 1) -> object:
    while True:
        yield start
        start += step


def cycle(iterable: object, /) -> object:
    seen = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        for item in seen:
            yield item


def repeat(item: object, times: object = None) -> object:
    return (item for _ in (count() if times is None else range(times)))


def chain(*iterables: object) -> object:
    return chain.from_iterable(iterables)


chain.from_iterable = lambda iterables: (item for iterable in iterables for item in iterable)


def accumulate(iterable: object, func: object = None, *, initial: object = None) -> object:
    total = _missing
    for item in iterable if initial is None else chain([initial], iterable):
        if total is _missing:
            total = item
        else:
            total = total + item if func is None else func(total, item)
        yield total


def islice(iterable: object, /, *bounds: object) -> object:
    steps = slice(*bounds)
    if min(steps.start or 0, steps.stop or 0) < 0 or (steps.step is not None and steps.step < 1):
        raise ValueError("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
    start, step = steps.start or 0, steps.step or 1
    positions = count() if steps.stop is None else range(max(start, steps.stop))
    return (item for position, item in zip(positions, iterable) if position >= start and (position - start) % step == 0)


def takewhile(condition: object, iterable: object, /) -> object:
    for item in iterable:
        if not condition(item):
            return
        yield item


def dropwhile(condition: object, iterable: object, /) -> object:
    has_begun = False
    for item in iterable:
        has_begun = has_begun or not condition(item)
        if has_begun:
            yield item


def filterfalse(condition: object, iterable: object, /) -> object:
    return (item for item in iterable if not (condition or bool)(item))


def compress(data: object, selectors: object) -> object:
    return (item for item, is_kept in zip(data, selectors) if is_kept)


def starmap(function: object, iterable: object, /) -> object:
    return (function(*arguments) for arguments in iterable)


def pairwise(iterable: object, /) -> object:
    earlier = _missing
    for item in iterable:
        if earlier is not _missing:
            yield earlier, item
        earlier = item


def zip_longest(*iterables: object, fillvalue: object = None) -> object:
    iterators = [iter(iterable) for iterable in iterables]
    while True:
        row = [next(iterator, _missing) for iterator in iterators]
        if all(item is _missing for item in row):
            return
        yield tuple([fillvalue if item is _missing else item for item in row])


def tee(iterable: object, n: int = 2, /) -> tuple:
    source, seen = iter(iterable), []

    def branch() -> object:
        for position in count():
            if position == len(seen):
                seen.append(next(source, _missing))
            if seen[position] is _missing:
                return
            yield seen[position]

    return tuple([branch() for _ in range(n)])


def groupby(iterable: object, key: object = None) -> object:
    keyed = ((item if key is None else key(item), item) for item in iterable)
    waiting = None
    present = 0

    def members(wanted: object, number: int) -> object:
        nonlocal waiting
        while number == present and (waiting := waiting or next(keyed, None)) and waiting[0] == wanted:
            item, waiting = waiting[1], None
            yield item

    while waiting := waiting or next(keyed, None):
        wanted = waiting[0]
        yield wanted, members(wanted, present)
        # What the program has left of a group is passed over.
        _drain(members(wanted, present))
        present += 1


def _tuples(pools: list, start: tuple) -> object:
    if len(start) == len(pools):
        yield start
    elif len(start) + 1 == len(pools):
        for item in pools[-1]:
            yield start + (item,)
    else:
        for item in pools[len(start)]:
            for whole in _tuples(pools, start + (item,)):
                yield whole


def product(*iterables: object, repeat: int = 1) -> object:
    return _tuples([tuple(iterable) for iterable in iterables] * repeat, ())


def _picks(pool: tuple, length: int, rest_after: object) -> object:
    """`rest_after` gives what can still be picked once a position has been."""
    if length < 0:
        raise ValueError("r must be non-negative")
    if length == 0:
        yield ()
        return
    for position in range(len(pool)):
        for others in _picks(rest_after(pool, position, length), length - 1, rest_after):
            yield (pool[position],) + others


def permutations(iterable: object, r: object = None) -> object:
    pool = tuple(iterable)
    length = len(pool) if r is None else r
    return _picks(pool if length <= len(pool) else (), length, lambda pool, position, _: pool[:position] + pool[position + 1:])


def combinations(iterable: object, r: int) -> object:
    return _picks(tuple(iterable), r, lambda pool, position, length: pool[position + 1:] if position + length <= len(pool) else ())


def combinations_with_replacement(iterable: object, r: int) -> object:
    return _picks(tuple(iterable), r, lambda pool, position, _: pool[position:])
