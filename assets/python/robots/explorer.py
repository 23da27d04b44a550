import math

# How often it has stood on each cell.
visits = {}

def step() -> None:
    here = (robot.x(), robot.y())
    visits[here] = visits.get(here, 0) + 1
    best = math.inf
    best_x = 0
    best_y = 0
    for dx in (-1, 0, 1):
        for dy in (-1, 0, 1):
            x = robot.x() + dx
            y = robot.y() + dy
            if field.isOccupied(x, y):
                continue
            if cost(x, y) < best:
                best = cost(x, y)
                best_x = dx
                best_y = dy
    robot.move(best_x, best_y)

# Near is good, and new is better.
def cost(x: int, y: int) -> float:
    dx = robot.targetX() - x
    dy = robot.targetY() - y
    distance = math.sqrt(dx * dx + dy * dy)
    return distance + 4 * visits.get((x, y), 0)
