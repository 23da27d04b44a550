import java.util.*;

public class BankAccounts {
    public void run() {
        BankAccount savings = new BankAccount("Ada", 500);
        BankAccount current = new BankCurrentAccount("Ben", 200);
        for (double amount : new double[] {150.25, 100, -5}) {
            try {
                current.transfer(savings, amount);
                System.out.println("moved " + amount);
            } catch (BankFundsException | IllegalArgumentException e) {
                System.out.println(e);
            }
        }
        for (BankAccount account : List.of(savings, current)) {
            account.endOfYear();
            System.out.println(account);
        }
    }
}

class BankFundsException extends Exception {
    BankFundsException(double missing) { super(String.format("%.2f € missing", missing)); }
}

class BankAccount {
    private static int nextNumber = 1001;
    private final int number = nextNumber++;
    private final String owner;
    protected double balance;

    BankAccount(String owner, double balance) {
        this.owner = owner;
        this.balance = balance;
    }

    protected double available() { return balance; }
    void endOfYear() { balance *= 1.025; }

    void transfer(BankAccount target, double amount) throws BankFundsException {
        if (amount <= 0) throw new IllegalArgumentException("amount " + amount);
        if (amount > available()) throw new BankFundsException(amount - available());
        balance -= amount;
        target.balance += amount;
    }

    public String toString() { return String.format("%d %-5s %8.2f", number, owner, balance); }
}

class BankCurrentAccount extends BankAccount {
    private final int limit;

    BankCurrentAccount(String owner, int limit) {
        super(owner, 0);
        this.limit = limit;
    }

    @Override
    protected double available() { return super.available() + limit; }

    @Override
    void endOfYear() { balance -= 12; }
}
