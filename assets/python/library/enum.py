"""Classes whose objects are a fixed list of named members."""


class auto:
    pass


def _is_member(name: str, value: object) -> bool:
    is_reserved = name.startswith("_") and name.endswith("_")
    return not is_reserved and not isinstance(value, (_function, property, classmethod, staticmethod))


def _fixed(name: str) -> property:
    def refuse(member: object, value: object) -> None:
        raise AttributeError(f"<enum 'Enum'> cannot set attribute {name!r}")
    return property(lambda member: _get_attribute(member, f"_{name}_"), refuse)


class Enum:
    _hooks_ = ("_class_call_", "_class_items_")
    _members_ = ()
    name = _fixed("name")
    value = _fixed("value")

    def __init_subclass__(cls) -> None:
        cls._members_, cls.__members__ = [], {}
        last = 0
        for name, value in _own_attributes(cls).items():
            if not _is_member(name, value):
                continue
            if isinstance(value, auto):
                value = name.lower() if issubclass(cls, str) else last + 1
            if isinstance(value, int):
                last = value
            alike = [member for member in cls._members_ if member._value_ == value]
            member = cls.__members__[name] = alike[0] if alike else cls._new_member_(name, value)
            setattr(cls, name, member)

    @classmethod
    def _new_member_(cls, name: str, value: object) -> "Enum":
        member = _new_instance(cls, value if issubclass(cls, (int, float, str)) else None)
        member._name_, member._value_ = name, value
        if _special(member, "__init__") is not None:
            member.__init__(*(value if type(value) is tuple else (value,)))
        cls._members_.append(member)
        return member

    @classmethod
    def _class_items_(cls) -> list:
        return cls._members_

    @classmethod
    def _class_call_(cls, value: object, names: object = None) -> object:
        if names is not None:
            names = names.replace(",", " ").split() if isinstance(names, str) else names
            return type(value, (cls,), names if isinstance(names, dict) else {name: auto() for name in names})
        for member in cls._members_:
            if member is value or member._value_ == value:
                return member
        raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")

    def _class_repr_(cls: type) -> str:
        return f"<enum {cls.__name__!r}>"

    def __class_getitem__(cls, name: str) -> "Enum":
        return cls.__members__[name]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)


class _ValueEnum(Enum):
    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, specification: str) -> str:
        return format(self._value_, specification)


class IntEnum(_ValueEnum, int):
    pass


class StrEnum(_ValueEnum, str):
    pass


def unique(cls: type) -> type:
    aliases = [f"{name} -> {member.name}" for name, member in cls.__members__.items() if name != member.name]
    if aliases:
        raise ValueError(f"duplicate values found in {cls!r}: {', '.join(aliases)}")
    return cls
