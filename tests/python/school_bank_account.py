class InsufficientFunds(Exception):
    def __init__(self, missing: float) -> None:
        super().__init__(f"{missing:.2f} missing")
        self.missing = missing


class Account:
    next_number = 1

    def __init__(self, owner: str, balance: float = 0) -> None:
        self.number = Account.next_number
        Account.next_number += 1
        self.owner = owner
        self._history = [("opening", balance)]

    @property
    def balance(self) -> float:
        return sum(amount for _, amount in self._history)

    def deposit(self, amount: float, reason: str = "deposit") -> None:
        if amount <= 0:
            raise ValueError("the amount must be positive, not " + str(amount))
        self._history.append((reason, amount))

    def withdraw(self, amount: float, reason: str = "withdrawal") -> None:
        if amount > self.balance:
            raise InsufficientFunds(amount - self.balance)
        self._history.append((reason, -amount))

    def transfer(self, other: "Account", amount: float) -> None:
        self.withdraw(amount, f"to {other.owner}")
        other.deposit(amount, f"from {self.owner}")

    def print_statement(self) -> None:
        print(f" {self} ".center(32, "="))
        for reason, amount in self._history:
            print(f"{reason:<20}{amount:>+12,.2f}")
        print("balance".ljust(20) + "%12.2f" % self.balance)

    def __str__(self) -> str:
        return f"{self.number:04d} {self.owner}"


class SavingsAccount(Account):
    RATE = 0.015

    def add_interest(self) -> None:
        self.deposit(round(self.balance * self.RATE, 2), f"interest {self.RATE:.1%}")


ann = Account("Ann", 1200)
ben = SavingsAccount("Ben")
for amount in (250.75, 5000, 99.9):
    try:
        ann.transfer(ben, amount)
    except InsufficientFunds as e:
        print("refused:", e, e.missing)
    else:
        print("sent", amount, "leaving", ann.balance)
try:
    ben.deposit(-5)
except ValueError as e:
    print("refused:", e)
for _ in range(2):
    ben.add_interest()
for account in (ann, ben):
    account.print_statement()
