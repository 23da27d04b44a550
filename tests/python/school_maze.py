from collections import deque

Place = tuple[int, int]

MAZE = """\
###########
#S..#.....#
#.#.#.###.#
#.#...#...#
#.#####.###
#.....#..E#
#########.#
#X#.......#
###########"""


def find(grid: list[list[str]], symbol: str) -> Place:
    return next((x, y) for y, row in enumerate(grid) for x, c in enumerate(row) if c == symbol)


def shortest_path(grid: list[list[str]], start: Place, goal: Place) -> list[Place] | None:
    came_from = {start: None}
    queue = deque([start])
    while queue:
        x, y = place = queue.popleft()
        if place == goal:
            path = []
            while place is not None:
                path.append(place)
                place = came_from[place]
            return path[::-1]
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            step = (x + dx, y + dy)
            if grid[y + dy][x + dx] != "#" and step not in came_from:
                came_from[step] = place
                queue.append(step)
    return None


def main() -> None:
    grid = [list(line) for line in MAZE.splitlines()]
    start = find(grid, "S")
    print("to X:", shortest_path(grid, start, find(grid, "X")))
    path = shortest_path(grid, start, find(grid, "E"))
    print("to E:", len(path) - 1, "steps, beginning", path[:3])
    for x, y in path[1:-1]:
        grid[y][x] = "o"
    print("\n".join(map("".join, grid)))


if __name__ == "__main__":
    main()
