def take_leaf() -> None:
    if kara.onLeaf():
        kara.removeLeaf()

take_leaf()
while not kara.treeFront():
    kara.move()
    take_leaf()
