"""Classes that get their `__init__`, `__repr__` and comparisons from their annotated fields."""

import _records
from copy import deepcopy as _deepcopy

MISSING = _Constant("MISSING")


class FrozenInstanceError(AttributeError):
    pass


class Field:
    def __init__(self, *, default: object = MISSING, default_factory: object = MISSING, init: bool = True,
                 repr: bool = True, compare: bool = True, kw_only: bool = False, metadata: object = None) -> None:
        self.default, self.default_factory = default, default_factory
        self.init, self.repr, self.compare, self.kw_only = init, repr, compare, kw_only
        self.metadata = metadata or {}

    def _is_optional(self) -> bool:
        return self.default is not MISSING or self.default_factory is not MISSING


field = Field


def _collect(cls: type, kw_only: bool) -> dict:
    found = {}
    for base in reversed(cls.__mro__[1:]):
        found |= _own_attributes(base).get("__dataclass_fields__", {})
    own = _own_attributes(cls)
    for name, annotation in own["_annotated_"].items():
        if "ClassVar" in annotation:
            continue
        described = own.get(name)
        if not isinstance(described, Field):
            described = Field(default=getattr(cls, name, MISSING))
        elif described.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, described.default)
        if isinstance(described.default, (list, dict, set)):
            raise ValueError(f"mutable default {type(described.default)} for field {name} is not allowed: use default_factory")
        described.name = name
        described.kw_only |= kw_only
        found[name] = described
    return found


def _initialiser(cls: type, described: list) -> object:
    names = [one.name for one in described if one.init and not one.kw_only]
    keyword_only = [one.name for one in described if one.init and one.kw_only]
    optional = {one.name for one in described if one._is_optional()}
    for earlier, name in zip(names, names[1:]):
        if earlier in optional and name not in optional:
            raise TypeError(f"non-default argument {name!r} follows default argument")
    function = f"{cls.__qualname__}.__init__"
    put = object.__setattr__ if cls._is_frozen_ else setattr
    has_sequel = hasattr(cls, "__post_init__")

    def initialise(self: object, /, *arguments: object, **keywords: object) -> None:
        values = _records.bind(function, names, optional, arguments, keywords, keyword_only)
        for one in described:
            if one.name in values:
                put(self, one.name, values[one.name])
            elif one._is_optional():
                put(self, one.name, one.default_factory() if one.default is MISSING else one.default)
        if has_sequel:
            self.__post_init__()

    cls.__match_args__ = tuple(names)
    return initialise


def _comparison(key: object, name: str) -> object:
    def compare(self: object, other: object) -> object:
        return getattr(key(self), name)(key(other)) if type(other) is type(self) else NotImplemented
    return compare


def _shower(described: list) -> object:
    showing = []

    def show(self: object) -> str:
        if id(self) in showing:
            return "..."
        showing.append(id(self))
        try:
            parts = [f"{one.name}={getattr(self, one.name)!r}" for one in described if one.repr]
        finally:
            showing.pop()
        return f"{type(self).__qualname__}({', '.join(parts)})"
    return show


def _refuse_assignment(self: object, name: str, value: object) -> None:
    raise FrozenInstanceError(f"cannot assign to field {name!r}")


def _refuse_deletion(self: object, name: str) -> None:
    raise FrozenInstanceError(f"cannot delete field {name!r}")


def dataclass(cls: object = None, /, *, init: bool = True, repr: bool = True, eq: bool = True, order: bool = False,
              unsafe_hash: bool = False, frozen: bool = False, kw_only: bool = False, slots: bool = False) -> object:
    def complete(cls: type) -> type:
        own = _own_attributes(cls)
        cls.__dataclass_fields__ = _collect(cls, kw_only)
        cls._is_frozen_ = frozen
        described = list(cls.__dataclass_fields__.values())
        compared = [one.name for one in described if one.compare]

        def key(self: object) -> tuple:
            return tuple([_get_attribute(self, name) for name in compared])

        methods = {"__init__": _initialiser(cls, described)} if init else {}
        if repr:
            methods["__repr__"] = _shower(described)
        for name in ["__eq__"] * eq + ["__lt__", "__le__", "__gt__", "__ge__"] * order:
            methods[name] = _comparison(key, name)
        if eq or unsafe_hash:
            methods["__hash__"] = (lambda self: hash(key(self))) if frozen or unsafe_hash else None
        if frozen:
            methods |= {"__setattr__": _refuse_assignment, "__delattr__": _refuse_deletion}
        if slots:
            methods["__slots__"] = tuple(cls.__dataclass_fields__)
        for name, method in methods.items():
            if own.get(name) is None:
                setattr(cls, name, method)
        return cls

    return complete if cls is None else complete(cls)


def is_dataclass(value: object) -> bool:
    return hasattr(value, "__dataclass_fields__")


def fields(value: object) -> tuple:
    if not is_dataclass(value):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple(value.__dataclass_fields__.values())


def _unfolded(value: object, gather: object) -> object:
    if is_dataclass(value):
        return gather({one.name: _unfolded(getattr(value, one.name), gather) for one in fields(value)})
    if type(value) in (list, tuple):
        return type(value)([_unfolded(item, gather) for item in value])
    if type(value) is dict:
        return {key: _unfolded(item, gather) for key, item in value.items()}
    return _deepcopy(value)


def asdict(value: object) -> dict:
    fields(value)
    return _unfolded(value, dict)


def astuple(value: object) -> tuple:
    fields(value)
    return _unfolded(value, lambda values: tuple(values.values()))


def replace(value: object, /, **changes: object) -> object:
    return type(value)(**{one.name: getattr(value, one.name) for one in fields(value) if one.init} | changes)
