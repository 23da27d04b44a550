class GameError(Exception):
    pass


class WallError(GameError):
    def __init__(self, x: int, y: int) -> None:
        super().__init__(f"wall at {x}, {y}")
        self.place = (x, y)


class Coded(GameError):
    def __init__(self, code: int) -> None:
        self.code = code

    def __str__(self) -> str:
        return f"code {self.code}"


def divide(a: object, b: int) -> object:
    try:
        result = a / b
    except ZeroDivisionError:
        print("except")
        return None
    else:
        print("else")
        return result
    finally:
        print("finally")


def overridden() -> str:
    try:
        raise GameError("lost")
    finally:
        return "finally wins"


def kept() -> int:
    n = 1
    try:
        return n
    finally:
        n = 2


print(divide(1, 2), divide(1, 0), overridden(), kept())
try:
    divide("a", 1)
except TypeError:
    print("passed through")

for n in range(4):
    try:
        if n == 0:
            continue
        if n == 2:
            break
        print("body", n)
    finally:
        print("leave", n)

for error in (WallError(1, 2), Coded(7), GameError(), GameError("a", 2), KeyError("k"), ValueError):
    try:
        raise error
    except WallError as e:
        print("wall", e, e.place, repr(e))
    except (GameError, LookupError) as e:
        print(type(e).__name__, [str(e)], e.args, repr(e))
    except:
        print("something else")

try:
    try:
        int("x")
    except ValueError as e:
        raise GameError("bad level") from e
except GameError as e:
    print(e, type(e.__cause__).__name__)

try:
    try:
        raise WallError(0, 0)
    except GameError:
        try:
            [][0]
        except IndexError:
            print("handled inside")
        raise
except Exception as e:
    print("again", e)
try:
    print(e)
except NameError as gone:
    print(gone)

try:
    assert 1 + 1 == 2, "not shown"
    assert [], "empty list"
except AssertionError as e:
    print(repr(e))
print(issubclass(ZeroDivisionError, ArithmeticError), issubclass(Exception, BaseException))
