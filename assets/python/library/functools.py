"""Functions that work on functions."""


def reduce(function: object, iterable: object, value: object = _missing, /) -> object:
    for item in iterable:
        value = item if value is _missing else function(value, item)
    if value is _missing:
        raise TypeError("reduce() of empty iterable with no initial value")
    return value


class partial:
    def __init__(self, function: object, /, *arguments: object, **keywords: object) -> None:
        self.func, self.args, self.keywords = function, arguments, keywords

    def __call__(self, /, *arguments: object, **keywords: object) -> object:
        return self.func(*self.args, *arguments, **self.keywords | keywords)


def wraps(wrapped: object) -> object:
    def rename(wrapper: object) -> object:
        for name in ("__name__", "__qualname__", "__doc__"):
            setattr(wrapper, name, getattr(wrapped, name, None))
        wrapper.__wrapped__ = wrapped
        return wrapper
    return rename


def lru_cache(maxsize: object = 128) -> object:
    if callable(maxsize):
        return lru_cache()(maxsize)

    def decorate(function: object) -> object:
        known = {}

        @wraps(function)
        def cached(*arguments: object, **keywords: object) -> object:
            key = (arguments, *keywords.items()) if keywords else (arguments,)
            value = known.pop(key) if key in known else function(*arguments, **keywords)
            known[key] = value
            if maxsize is not None and len(known) > maxsize:
                del known[next(iter(known))]
            return value

        cached.cache_clear = known.clear
        cached.cache_info = lambda: _refuse("cache_info")
        return cached
    return decorate


def cache(function: object, /) -> object:
    return lru_cache(None)(function)


def total_ordering(cls: type) -> type:
    own = _own_attributes(cls)
    given = [name for name in ("__lt__", "__le__", "__gt__", "__ge__") if name in own][0]

    def derive(name: str) -> object:
        def compare(self: object, other: object) -> object:
            holds = own[given](self, other)
            if holds is NotImplemented:
                return holds
            if self == other:
                return name in ("__le__", "__ge__")
            # The third letter tells "less" from "greater".
            return bool(holds) == (name[2] == given[2])
        return compare

    for name in ("__lt__", "__le__", "__gt__", "__ge__"):
        if name not in own:
            setattr(cls, name, derive(name))
    return cls


def cmp_to_key(compare: object) -> type:
    class Key:
        def __init__(self, value: object) -> None:
            self.value = value

        def __lt__(self, other: "Key") -> bool:
            return compare(self.value, other.value) < 0

    return Key
