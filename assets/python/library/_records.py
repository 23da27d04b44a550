"""What named tuples and data classes share."""


def _listed(names: list) -> str:
    quoted = [repr(name) for name in names]
    if len(quoted) < 3:
        return " and ".join(quoted)
    return ", ".join(quoted[:-1]) + ", and " + quoted[-1]


def bind(function: str, names: list, optional: object, arguments: tuple, keywords: dict, keyword_only: object = ()) -> dict:
    """The values by name, with the errors that a function with these parameters would raise."""
    if len(arguments) > len(names):
        least = 1 + len([name for name in names if name not in optional])
        most = 1 + len(names)
        takes = f"from {least} to {most}" if least < most else str(most)
        plural = "s" if most > 1 else ""
        raise TypeError(f"{function}() takes {takes} positional argument{plural} but {len(arguments) + 1} were given")
    values = {names[number]: arguments[number] for number in range(len(arguments))}
    if len(arguments) == len(names) and not keywords and not keyword_only:
        return values
    for name, value in keywords.items():
        if name in values:
            raise TypeError(f"{function}() got multiple values for argument '{name}'")
        if name not in names and name not in keyword_only:
            raise TypeError(f"{function}() got an unexpected keyword argument '{name}'")
        values[name] = value
    for sort, wanted in (("positional", names), ("keyword-only", keyword_only)):
        missing = [name for name in wanted if name not in values and name not in optional]
        if missing:
            plural = "s" if len(missing) > 1 else ""
            raise TypeError(f"{function}() missing {len(missing)} required {sort} argument{plural}: {_listed(missing)}")
    return values


def _read_only(record: tuple, value: object) -> None:
    raise AttributeError("can't set attribute")


def _item(position: int) -> property:
    return property(lambda record: record[position], _read_only)


def name_fields(cls: type, fields: tuple, defaults: dict) -> type:
    """Makes a named tuple of a class that extends `tuple`."""
    def new(own: type, /, *arguments: object, **keywords: object) -> tuple:
        if keywords or len(arguments) != len(fields):
            values = defaults | bind(f"{cls.__name__}.__new__", fields, defaults, arguments, keywords)
            arguments = tuple([values[name] for name in fields])
        return _new_instance(own, arguments)

    def replace(record: tuple, /, **changes: object) -> tuple:
        values = [changes.pop(name, value) for name, value in zip(fields, record)]
        if changes:
            raise ValueError(f"Got unexpected field names: {list(changes)!r}")
        return type(record)(*values)

    def show(record: tuple) -> str:
        return f"{type(record).__name__}({', '.join([f'{name}={value!r}' for name, value in zip(fields, record)])})"

    for position, name in enumerate(fields):
        setattr(cls, name, _item(position))
    cls.__new__ = new
    cls.__slots__ = ()
    cls._fields = cls.__match_args__ = fields
    cls._field_defaults = defaults
    cls._make = classmethod(lambda own, values: own(*values))
    cls._asdict = lambda record: dict(zip(fields, record))
    cls._replace = replace
    if "__repr__" not in _own_attributes(cls):
        cls.__repr__ = show
    return cls
