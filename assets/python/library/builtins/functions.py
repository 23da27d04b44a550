# The built-in functions that may call the program, and so have to be able to pause.


def _print(values: tuple, sep: object, end: object, file: object) -> None:
    texts = [str(value) for value in values]
    if file is None:
        print(*texts, sep=sep, end=end)
    else:
        file.write((" " if sep is None else sep).join(texts) + ("\n" if end is None else end))


def input(prompt: object = "", /) -> str:
    typed = _read_line(str(prompt))
    if typed is None:
        raise EOFError("EOF when reading a line")
    # As a terminal would show it.
    print(prompt, typed, sep="")
    return typed


def exit(code: object = None) -> None:
    raise SystemExit(code)


quit = exit


def _min(iterable: object, key: object, default: tuple) -> object:
    best = best_key = _missing
    for item in iterable:
        item_key = item if key is None else key(item)
        if best is _missing or item_key < best_key:
            best, best_key = item, item_key
    return _or_default(default, "min") if best is _missing else best


def _max(iterable: object, key: object, default: tuple) -> object:
    best = best_key = _missing
    for item in iterable:
        item_key = item if key is None else key(item)
        if best is _missing or item_key > best_key:
            best, best_key = item, item_key
    return _or_default(default, "max") if best is _missing else best


def _or_default(default: tuple, name: str) -> object:
    if not default:
        raise ValueError(f"{name}() arg is an empty sequence")
    return default[0]


def _sum(iterable: object, total: object) -> object:
    for item in iterable:
        total = total + item
    return total


def any(iterable: object, /) -> bool:
    for item in iterable:
        if item:
            return True
    return False


def all(iterable: object, /) -> bool:
    for item in iterable:
        if not item:
            return False
    return True


def sorted(iterable: object, /, *, key: object = None, reverse: bool = False) -> list:
    items = list(iterable)
    _sort(items, items if key is None else [key(item) for item in items], reverse)
    return items


def reversed(sequence: object, /) -> object:
    method = _special(sequence, "__reversed__")
    if method is not None:
        return method(sequence)
    if _special(sequence, "__getitem__") is not None and not isinstance(sequence, dict):
        return (sequence[index] for index in range(len(sequence) - 1, -1, -1))
    return _plain_reversed(sequence._class_items_() if "_class_items_" in _hooks(sequence) else sequence)


def _numbered(iterator: object, number: int) -> object:
    for item in iterator:
        yield number, item
        number += 1


def enumerate(iterable: object, start: int = 0) -> object:
    return _numbered(iter(iterable), _index(start))


def _pairs(firsts: object, seconds: object) -> object:
    for first in firsts:
        second = next(seconds, _missing)
        if second is _missing:
            return
        yield first, second


def _rows(iterators: list, is_strict: bool) -> object:
    while iterators:
        row = []
        for iterator in iterators:
            item = next(iterator, _missing)
            if item is _missing:
                if is_strict:
                    _check_ended(iterators, len(row))
                return
            row.append(item)
        yield tuple(row)


def _check_ended(iterators: list, ended: int) -> None:
    for number in range(ended or 1, len(iterators)):
        if ended or next(iterators[number], _missing) is not _missing:
            earlier = "argument 1" if number == 1 else f"arguments 1-{number}"
            raise ValueError(f"zip() argument {number + 1} is {'shorter' if ended else 'longer'} than {earlier}")


def zip(*iterables: object, strict: bool = False) -> object:
    iterators = [iter(iterable) for iterable in iterables]
    return _pairs(*iterators) if len(iterators) == 2 and not strict else _rows(iterators, strict)


def map(function: object, iterable: object, /, *more: object) -> object:
    if more:
        return (function(*row) for row in zip(iterable, *more))
    return (function(item) for item in iterable)


def filter(function: object, iterable: object, /) -> object:
    return (item for item in iterable if (item if function is None else function(item)))


def divmod(dividend: object, divisor: object, /) -> tuple:
    method = _special(dividend, "__divmod__")
    if method is not None:
        return method(dividend, divisor)
    if divisor == 0 and float in (type(dividend), type(divisor)):
        raise ZeroDivisionError("float divmod()")
    return dividend // divisor, dividend % divisor


def pow(base: object, exp: object, mod: object = None) -> object:
    return base ** exp if mod is None else _modular_power(base, exp, mod)


def bin(number: int, /) -> str:
    return f"{_index(number):#b}"


def oct(number: int, /) -> str:
    return f"{_index(number):#o}"


def hex(number: int, /) -> str:
    return f"{_index(number):#x}"


def _float_ratio(real: float) -> tuple:
    int(real)
    denominator = 1
    while real % 1:
        real, denominator = real * 2, denominator * 2
    return int(real), denominator


int.bit_count = lambda self: bin(self).count("1")
int.as_integer_ratio = lambda self: (+self, 1)
int.real = int.numerator = float.real = property(lambda self: +self)
int.imag = property(lambda self: 0)
int.denominator = property(lambda self: 1)
float.imag = property(lambda self: 0.0)
float.is_integer = lambda self: self % 1 == 0
float.as_integer_ratio = _float_ratio


