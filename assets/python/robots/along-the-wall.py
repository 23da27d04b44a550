search = 1

def step() -> None:
    global search
    x = robot.x()
    y = robot.y()
    dx = sign(robot.targetX() - x)
    dy = sign(robot.targetY() - y)
    if not field.isOccupied(x + dx, y + dy):
        robot.move(dx, dy)
    if not field.isOccupied(x + dx, y):
        robot.move(dx, 0)
    if field.isOccupied(x, y + search):
        search = -search
    robot.move(0, search)

def sign(n: int) -> int:
    return 1 if n > 0 else -1 if n < 0 else 0
