"""A breadth-first search: tuples, a dict, a set and a queue."""
from collections import deque

SIDE = 300
walls = {(x, y) for x in range(SIDE) for y in range(SIDE) if (x * 7 + y * y) % 11 == 3}


def distances(start: tuple[int, int]) -> dict[tuple[int, int], int]:
    known = {start: 0}
    waiting = deque([start])
    while waiting:
        x, y = waiting.popleft()
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            cell = (x + dx, y + dy)
            if 0 <= cell[0] < SIDE and 0 <= cell[1] < SIDE and cell not in walls and cell not in known:
                known[cell] = known[x, y] + 1
                waiting.append(cell)
    return known


print([max(distances((corner, corner)).values()) for corner in (0, 150, 299)])
