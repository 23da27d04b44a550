# The built-in exceptions.


class BaseException:
    args = ()
    __cause__ = None
    __context__ = None
    __suppress_context__ = False

    def __new__(cls, /, *arguments: object, **keywords: object) -> "BaseException":
        made = _new_instance(cls, None)
        made.args = arguments
        return made

    def __init__(self, /, *arguments: object) -> None:
        self.args = arguments

    def __str__(self) -> str:
        if len(self.args) == 1:
            return str(self.args[0])
        return str(self.args) if self.args else ""

    def __repr__(self) -> str:
        return type(self).__name__ + "(" + ", ".join([repr(argument) for argument in self.args]) + ")"


class SystemExit(BaseException):
    code = property(lambda self: self.args[0] if self.args else None)


class KeyboardInterrupt(BaseException): pass
class GeneratorExit(BaseException): pass
class Exception(BaseException): pass
class ArithmeticError(Exception): pass
class OverflowError(ArithmeticError): pass
class ZeroDivisionError(ArithmeticError): pass
class AssertionError(Exception): pass
class AttributeError(Exception): pass
class EOFError(Exception): pass
class ImportError(Exception): pass
class ModuleNotFoundError(ImportError): pass
class LookupError(Exception): pass
class IndexError(LookupError): pass
class MemoryError(Exception): pass
class NameError(Exception): pass
class UnboundLocalError(NameError): pass
class OSError(Exception): pass
class ConnectionError(OSError): pass
class FileNotFoundError(OSError): pass
class PermissionError(OSError): pass
class TimeoutError(OSError): pass
class RuntimeError(Exception): pass
class NotImplementedError(RuntimeError): pass
class RecursionError(RuntimeError): pass
class SyntaxError(Exception): pass
class TypeError(Exception): pass
class ValueError(Exception): pass
class Warning(Exception): pass


IOError = OSError


class KeyError(LookupError):
    def __str__(self) -> str:
        return repr(self.args[0]) if len(self.args) == 1 else super().__str__()


class StopIteration(Exception):
    value = property(lambda self: self.args[0] if self.args else None)


