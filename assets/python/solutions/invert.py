def invert() -> None:
    if kara.onLeaf():
        kara.removeLeaf()
    else:
        kara.putLeaf()

def invert_row() -> None:
    invert()
    while not kara.treeFront():
        kara.move()
        invert()

def turn(right: bool) -> None:
    if right:
        kara.turnRight()
    else:
        kara.turnLeft()

east = True
while True:
    invert_row()
    turn(east)
    if kara.treeFront():
        break
    kara.move()
    turn(east)
    east = not east
