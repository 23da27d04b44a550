public void myProgram() {
  kara.removeLeaf();
  while (!kara.treeFront()) {
    findNextLeaf();
    kara.removeLeaf();
  }
}

// Ahead, else to the left, else to the right.
void findNextLeaf() {
  kara.move();
  if (kara.onLeaf()) return;
  goBack();
  kara.turnRight();
  kara.move();
  if (kara.onLeaf()) return;
  goBack();
  kara.move();
}

void goBack() {
  kara.turnLeft();
  kara.turnLeft();
  kara.move();
}
