import java.util.Arrays;

public class EnumFeatures {
    enum Coin {
        PENNY(1), NICKEL(5), DIME(10);

        static { System.out.println("coins: " + values().length); }
        final int cents;

        Coin(int cents) {
            this.cents = cents;
            System.out.println("mint " + this + ordinal());
        }

        Coin next() { return values()[(ordinal() + 1) % values().length]; }
    }

    enum Operation {
        PLUS { int apply(int a, int b) { return a + b; } },
        TIMES {
            int apply(int a, int b) { return a * b; }
            public String toString() { return "*"; }
        };

        abstract int apply(int a, int b);
    }

    public void run() {
        System.out.println("start");
        Coin.values()[0] = null;
        System.out.println(Arrays.toString(Coin.values()));
        for (Coin coin : Coin.values()) {
            switch (coin) {
                case PENNY: System.out.print("copper ");
                case NICKEL: System.out.print("small "); break;
                default: System.out.print("silver ");
            }
            System.out.println(coin.next().cents + " " + coin.compareTo(Coin.DIME));
        }
        for (Operation operation : Operation.values()) {
            System.out.println(operation + " " + operation.name() + " " + operation.apply(3, 4));
        }
        System.out.println(Coin.valueOf("DIME") == Coin.DIME);
        try {
            Coin.valueOf("dime");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }
}
