public class Numbers extends JavaKaraProgram {
    static final int LIMIT = 3 * 4 + 1;
    final long größe = 1L << 40;
    int calls;

    String kind(int value) { return "int"; }
    String kind(long value) { return "long"; }
    String kind(double value) { return "double"; }
    String kind(char value) { return "char"; }
    String kind(String value) { return "String"; }
    boolean counted(boolean result) { calls++; return result; }
    long factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

    public void myProgram() {
        int big = Integer.MAX_VALUE, small = -2147483648;
        System.out.println((big + 1) + " " + (small / -1) + " " + (-small) + " " + (big * big) + " " + (big + 1L));
        System.out.println(7 / 2 + " " + -7 / 2 + " " + -7 % 3 + " " + 7 % -3 + " " + 7 / 2.0 + " " + 5.5 % 2 + " " + 1 / 0.0 + " " + 0.0 / 0);
        System.out.println((1 << 33) + " " + (-8 >> 1) + " " + (-8 >>> 28) + " " + (1L << 33) + " " + (-1L >>> 60) + " " + (1 << 2L) + " " + ~5 + " " + (6 & 3 | 8 ^ 1));
        System.out.println((int) 3.99 + " " + (int) -3.99 + " " + (int) 1e20 + " " + (long) Double.NaN + " " + (byte) 200 + " " + (short) 70000 + " " + (char) 66 + " " + (int) größe);
        System.out.println(1.0 + " " + 0.1 + 0.2 + " " + (0.1 + 0.2) + " " + 1e7 + " " + 1234567.0 + " " + 0.001 + " " + 0.0001 + " " + -0.0 + " " + 1.5f / 7 + " " + (double) 0.1f);
        byte b = LIMIT;
        b += 120;
        char c = 'a';
        c++;
        c += 1.7;
        int i = 5;
        i *= 1.5;
        i = i++ + ++i * i--;
        System.out.println(b + " " + c + " " + (c + 1) + " " + (char) (c + 1) + " " + i + " " + ('a' + 'b') + "" + 'a' + 'b');
        System.out.println(kind(b) + kind(c) + kind(+c) + kind(1L) + kind(1f) + kind(null) + kind(true ? 1 : 'a') + kind(true ? i : 'a') + kind(false ? 1 : 2.0));
        System.out.println((counted(false) && counted(true)) + " " + (counted(true) || counted(true)) + " " + (counted(false) & counted(true)) + " " + calls + " " + (true ^ true));
        System.out.println(factorial(20) + " " + factorial(25) + " " + 0x7f + " " + 0xFFFFFFFF + " " + 0b101 + " " + 017 + " " + 1_000L + " " + (true ? 1 : 2.0));
        System.out.println(Math.abs(small) + " " + Math.max(1, 2L) + " " + Math.min(-0.0, 0.0) + " " + Math.round(-2.5) + " " + Math.round(2.5f) + " " + Math.floorMod(-7, 3) + " " + Math.floorDiv(-7, 2));
        System.out.println(Math.sqrt(2) + " " + Math.pow(2, 10) + " " + Math.floor(-1.5) + " " + Math.ceil(1.2) + " " + Math.PI + " " + Math.signum(-3.0) + " " + Math.abs(-2.5f));
        System.out.println(Integer.parseInt("-42") + Integer.toBinaryString(10) + Integer.toHexString(-1) + Integer.toString(7) + Integer.compare(1, 2) + Long.MAX_VALUE + Double.parseDouble("1e3"));
        System.out.println((Double.NaN == Double.NaN) + " " + (1 == 1.0) + " " + ('a' < 98) + " " + (16777217 == 16777216f));
    }
}
