// Heading east, up is on the left.
boolean east = true;

public void myProgram() {
  while (!kara.onLeaf()) {
    if (exitAbove()) {
      climb();
    } else if (kara.treeFront()) {
      kara.turnRight();
      kara.turnRight();
      east = !east;
    } else {
      kara.move();
    }
  }
  kara.removeLeaf();
}

boolean exitAbove() {
  return east ? !kara.treeLeft()
              : !kara.treeRight();
}

void climb() {
  if (east) kara.turnLeft();
  else kara.turnRight();
  while (!kara.treeFront()) {
    kara.move();
    if (kara.onLeaf()) return;
  }
  kara.turnLeft();
  east = false;
}
