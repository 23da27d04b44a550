from typing import Generator, Iterator


def fibonacci() -> Iterator[int]:
    a, b = 0, 1
    while True:
        yield a
        a, b = b, a + b


def average() -> Generator:
    values = []
    while True:
        value = yield (sum(values) / len(values) if values else None)
        if value is None:
            return len(values)
        values.append(value)


def delegate() -> Generator:
    count = yield from average()
    yield f"{count} values"


def flatten(items: list) -> Iterator[int]:
    for item in items:
        if isinstance(item, list):
            yield from flatten(item)
        else:
            yield item


def guarded() -> Iterator[str]:
    print("start")
    try:
        yield "one"
        yield "two"
    except ValueError as e:
        yield f"caught {e}"
    finally:
        print("clean up")


def outer() -> Iterator[str]:
    try:
        yield from guarded()
    except GeneratorExit:
        print("outer closed")
        raise


def broken() -> Iterator[int]:
    yield 1
    yield 1 // 0


numbers = fibonacci()
print([next(numbers) for _ in range(8)], iter(numbers) is numbers)
for n in numbers:
    if n > 50:
        break
print(n, next(numbers), 233 in numbers, next(numbers), type(numbers).__name__)
print(list(flatten([1, [2, [3, []], 4], [[5]]])))

mean = average()
try:
    mean.send(1)
except TypeError as e:
    print(e)
print(next(mean), mean.send(4), mean.send(5))
try:
    next(mean)
except StopIteration as e:
    print("returned", e.value)
print(next(mean, "empty"))

relay = delegate()
print(relay.send(None), relay.send(1), relay.send(2), next(relay))

steps = guarded()
print("made")
print(next(steps), steps.throw(ValueError("oops")))
print(list(steps))
steps = outer()
print(next(steps))
steps.close()
steps.close()
print(list(steps))
guarded().close()

failing = broken()
try:
    for n in failing:
        print(n)
except ZeroDivisionError:
    print("failed", list(failing))
