def go_round() -> None:
    kara.turnLeft()
    kara.move()
    kara.turnRight()
    kara.move()
    while kara.treeRight():
        kara.move()
    kara.turnRight()
    kara.move()
    kara.turnLeft()

while not kara.onLeaf():
    if kara.treeFront():
        go_round()
    else:
        kara.move()
kara.removeLeaf()
