public void myProgram() {
  boolean east = true;
  while (true) {
    invertRow();
    turn(east);
    if (kara.treeFront()) return;
    kara.move();
    turn(east);
    east = !east;
  }
}

void invertRow() {
  invert();
  while (!kara.treeFront()) {
    kara.move();
    invert();
  }
}

void invert() {
  if (kara.onLeaf()) kara.removeLeaf();
  else kara.putLeaf();
}

void turn(boolean right) {
  if (right) kara.turnRight();
  else kara.turnLeft();
}
