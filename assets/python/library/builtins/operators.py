# What operators and conversions do to objects that have special methods.

_OPERATIONS = [(f"__{word}__", f"__r{word}__", f"__i{word}__") for word in _operator_words()]
# By the machine's number: the method, and the one for exchanged operands.
_COMPARISONS = (
    ("__eq__", "__eq__"), ("__ne__", "__ne__"),
    ("__lt__", "__gt__"), ("__le__", "__ge__"), ("__gt__", "__lt__"), ("__ge__", "__le__"),
)
_NOT_EQUAL = 1


def _ask(value: object, name: str, other: object) -> object:
    method = _special(value, name)
    return NotImplemented if method is None else method(value, other)


def _operate(left: object, right: object, operator: int, is_in_place: bool) -> object:
    name, reflected, in_place = _OPERATIONS[operator]
    result = _ask(left, in_place, right) if is_in_place else NotImplemented
    if result is NotImplemented:
        result = _ask(left, name, right)
    # A subclass goes before the built-in class that it extends.
    if result is NotImplemented and type(right) is not type(left) and not (type(left) is str and name == "__mod__"):
        result = _ask(right, reflected, left)
    if result is NotImplemented:
        result = _operate_plainly(left, right, operator, is_in_place)
        if result is None:
            _unsupported(left, right, operator, is_in_place)
    return result


def _ask_comparison(value: object, name: str, other: object) -> object:
    if name != "__ne__" or _special(value, name) is not None:
        return _ask(value, name, other)
    is_equal = _ask(value, "__eq__", other)
    return is_equal if is_equal is NotImplemented else not is_equal


def _compare(left: object, right: object, comparison: int) -> object:
    name, mirrored = _COMPARISONS[comparison]
    result = _ask_comparison(left, name, right)
    if result is NotImplemented:
        result = _ask_comparison(right, mirrored, left)
    if result is NotImplemented:
        result = _compare_plainly(left, right, comparison)
        if result is None:
            return _unrelated(left, right, comparison)
    return result


def _comparing(comparison: int) -> object:
    def compare(self: object, other: object) -> object:
        result = _compare_plainly(self, other, comparison)
        if result is None:
            return True if comparison == 0 and self is other else NotImplemented
        return result
    return compare


def _operating(operator: int, is_reflected: bool) -> object:
    def operate(self: object, other: object) -> object:
        left, right = (other, self) if is_reflected else (self, other)
        result = _operate_plainly(left, right, operator, False)
        return NotImplemented if result is None else result
    return operate


def _give_operators(cls: type, words: str) -> None:
    for word in words.split():
        operator = _operator_words().index(word)
        setattr(cls, f"__{word}__", _operating(operator, False))
        setattr(cls, f"__r{word}__", _operating(operator, True))


for _number in range(len(_COMPARISONS)):
    setattr(object, _COMPARISONS[_number][0], _comparing(_number))
for _class in (int, float):
    _give_operators(_class, "add sub mul truediv floordiv mod pow")
for _class in (str, list, tuple):
    _give_operators(_class, "add mul")


def _truth(value: object) -> bool:
    method = _special(value, "__bool__")
    if method is None:
        return len(value) != 0
    truth = method(value)
    if type(truth) is not bool:
        raise TypeError(f"__bool__ should return bool, returned {type(truth).__name__}")
    return truth


def _length(value: object) -> int:
    method = _special(value, "__len__")
    if method is not None:
        length = _index(method(value))
        if length < 0:
            raise ValueError("__len__() should return >= 0")
        return length
    if "_class_items_" in _hooks(value):
        return len(value._class_items_())
    raise TypeError(f"object of type '{type(value).__name__}' has no len()")


def _contains(container: object, item: object) -> bool:
    method = _special(container, "__contains__")
    if method is not None:
        return bool(method(container, item))
    if not _is_iterable(container):
        raise TypeError(f"argument of type '{type(container).__name__}' is not iterable")
    for known in container:
        if known is item or known == item:
            return True
    return False


def _extended(items: list, more: object) -> list:
    list.extend(items, more)
    return items


def _checked_text(text: object, source: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{source} returned non-string (type {type(text).__name__})")
    return _plain(text)


def _repr(value: object) -> str:
    return _checked_text(_special(value, "__repr__")(value), "__repr__")


def _plain_str(value: object) -> str:
    return _plain(value) if isinstance(value, str) else repr(value)


def _str(value: object) -> str:
    return _checked_text((_special(value, "__str__") or _plain_str)(value), "__str__")


def _plain_format(value: object, specification: str) -> str:
    return str(value) if specification == "" else _format(value, specification)


def format(value: object, specification: str = "", /) -> str:
    return _checked_text((_special(value, "__format__") or _plain_format)(value, specification), "__format__")


object.__str__ = _plain_str
object.__format__ = _plain_format


def _converted(value: object, names: tuple, problem: str, *arguments: object) -> object:
    for name in names:
        method = _special(value, name)
        if method is not None:
            return method(value, *arguments)
    raise TypeError(problem % type(value).__name__)


def _int(value: object) -> int:
    problem = "int() argument must be a string, a bytes-like object or a real number, not '%s'"
    return _converted(value, ("__int__", "__index__"), problem)


def _float(value: object) -> float:
    problem = "float() argument must be a string or a real number, not '%s'"
    return float(_converted(value, ("__float__", "__index__"), problem))


def _abs(value: object) -> object:
    if _plain(value) is not value and _special(value, "__abs__") is None:
        return abs(_plain(value))
    return _converted(value, ("__abs__",), "bad operand type for abs(): '%s'")


def _round(value: object, decimals: object) -> object:
    arguments = () if decimals is None else (decimals,)
    return _converted(value, ("__round__",), "type %s doesn't define __round__ method", *arguments)


