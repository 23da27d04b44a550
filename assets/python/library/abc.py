"""Abstract base classes."""


def abstractmethod(function: object) -> object:
    function.__isabstractmethod__ = True
    return function


def _is_abstract(attribute: object) -> bool:
    function = getattr(attribute, "fget", getattr(attribute, "__func__", attribute))
    return getattr(function, "__isabstractmethod__", False)


class ABC:
    __slots__ = ()
    _abstract_ = ()

    def __init_subclass__(cls, **keywords: object) -> None:
        super().__init_subclass__(**keywords)
        attributes = {}
        for base in reversed(cls.__mro__[:-1]):
            attributes |= _own_attributes(base)
        cls._abstract_ = sorted([name for name, attribute in attributes.items() if _is_abstract(attribute)])

    def __new__(cls, /, *arguments: object, **keywords: object) -> object:
        if cls._abstract_:
            methods = "methods" if len(cls._abstract_) > 1 else "method"
            raise TypeError(f"Can't instantiate abstract class {cls.__name__} with abstract {methods} {', '.join(cls._abstract_)}")
        return super().__new__(cls, *arguments, **keywords)
