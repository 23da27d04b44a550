void step() {
  int dx = sign(robot.targetX() - robot.x());
  int dy = sign(robot.targetY() - robot.y());
  robot.move(dx, dy);
}

int sign(int n) {
  return n > 0 ? 1 : n < 0 ? -1 : 0;
}
