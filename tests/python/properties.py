class Temperature:
    def __init__(self, celsius: float) -> None:
        self.celsius = celsius

    @property
    def celsius(self) -> float:
        return self._celsius

    @celsius.setter
    def celsius(self, value: float) -> None:
        if value < -273.15:
            raise ValueError(f"{value} is below absolute zero")
        print("set", value)
        self._celsius = value

    @celsius.deleter
    def celsius(self) -> None:
        print("delete")
        del self._celsius

    @property
    def fahrenheit(self) -> float:
        return self.celsius * 9 / 5 + 32


class Offset(Temperature):
    @property
    def fahrenheit(self) -> float:
        return super().fahrenheit + 1


class Player:
    def __init__(self) -> None:
        self.__health = 100

    def get_health(self) -> int:
        return self.__health

    def set_health(self, value: int) -> None:
        self.__health = max(0, min(100, value))

    health = property(get_health, set_health)


room = Temperature(20)
room.celsius += 1.5
print(room.celsius, room.fahrenheit, vars(room), Offset(100).fahrenheit)
try:
    room.celsius = -300
except ValueError as e:
    print(e, room.celsius)
try:
    room.fahrenheit = 0
except AttributeError as e:
    print(e)
del room.celsius
print(hasattr(room, "celsius"), getattr(room, "fahrenheit", "unknown"))

player = Player()
player.health -= 130
print(player.health)
setattr(player, "health", 250)
print(player.health, type(Player.health).__name__)
