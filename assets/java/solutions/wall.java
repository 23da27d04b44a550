public void myProgram() {
  while (!kara.onLeaf()) {
    if (!kara.treeRight()) {
      kara.turnRight();
      kara.move();
    } else if (kara.treeFront()) {
      kara.turnLeft();
    } else {
      kara.move();
    }
  }
  kara.removeLeaf();
}
