// How often it has stood on each cell.
int[][] visits =
  new int[field.width()][field.height()];

void step() {
  visits[robot.x()][robot.y()]++;
  double best = Double.MAX_VALUE;
  int bestX = 0;
  int bestY = 0;
  for (int dx = -1; dx <= 1; dx++) {
    for (int dy = -1; dy <= 1; dy++) {
      int x = robot.x() + dx;
      int y = robot.y() + dy;
      if (field.isOccupied(x, y)) continue;
      if (cost(x, y) < best) {
        best = cost(x, y);
        bestX = dx;
        bestY = dy;
      }
    }
  }
  robot.move(bestX, bestY);
}

// Near is good, and new is better.
double cost(int x, int y) {
  int dx = robot.targetX() - x;
  int dy = robot.targetY() - y;
  return Math.sqrt(dx * dx + dy * dy)
      + 4 * visits[x][y];
}
