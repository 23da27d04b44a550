class Shape:
    sides = 0

    def __init__(self, name: str) -> None:
        self.name = name

    def area(self) -> float:
        raise NotImplementedError(f"{type(self).__name__} has no area")

    def __str__(self) -> str:
        return f"{self.name}: {self.sides} sides, area {self.area()}"


class Rectangle(Shape):
    sides = 4

    def __init__(self, width: float, height: float) -> None:
        super().__init__("rectangle")
        self.width, self.height = width, height

    def area(self) -> float:
        return self.width * self.height


class Square(Rectangle):
    def __init__(self, side: float) -> None:
        Rectangle.__init__(self, side, side)
        self.name = "square"

    def __str__(self) -> str:
        return super().__str__().upper()


class Forgetful(Shape):
    def __init__(self) -> None:
        pass


class Animal:
    def moves(self) -> list[str]:
        return ["rest"]


class Swimmer(Animal):
    def moves(self) -> list[str]:
        return ["swim"] + super().moves()


class Flyer(Animal):
    def moves(self) -> list[str]:
        return ["fly"] + super(Flyer, self).moves()


class Duck(Swimmer, Flyer):
    def moves(self) -> list[str]:
        return ["waddle"] + super().moves()


class Stack(list):
    def peek(self) -> int:
        return self[-1]


for shape in (Rectangle(2, 3.5), Square(3), Shape("blob"), Forgetful()):
    try:
        print(shape)
    except (NotImplementedError, AttributeError) as e:
        print(type(e).__name__, e)

square = Square(1)
print(isinstance(square, Shape), isinstance(square, (int, Duck)), type(square) is Shape)
print(issubclass(Square, Shape), issubclass(Shape, Square), issubclass(Duck, object))
print(Duck().moves(), Swimmer().moves())
print([cls.__name__ for cls in Duck.__mro__], Square.__bases__)

stack = Stack([1, 2])
stack.append(3)
print(stack, stack.peek(), len(stack), isinstance(stack, list))
