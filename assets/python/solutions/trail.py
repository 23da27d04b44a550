def go_back() -> None:
    kara.turnLeft()
    kara.turnLeft()
    kara.move()

# Ahead, else to the left, else to the right.
def find_next_leaf() -> None:
    kara.move()
    if kara.onLeaf():
        return
    go_back()
    kara.turnRight()
    kara.move()
    if kara.onLeaf():
        return
    go_back()
    kara.move()

kara.removeLeaf()
while not kara.treeFront():
    find_next_leaf()
    kara.removeLeaf()
