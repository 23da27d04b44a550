class Section:
    def __init__(self, name: str, swallow: bool = False) -> None:
        self.name = name
        self.swallow = swallow

    def __enter__(self) -> str:
        print("enter", self.name)
        return self.name.upper()

    def __exit__(self, kind: type | None, error: Exception | None, trace: object) -> bool:
        print("exit", self.name, kind, repr(error))
        return self.swallow


class Locked(Section):
    def __enter__(self) -> str:
        raise RuntimeError("locked")


def leave_early() -> str:
    with Section("function") as name:
        return name


with Section("a") as first, Section("b") as second:
    print(first, second)
with (
    Section("c") as first,
    Section("d"),
):
    print(first, second)
print(leave_early())

with Section("outer", swallow=True):
    with Section("inner"):
        raise ValueError("inside")
    print("not reached")
print("carried on")

for n in range(3):
    with Section(f"round {n}"):
        if n == 0:
            continue
        break

try:
    with Section("open"), Locked("door"):
        print("not reached")
except RuntimeError as e:
    print(e)

try:
    with 5:
        pass
except TypeError as e:
    print(e)
