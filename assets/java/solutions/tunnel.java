public void myProgram() {
  while (!inTunnel()) {
    kara.move();
  }
  while (inTunnel()) {
    kara.move();
  }
}

boolean inTunnel() {
  return kara.treeLeft()
      && kara.treeRight();
}
