// Keep a tree on the right until there is a leaf.
public void myProgram() {
  while (!kara.onLeaf()) {
    followWall();
    if (kara.onLeaf()) {
      return;
    }
    kara.turnRight();
    kara.move();
  }
}

void followWall() {
  while (kara.treeRight()) {
    if (!kara.treeFront()) {
      kara.move();
    } else {
      turnAround();
    }
  }
}

void turnAround() {
  kara.turnRight();
  kara.turnRight();
}
