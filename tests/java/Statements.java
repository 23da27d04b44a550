public class Statements extends JavaKaraProgram {
    static final int TWO = 2;
    String log = "";

    int tidy(int n) {
        for (int round = 0; ; round++) {
            try {
                int inner = n / round;
                if (round == 1) continue;
                return inner;
            } catch (ArithmeticException e) {
                log += e.getMessage();
            } finally {
                int inner = round;
                log += "f" + inner;
            }
        }
    }

    int overruled() { try { throw new IllegalStateException("lost"); } finally { return 2; } }
    void dive() { dive(); }

    public void myProgram() {
        outer:
        for (int a = 0, b = 9; a < 4; a++, b--) {
            for (int c = 0; ; c++) {
                if (c == 2) continue outer;
                if (a == 3) break outer;
                log += a + "" + b + c + " ";
            }
        }
        System.out.println(log);
        for (int n = 0; n < 5; n++) {
            switch (n) {
                case 0: System.out.print("zero ");
                case 1: System.out.print("one "); break;
                default: System.out.print("other ");
                case TWO + 1: System.out.print("three "); continue;
                case TWO: { System.out.print("two "); }
            }
            System.out.println(n);
        }
        for (String word : new String[] {"a", "b" + log.length(), "c"}) {
            switch (word) { case "a", "c" -> System.out.println("letter"); default -> System.out.println(word); }
        }
        int n = 0;
        do { n += 3; if (n == 6) continue; } while (n < 10);
        block: { if (n > 0) break block; n = -1; }
        while (n-- > 10);
        if (n > 100) if (n > 200) n = 0; else n = 1;
        log = "";
        System.out.println(n + " " + tidy(8) + log + overruled());
        try { int[] none = null; none[0] = 1; } catch (NullPointerException | ArithmeticException e) { System.out.println(e instanceof NullPointerException); }
        try { try { Integer.parseInt("x1"); } catch (ArithmeticException e) { n = 0; } } catch (IllegalArgumentException e) { System.out.println(e); }
        try { System.out.println((new int[2])[2]); } catch (RuntimeException e) { System.out.println(e.getMessage()); }
        try { throw new Exception("mine"); } catch (Exception e) { System.out.println("caught " + e); }
        try { dive(); } catch (StackOverflowError e) { System.out.println("too deep"); }
    }
}
