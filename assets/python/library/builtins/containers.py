# The methods of lists, dicts, sets and ranges that build on their natives.


def _list_sort(items: list, /, *, key: object = None, reverse: bool = False) -> None:
    _sort(items, items if key is None else [key(item) for item in _plain(items)], reverse)


def _list_init(items: list, iterable: object = (), /) -> None:
    _plain(items)[:] = list(iterable)


def _dict_update(entries: dict, other: object = (), /, **more: object) -> None:
    entries = _plain(entries)
    if isinstance(other, dict):
        entries |= _plain(other)
    elif hasattr(type(other), "keys"):
        for key in other.keys():
            entries[key] = other[key]
    else:
        for number, pair in enumerate(other):
            if not _is_iterable(pair):
                raise TypeError(f"cannot convert dictionary update sequence element #{number} to a sequence")
            pair = tuple(pair)
            if len(pair) != 2:
                raise ValueError(f"dictionary update sequence element #{number} has length {len(pair)}; 2 is required")
            entries[pair[0]] = pair[1]
    entries |= more


def _make_dict(other: object = (), /, **more: object) -> dict:
    entries = {}
    _dict_update(entries, other, **more)
    return entries


def _fromkeys(cls: type, keys: object, value: object = None, /) -> dict:
    entries = cls()
    for key in keys:
        entries[key] = value
    return entries


list.sort = _list_sort
list.__init__ = _list_init
dict._make_ = _make_dict
dict.update = dict.__init__ = _dict_update
dict.fromkeys = classmethod(_fromkeys)


def _combining(operator: str, is_in_place: bool) -> object:
    number = _operator_words().index(operator)

    def combine(items: set, /, *others: object) -> object:
        if operator == "xor" and len(others) != 1:
            raise TypeError(f"set.symmetric_difference() takes exactly one argument ({len(others)} given)")
        result = _plain(items) if is_in_place else _plain(items).copy()
        for other in others:
            result = _operate_plainly(result, set(other), number, is_in_place)
        return None if is_in_place else result
    return combine


for _operator, _name, _changing in (
    ("or", "union", "update"),
    ("and", "intersection", "intersection_update"),
    ("sub", "difference", "difference_update"),
    ("xor", "symmetric_difference", "symmetric_difference_update"),
):
    setattr(set, _changing, _combining(_operator, True))
    for _class in (set, frozenset):
        setattr(_class, _name, _combining(_operator, False))

set.__init__ = set.update
set.issubset = frozenset.issubset = lambda items, other, /: items <= set(other)
set.issuperset = frozenset.issuperset = lambda items, other, /: items >= set(other)
set.isdisjoint = frozenset.isdisjoint = lambda items, other, /: not any(item in items for item in other)
type({}.keys()).isdisjoint = type({}.items()).isdisjoint = set.isdisjoint


def _range_index(numbers: range, number: object, /) -> int:
    if number not in numbers:
        raise ValueError(f"{number!r} is not in range")
    return int(number - numbers.start) // numbers.step


range.start = slice.start = property(lambda steps: _parts(steps)[0])
range.stop = slice.stop = property(lambda steps: _parts(steps)[1])
range.step = slice.step = property(lambda steps: _parts(steps)[2])
range.index = _range_index
range.count = lambda numbers, number, /: int(number in numbers)
slice.indices = lambda steps, length, /: _parts(range(length)[steps])


def _let_extend(base: type, is_mutable: bool) -> None:
    """A mutable one begins empty, and its `__init__` fills it."""
    def new(cls: type, /, *arguments: object, **keywords: object) -> object:
        return _new_instance(cls, base() if is_mutable else base(*arguments, **keywords))
    base.__new__ = new


for _class in (int, float, str, tuple, frozenset, list, dict, set):
    _let_extend(_class, _class in (list, dict, set))
for _class in (tuple, frozenset, list, dict, set, type):
    _class.__class_getitem__ = classmethod(lambda cls, parameters: cls)
