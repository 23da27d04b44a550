"""Names for annotations, which are read and ignored."""

import _records

TYPE_CHECKING = False


class _Hint:
    def __getitem__(self, parameters: object) -> "_Hint":
        return self

    __or__ = __ror__ = __getitem__

    def __repr__(self) -> str:
        _refuse("print(typing.…)")


Any = AnyStr = Annotated = Callable = ClassVar = Collection = Container = Counter = DefaultDict = Deque = _Hint()
Dict = Final = FrozenSet = Generator = Hashable = Iterable = Iterator = List = Literal = Mapping = Any
MutableMapping = MutableSequence = Never = NoReturn = Optional = Self = Sequence = Set = Sized = Any
Tuple = Type = TypeAlias = Union = Any


def TypeVar(name: str, *constraints: object, **options: object) -> object:
    return Any


def NewType(name: str, base: object) -> object:
    return lambda value: value


def cast(hint: object, value: object) -> object:
    return value


def final(definition: object) -> object:
    return definition


overload = final


class Generic:
    def __class_getitem__(cls, parameters: object) -> type:
        return cls


class Protocol(Generic):
    pass


class NamedTuple(tuple):
    __slots__ = ()

    def __init_subclass__(cls) -> None:
        own = _own_attributes(cls)
        if NamedTuple in cls.__bases__:
            fields = tuple(own["_annotated_"])
            _records.name_fields(cls, fields, {name: own[name] for name in fields if name in own})


class TypedDict:
    _hooks_ = ("_class_call_",)
    _class_call_ = staticmethod(dict)

    def __init_subclass__(cls, total: bool = True) -> None:
        pass
