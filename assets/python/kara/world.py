"""What `world` has beside the world's commands."""

NORTH = 0
WEST = 1
SOUTH = 2
EAST = 3
