public void myProgram() {
  while (true) {
    if (kara.mushroomFront()) {
      pushAndReturn();
    }
    if (kara.treeRight()) return;
    kara.turnRight();
    kara.move();
    kara.turnLeft();
  }
}

void pushAndReturn() {
  do {
    kara.move();
  } while (!kara.onLeaf());
  turnAround();
  while (!kara.treeFront()) {
    kara.move();
  }
  turnAround();
}

void turnAround() {
  kara.turnLeft();
  kara.turnLeft();
}
