class Date:
    separator = "."
    made = 0

    def __init__(self, day: int, month: int, year: int) -> None:
        self.parts = (day, month, year)
        type(self).record()

    @staticmethod
    def is_leap(year: int) -> bool:
        return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)

    @classmethod
    def record(cls) -> None:
        cls.made += 1

    @classmethod
    def parse(cls, text: str) -> "Date":
        return cls(*map(int, text.split(cls.separator)))

    def days_in_year(self) -> int:
        return 366 if self.is_leap(self.parts[2]) else 365

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}{self.parts}"


class SlashDate(Date):
    separator = "/"

    @classmethod
    def parse(cls, text: str) -> Date:
        print("parse as", cls.__name__)
        return super().parse(text.strip())


print([year for year in (1900, 2000, 2023, 2024) if Date.is_leap(year)])
first = Date.parse("24.12.2024")
print(first, first.days_in_year(), first.is_leap(2001), first.parse("1.1.2001"))
second = SlashDate.parse(" 3/4/1999 ")
print(second, second.days_in_year(), Date.made, SlashDate.made)
Date.record()
Date.record()
print(Date.made, SlashDate.made, second.made)
parse = SlashDate.parse
print(parse("5/6/2007"), list(filter(Date.is_leap, range(2019, 2029))))
