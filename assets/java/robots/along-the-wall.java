int search = 1;

void step() {
  int x = robot.x();
  int y = robot.y();
  int dx = sign(robot.targetX() - x);
  int dy = sign(robot.targetY() - y);
  if (!field.isOccupied(x + dx, y + dy)) {
    robot.move(dx, dy);
  }
  if (!field.isOccupied(x + dx, y)) {
    robot.move(dx, 0);
  }
  if (field.isOccupied(x, y + search)) {
    search = -search;
  }
  robot.move(0, search);
}

int sign(int n) {
  return n > 0 ? 1 : n < 0 ? -1 : 0;
}
