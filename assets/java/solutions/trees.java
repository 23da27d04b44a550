public void myProgram() {
  while (!kara.onLeaf()) {
    if (kara.treeFront()) {
      goRound();
    } else {
      kara.move();
    }
  }
  kara.removeLeaf();
}

void goRound() {
  kara.turnLeft();
  kara.move();
  kara.turnRight();
  do {
    kara.move();
  } while (kara.treeRight());
  kara.turnRight();
  kara.move();
  kara.turnLeft();
}
