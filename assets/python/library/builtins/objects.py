# Classes and attributes. A name with `_` in front is hidden from programs, and
# one that is defined nowhere here is a native of the machine.


def _derive_nothing(**keywords: object) -> None:
    if keywords:
        raise TypeError("__init_subclass__() takes no keyword arguments")


def _new_object(cls: type, /, *arguments: object, **keywords: object) -> object:
    return _new_instance(cls, None)


def _init_object(self: object, /, *arguments: object, **keywords: object) -> None:
    if (arguments or keywords) and type(self).__new__ is _new_object:
        if _special(self, "__init__") is None:
            raise TypeError(f"{type(self).__name__}() takes no arguments")
        raise TypeError("object.__init__() takes exactly one argument (the instance to initialize)")


object.__init_subclass__ = _derive_nothing
object.__new__ = _new_object
object.__init__ = _init_object
_function = type(_new_object)


def _merged_keywords(keywords: dict, more: object) -> dict:
    for name, value in (more if type(more) is dict else _merged({}, more)).items():
        if name in keywords:
            raise TypeError(f"got multiple values for keyword argument '{name}'")
        keywords[name] = value
    return keywords


def _derived(cls: type, keywords: dict) -> type:
    own = _own_attributes(cls)
    for name in ("__init_subclass__", "__class_getitem__"):
        if type(own.get(name)) is _function:
            setattr(cls, name, classmethod(own[name]))
    super(cls, cls).__init_subclass__(**keywords)
    return cls


def _make_class(name: str, bases: tuple, attributes: dict) -> type:
    return _derived(_new_class(name, bases, {"__module__": "__main__", "_annotated_": {}} | attributes), {})


def _construct(cls: type, /, *arguments: object, **keywords: object) -> object:
    if "_class_call_" in _hooks(cls):
        return cls._class_call_(*arguments, **keywords)
    made = cls.__new__(cls, *arguments, **keywords)
    if isinstance(made, cls):
        type(made).__init__(made, *arguments, **keywords)
    return made


def _hooks(value: object) -> tuple:
    """What a class of the library does in place of a metaclass."""
    return value._hooks_ if type(value) is type else ()


object._hooks_ = ()


class classmethod:
    def __init__(self, function: object) -> None:
        self.__func__ = function


class staticmethod:
    def __init__(self, function: object) -> None:
        self.__func__ = function

    def __call__(self, /, *arguments: object, **keywords: object) -> object:
        return self.__func__(*arguments, **keywords)


class property:
    def __init__(self, fget: object = None, fset: object = None, fdel: object = None, doc: object = None) -> None:
        self.fget, self.fset, self.fdel = fget, fset, fdel
        self.__doc__ = fget.__doc__ if doc is None and type(fget) is _function else doc

    def getter(self, function: object) -> "property":
        return property(function, self.fset, self.fdel)

    def setter(self, function: object) -> "property":
        return property(self.fget, function, self.fdel)

    def deleter(self, function: object) -> "property":
        return property(self.fget, self.fset, function)

    def _change(self, owner: object, name: str, *value: object) -> None:
        function, role = (self.fset, "setter") if value else (self.fdel, "deleter")
        if function is None:
            raise AttributeError(f"property '{name}' of '{type(owner).__qualname__}' object has no {role}")
        function(owner, *value)


type.__mro__ = property(_lineage)
type.__bases__ = property(_bases)
type.__base__ = property(lambda cls: _bases(cls)[0])
type.mro = lambda cls: list(_lineage(cls))


class _Constant:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


NotImplemented = _Constant("NotImplemented")
Ellipsis = _Constant("Ellipsis")
_missing = _Constant("missing")


def getattr(owner: object, name: str, default: object = _missing, /) -> object:
    try:
        return _get_attribute(owner, name)
    except AttributeError:
        if default is _missing:
            raise
        return default


def hasattr(owner: object, name: str, /) -> bool:
    return getattr(owner, name, _Constant) is not _Constant


def callable(value: object, /) -> bool:
    kind = type(value).__name__
    return kind in ("function", "method", "builtin_function_or_method", "type") or _special(value, "__call__") is not None


class _Namespace(dict):
    """What `__dict__` gives. Changing it changes the object."""

    def __setitem__(self, name: str, value: object) -> None:
        object.__setattr__(self._owner, name, value)
        dict.__setitem__(self, name, value)

    def __delitem__(self, name: str) -> None:
        dict.__delitem__(self, name)
        object.__delattr__(self._owner, name)

    def update(self, other: object = (), /, **more: object) -> None:
        for name, value in dict(other, **more).items():
            self[name] = value

    def _unsupported(self, *arguments: object) -> None:
        _refuse("__dict__.pop, setdefault, clear")

    pop = popitem = setdefault = clear = _unsupported


def _namespace(owner: object) -> dict:
    attributes = _own_attributes(owner)
    attributes.pop("_annotated_", None)
    if isinstance(owner, BaseException):
        for name in ("args", "__cause__", "__context__", "__suppress_context__"):
            attributes.pop(name, None)
    namespace = _new_instance(_Namespace, attributes)
    namespace._owner = owner
    return namespace


def vars(owner: object = _missing, /) -> dict:
    if owner is _missing:
        _refuse("vars()")
    return _namespace(owner)


