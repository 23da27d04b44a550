def in_tunnel() -> bool:
    return kara.treeLeft() and kara.treeRight()

while not in_tunnel():
    kara.move()
while in_tunnel():
    kara.move()
