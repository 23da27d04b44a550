class Dog:
    """A dog with a name."""

    legs = 4
    count = 0
    tricks: list[str] = []

    def __init__(self, name: str, age: int = 0) -> None:
        self.name = name
        self.age = age
        self.__secret = "bone"
        Dog.count += 1

    def birthday(self) -> "Dog":
        self.age += 1
        return self

    def describe(self) -> str:
        return f"{self.name} ({self.age}) hides a {self.__secret}"


class Empty:
    pass


class Board:
    size = 3
    cells = size * size

    class Square:
        colour = "white"


def bark(dog: Dog) -> str:
    return dog.name + " barks"


rex, fido = Dog("Rex", 3), Dog(name="Fido")
print(rex.birthday().birthday().describe(), Dog.describe(fido), Dog.count, rex.count)
rex.legs -= 1
Dog.legs = 5
print(rex.legs, fido.legs)
del rex.legs
rex.tricks.append("sit")
print(rex.legs, fido.tricks)

method = fido.describe
fido.name = "Fifi"
print(method(), list(map(Dog.describe, [rex])))
Dog.bark = bark
print(rex.bark(), vars(rex), fido.__dict__["age"])
print(type(rex), type(rex).__name__, rex.__class__ is Dog, Dog.__doc__)
print(rex == rex, rex == fido, Empty() == Empty(), rex != fido, bool(Empty()))
print(hasattr(rex, "age"), hasattr(rex, "__secret"), getattr(rex, "owner", None))
setattr(rex, "owner", "Ann")
print(rex.owner, {rex: 1, fido: 2}[fido], Board.cells, Board.Square().colour)

mistakes = [
    lambda: fido.owner,
    lambda: Dog.name,
    lambda: Dog(),
    lambda: Dog.describe(),
    lambda: rex.birthday(1),
    lambda: Empty(1),
    lambda: rex(),
    lambda: rex < fido,
    lambda: len(rex),
]
for mistake in mistakes:
    try:
        mistake()
    except (AttributeError, TypeError) as e:
        print(type(e).__name__, e)
