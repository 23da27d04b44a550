"""What `tools` has beside the world's commands."""


def println(text: object) -> None:
    print(text)


def showMessage(text: object) -> None:
    print(text)


def stringInput(question: str) -> object:
    return _read_line(str(question))


def sleep(milliseconds: int) -> None:
    _sleep(milliseconds)


show_message = showMessage
string_input = stringInput
