"""The little of the system that a program can see."""

maxsize = 2 ** 63 - 1
exit = quit


class _Output:
    def write(self, text: str) -> int:
        print(text, end="")
        return len(text)

    def flush(self) -> None:
        pass


stdout = _Output()
stderr = stdout


def setrecursionlimit(limit: int, /) -> None:
    """The machine has a limit of its own, far above CPython's."""
