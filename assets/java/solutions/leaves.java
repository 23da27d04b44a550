public void myProgram() {
  takeLeaf();
  while (!kara.treeFront()) {
    kara.move();
    takeLeaf();
  }
}

void takeLeaf() {
  if (kara.onLeaf()) {
    kara.removeLeaf();
  }
}
