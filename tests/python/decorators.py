from typing import Any, Callable

commands: dict[str, Callable] = {}


def logged(function: Callable) -> Callable:
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        wrapper.calls += 1
        result = function(*args, **kwargs)
        print(function.__name__, "gave", result, kwargs)
        return result

    wrapper.calls = 0
    return wrapper


def memoize(function: Callable) -> Callable:
    known = {}

    def wrapper(*args: int) -> int:
        if args not in known:
            known[args] = function(*args)
        return known[args]

    wrapper.__name__ = function.__name__
    return wrapper


def tag(name: str) -> Callable:
    print("make", name)

    def decorate(function: Callable) -> Callable:
        print("apply", name)
        return lambda text: f"<{name}>{function(text)}</{name}>"

    return decorate


def command(thing: Callable) -> Callable:
    commands[thing.__name__] = thing
    return thing


class Twice:
    def __init__(self, function: Callable) -> None:
        self.function = function

    def __call__(self, value: int) -> int:
        return self.function(self.function(value))


@logged
def add(a: int, b: int = 1) -> int:
    return a + b


@memoize
def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@tag("b")
@tag("i")
def shout(text: str) -> str:
    return text.upper()


@Twice
def square(n: int) -> int:
    return n * n


@command
class Robot:
    @logged
    def walk(self, steps: int) -> str:
        return "." * steps


add(1)
add(2, b=5)
print(add.calls, add.__name__, fibonacci.__name__, fibonacci(100))
print(shout("hi"), shout.__name__, square(3), list(commands))
commands["Robot"]().walk(steps=3)
