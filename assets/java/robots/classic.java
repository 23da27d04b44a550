// The directions to dodge in.
int dodgeX = 1;
int dodgeY = 1;

void step() {
  int x = robot.x();
  int y = robot.y();
  // At an edge, dodge inward.
  if (x == 0) dodgeX = 1;
  if (x == field.width() - 1) dodgeX = -1;
  if (y == 0) dodgeY = 1;
  if (y == field.height() - 1) dodgeY = -1;

  int dx = sign(robot.targetX() - x);
  int dy = sign(robot.targetY() - y);
  if (isBlocked(dx, dy)) dx += dodgeX;
  if (isBlocked(dx, dy)) dy += dodgeY;
  robot.move(dx, dy);
}

int sign(int n) {
  return n > 0 ? 1 : n < 0 ? -1 : 0;
}

boolean isBlocked(int dx, int dy) {
  return Math.abs(dx) > robot.reach()
      || field.isOccupied(robot.x() + dx,
                          robot.y() + dy);
}
