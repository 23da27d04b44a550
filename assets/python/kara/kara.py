"""What `kara` has beside the world's commands."""


class _Point:
    def __init__(self, x: int, y: int) -> None:
        self.x, self.y = x, y

    def getX(self) -> float:
        return float(self.x)

    def getY(self) -> float:
        return float(self.y)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Point) and (self.x, self.y) == (other.x, other.y)

    def __hash__(self) -> int:
        return hash((self.x, self.y))

    def __repr__(self) -> str:
        return f"Point(x={self.x}, y={self.y})"


def getPosition() -> _Point:
    return _Point(_x(), _y())


get_position = getPosition
