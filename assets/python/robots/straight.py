def step() -> None:
    dx = sign(robot.targetX() - robot.x())
    dy = sign(robot.targetY() - robot.y())
    robot.move(dx, dy)

def sign(n: int) -> int:
    return 1 if n > 0 else -1 if n < 0 else 0
