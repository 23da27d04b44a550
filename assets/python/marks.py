"""What `marks` has beside the world's commands."""


def say(words: object) -> None:
    _say(str(words))
