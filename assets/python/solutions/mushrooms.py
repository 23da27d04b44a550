def turn_around() -> None:
    kara.turnLeft()
    kara.turnLeft()

def push_and_return() -> None:
    kara.move()
    while not kara.onLeaf():
        kara.move()
    turn_around()
    while not kara.treeFront():
        kara.move()
    turn_around()

while True:
    if kara.mushroomFront():
        push_and_return()
    if kara.treeRight():
        break
    kara.turnRight()
    kara.move()
    kara.turnLeft()
