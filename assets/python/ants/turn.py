"""Hands `choose` the dictionary that an outside bot gets."""


def _take_turn(choose: object) -> None:
    _move(choose({"xcoord": _x(), "ycoord": _y(), "food": _food(), "area": _area().split()}))
