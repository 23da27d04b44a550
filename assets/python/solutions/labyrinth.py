# Heading east, up is on the left.
def exit_above(east: bool) -> bool:
    if east:
        return not kara.treeLeft()
    return not kara.treeRight()

def climb(east: bool) -> None:
    if east:
        kara.turnLeft()
    else:
        kara.turnRight()
    while not kara.treeFront():
        kara.move()
        if kara.onLeaf():
            return
    kara.turnLeft()

east = True
while not kara.onLeaf():
    if exit_above(east):
        climb(east)
        east = False
    elif kara.treeFront():
        kara.turnRight()
        kara.turnRight()
        east = not east
    else:
        kara.move()
kara.removeLeaf()
