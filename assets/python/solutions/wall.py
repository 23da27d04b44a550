while not kara.onLeaf():
    if not kara.treeRight():
        kara.turnRight()
        kara.move()
    elif kara.treeFront():
        kara.turnLeft()
    else:
        kara.move()
kara.removeLeaf()
