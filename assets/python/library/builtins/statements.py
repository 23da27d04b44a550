# What the compiler and the machine call for calls, loops and other statements.

_generator = type(item for item in ())
_iterator = type(_plain_iterator(()))


def _apply(function: object, /, *arguments: object, **keywords: object) -> object:
    return function(*arguments, **keywords)


def _drain(iterable: object, most: int = -1) -> list:
    items = []
    for item in iterable:
        items.append(item)
        if len(items) == most:
            break
    return items


def _retry(function: object, values: list, names: list, lazy: object) -> object:
    items = [item for item in lazy]
    values = [items if value is lazy else value for value in values]
    positional = len(values) - len(names)
    return function(*values[:positional], **dict(zip(names, values[positional:])))


def _merged(entries: dict, more: object) -> dict:
    if not hasattr(more, "keys"):
        raise TypeError(f"'{type(more).__name__}' object is not a mapping")
    entries.update(more)
    return entries


def _each_by_index(sequence: object) -> object:
    index = 0
    while True:
        try:
            item = sequence[index]
        except IndexError:
            return
        yield item
        index += 1


def _each_by_call(function: object, end: object) -> object:
    while (item := function()) != end:
        yield item


def iter(iterable: object, end: object = _missing, /) -> object:
    if end is not _missing:
        return _each_by_call(iterable, end)
    method = _special(iterable, "__iter__")
    if method is not None:
        iterator = method(iterable)
        if not hasattr(iterator, "__next__"):
            raise TypeError(f"iter() returned non-iterator of type '{type(iterator).__name__}'")
        return iterator
    if _plain(iterable) is iterable and _special(iterable, "__getitem__") is not None:
        return _each_by_index(iterable)
    if "_class_items_" in _hooks(iterable):
        iterable = iterable._class_items_()
    return _plain_iterator(iterable)


def _each_by_next(iterator: object) -> object:
    while (item := _next_or(iterator, _missing)) is not _missing:
        yield item


def _iterate(iterable: object) -> object:
    """What a loop can go through."""
    if _special(iterable, "__iter__") is None and _special(iterable, "__next__") is not None:
        raise TypeError(f"'{type(iterable).__name__}' object is not iterable")
    iterator = iter(iterable)
    return iterator if type(iterator) in (_generator, _iterator) else _each_by_next(iterator)


def _next_or(iterator: object, default: object) -> object:
    try:
        return next(iterator)
    except StopIteration:
        return default


def _relay(sent: object, thrown: object, iterator: object) -> tuple:
    """A step of `yield from`: whether it is over, and the value."""
    try:
        if thrown is None:
            return False, next(iterator) if sent is None else iterator.send(sent)
        if type(iterator) is _generator:
            return False, iterator.throw(thrown)
    except StopIteration as end:
        return True, end.value
    raise thrown


def _throw(generator: object, exception: object, message: object = _missing) -> object:
    return generator._throw(_to_raise(exception if message is _missing else exception(message)))


def _close(generator: object) -> None:
    try:
        generator._throw(GeneratorExit())
    except (GeneratorExit, StopIteration):
        return
    raise RuntimeError("generator ignored GeneratorExit")


_generator.throw = _throw
_generator.close = _close


def _to_raise(exception: object, cause: object = _missing) -> BaseException:
    if type(exception) is type and issubclass(exception, BaseException):
        exception = exception()
    if not isinstance(exception, BaseException):
        raise TypeError("exceptions must derive from BaseException")
    if cause is not _missing:
        exception.__cause__ = None if cause is None else _to_raise(cause)
        exception.__suppress_context__ = True
    return exception


def _being_handled() -> BaseException:
    exception = _latest_exception()
    return RuntimeError("No active exception to reraise") if exception is None else exception


def _in_context(exception: BaseException, handled: BaseException) -> BaseException:
    if exception is not handled and exception.__context__ is None:
        object.__setattr__(exception, "__context__", handled)
    return exception


def _enter(manager: object) -> object:
    if _special(manager, "__enter__") is None or _special(manager, "__exit__") is None:
        raise TypeError(f"'{type(manager).__name__}' object does not support the context manager protocol")
    return manager.__enter__()


def _exit(manager: object, exception: object) -> object:
    return manager.__exit__(None if exception is None else type(exception), exception, None)


def _match_sequence(subject: object, count: int, star: object) -> object:
    """The value for each pattern, or `None`. So it is with the next two."""
    if not isinstance(subject, (list, tuple, range)) and type(subject).__name__ != "deque":
        return None
    items = list(subject)
    if star is None:
        return items if len(items) == count else None
    end = len(items) - (count - star - 1)
    return items[:star] + [items[star:end]] + items[end:] if end >= star else None


def _match_mapping(subject: object, keys: list) -> object:
    if not isinstance(subject, dict) or not all(key in subject for key in keys):
        return None
    rest = {key: value for key, value in subject.items() if key not in keys}
    return [subject[key] for key in keys] + [rest]


def _match_class(subject: object, cls: type, positional: int, names: list) -> object:
    if not isinstance(subject, cls):
        return None
    order = getattr(cls, "__match_args__", None)
    if order is None and positional == 1 and issubclass(cls, (int, float, str, list, tuple, dict, set, frozenset)):
        values = [subject]
    elif positional > len(order or ()):
        raise TypeError(f"{cls.__name__}() accepts {len(order or ())} positional sub-patterns ({positional} given)")
    else:
        values, names = [], list((order or ())[:positional]) + names
    if not all(hasattr(subject, name) for name in names):
        return None
    return values + [getattr(subject, name) for name in names]


