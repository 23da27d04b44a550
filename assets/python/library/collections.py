"""Containers beyond the built-in ones."""

import _records


def namedtuple(typename: str, field_names: object, *, defaults: object = ()) -> type:
    fields = tuple(field_names.replace(",", " ").split() if isinstance(field_names, str) else field_names)
    defaults = list(defaults or ())
    return _records.name_fields(type(typename, (tuple,), {}), fields, dict(zip(fields[len(fields) - len(defaults):], defaults)))


class deque:
    __hash__ = None
    __class_getitem__ = classmethod(lambda cls, parameters: cls)

    def __init__(self, iterable: object = (), maxlen: object = None) -> None:
        self._items = []
        self.maxlen = maxlen
        self.extend(iterable)

    def append(self, item: object) -> None:
        self._items.append(item)
        if self.maxlen is not None and len(self._items) > self.maxlen:
            del self._items[0]

    def appendleft(self, item: object) -> None:
        self._items.insert(0, item)
        if self.maxlen is not None and len(self._items) > self.maxlen:
            self._items.pop()

    def pop(self) -> object:
        if not self._items:
            raise IndexError("pop from an empty deque")
        return self._items.pop()

    def popleft(self) -> object:
        if not self._items:
            raise IndexError("pop from an empty deque")
        return self._items.pop(0)

    def extend(self, iterable: object) -> None:
        for item in list(iterable):
            self.append(item)

    def extendleft(self, iterable: object) -> None:
        for item in list(iterable):
            self.appendleft(item)

    def insert(self, index: int, item: object) -> None:
        if len(self._items) == self.maxlen:
            raise IndexError("deque already at its maximum size")
        self._items.insert(index, item)

    def rotate(self, steps: int = 1) -> None:
        if self._items:
            split = -steps % len(self._items)
            self._items[:] = self._items[split:] + self._items[:split]

    def index(self, item: object, *bounds: int) -> int:
        if item not in self._items:
            raise ValueError(f"{item!r} is not in deque")
        return self._items.index(item, *bounds)

    def remove(self, item: object) -> None:
        del self._items[self.index(item)]

    def count(self, item: object) -> int:
        return self._items.count(item)

    def reverse(self) -> None:
        self._items.reverse()

    def clear(self) -> None:
        self._items.clear()

    def copy(self) -> "deque":
        return type(self)(self._items, self.maxlen)

    __copy__ = copy

    def _position(self, index: int) -> int:
        if not isinstance(index, int):
            raise TypeError(f"sequence index must be integer, not '{type(index).__name__}'")
        if not -len(self._items) <= index < len(self._items):
            raise IndexError("deque index out of range")
        return index

    def __getitem__(self, index: int) -> object:
        return self._items[self._position(index)]

    def __setitem__(self, index: int, item: object) -> None:
        self._items[self._position(index)] = item

    def __delitem__(self, index: int) -> None:
        del self._items[self._position(index)]

    def __len__(self) -> int:
        return len(self._items)

    def __bool__(self) -> bool:
        return True if self._items else False

    def __iter__(self) -> object:
        length = len(self._items)
        for item in self._items:
            yield item
            if len(self._items) != length:
                raise RuntimeError("deque mutated during iteration")

    def __contains__(self, item: object) -> bool:
        return item in self._items

    def __eq__(self, other: object) -> object:
        return self._items == other._items if isinstance(other, deque) else NotImplemented

    def __lt__(self, other: object) -> object:
        return self._items < other._items if isinstance(other, deque) else NotImplemented

    def __add__(self, other: object) -> object:
        return type(self)(self._items + other._items, self.maxlen) if isinstance(other, deque) else NotImplemented

    def __iadd__(self, other: object) -> "deque":
        self.extend(other)
        return self

    def __repr__(self) -> str:
        limit = "" if self.maxlen is None else f", maxlen={self.maxlen}"
        return f"{type(self).__name__}({self._items!r}{limit})"


class defaultdict(dict):
    def __init__(self, default_factory: object = None, /, *arguments: object, **keywords: object) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = default_factory
        self.update(*arguments, **keywords)

    def __missing__(self, key: object) -> object:
        if self.default_factory is None:
            raise KeyError(key)
        value = self[key] = self.default_factory()
        return value

    def copy(self) -> "defaultdict":
        return type(self)(self.default_factory, self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict(self)!r})"


class OrderedDict(dict):
    def move_to_end(self, key: object, last: bool = True) -> None:
        entries = _plain(self)
        value = entries.pop(key)
        if last:
            entries[key] = value
        else:
            others = entries.copy()
            entries.clear()
            entries |= {key: value} | others

    def popitem(self, last: bool = True) -> tuple:
        if not self:
            raise KeyError("dictionary is empty")
        if last:
            return dict.popitem(self)
        key = next(iter(self))
        return key, self.pop(key)

    def copy(self) -> "OrderedDict":
        return type(self)(self)

    def __eq__(self, other: object) -> object:
        if isinstance(other, OrderedDict):
            return list(self.items()) == list(other.items())
        return dict.__eq__(self, other)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self.items()) if self else ''})"


class Counter(dict):
    def __init__(self, iterable: object = None, /, **counts: int) -> None:
        self.update(iterable, **counts)

    def __missing__(self, key: object) -> int:
        return 0

    def _add(self, sign: int, iterable: object) -> None:
        counts = _plain(self)
        if isinstance(iterable, dict):
            for key, count in iterable.items():
                counts[key] = counts.get(key, 0) + sign * count
        elif iterable is not None:
            for key in iterable:
                counts[key] = counts.get(key, 0) + sign

    def update(self, iterable: object = None, /, **counts: int) -> None:
        self._add(1, iterable)
        self._add(1, counts)

    def subtract(self, iterable: object = None, /, **counts: int) -> None:
        self._add(-1, iterable)
        self._add(-1, counts)

    def total(self) -> int:
        return sum(self.values())

    def most_common(self, n: object = None) -> list:
        ranking = sorted(self.items(), key=lambda entry: entry[1], reverse=True)
        return ranking if n is None else ranking[:max(n, 0)]

    def elements(self) -> object:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self) -> "Counter":
        return type(self)(self)

    def _combined(self, other: object, combine: object) -> object:
        if not isinstance(other, Counter):
            return NotImplemented
        counts = {key: combine(self[key], other[key]) for key in [*self, *other]}
        return Counter({key: count for key, count in counts.items() if count > 0})

    def __add__(self, other: object) -> object:
        return self._combined(other, lambda own, theirs: own + theirs)

    def __sub__(self, other: object) -> object:
        return self._combined(other, lambda own, theirs: own - theirs)

    def __or__(self, other: object) -> object:
        return self._combined(other, max)

    def __and__(self, other: object) -> object:
        return self._combined(other, min)

    def __pos__(self) -> "Counter":
        return self + Counter()

    def __neg__(self) -> "Counter":
        return Counter() - self

    def __le__(self, other: object) -> object:
        return all(self[key] <= other[key] for key in [*self, *other]) if isinstance(other, Counter) else NotImplemented

    def __lt__(self, other: object) -> object:
        return self <= other and self != other

    def __eq__(self, other: object) -> object:
        return self <= other <= self if isinstance(other, Counter) else NotImplemented

    def __delitem__(self, key: object) -> None:
        self.pop(key, None)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.most_common()) if self else ''})"
