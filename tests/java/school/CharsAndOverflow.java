public class CharsAndOverflow {
    String caesar(String text, int shift) {
        String result = "";
        for (char c : text.toCharArray()) {
            if (c >= 'a' && c <= 'z') c = (char) ('a' + (c - 'a' + shift + 26) % 26);
            result += c;
        }
        return result;
    }

    public void run() {
        System.out.println(caesar("lazy fox!", 3) + " " + caesar("odcb", -3));
        char letter = 'a';
        letter += 1.7;
        System.out.println(letter++ + " " + letter + " " + (letter + 1) + " " + +letter);
        System.out.println('a' + 'b' + "c" + 'd');
        char zero = 0;
        zero--;
        System.out.println((int) zero + " " + ('7' - '0'));
        byte small = 127;
        small++;
        short medium = 30000;
        medium *= 2;
        System.out.println(small + " " + medium + " " + (byte) 200 + " " + (small & 0xFF));
        int factorial = 1;
        for (int i = 1; i <= 17; i++) factorial *= i;
        long wrong = 365 * 24 * 3600 * 1000;
        System.out.println(factorial + " " + wrong + " " + 365L * 24 * 3600 * 1000);
        System.out.println(Integer.MAX_VALUE + 1 + " " + Integer.MIN_VALUE / -1);
        System.out.println((int) -3.9 + " " + (int) 1e20 + " " + (long) Double.NaN);
        System.out.println((int) 5_000_000_000L + " " + (byte) 300.7 + " " + (float) 16777217);
        System.out.println((1 << 33) + " " + (1L << 33) + " " + (-8 >> 1) + " " + (-8 >>> 28));
        System.out.println(0b101 + " " + 017 + " " + ~5 + " " + (6 ^ 3));
        int count = 5;
        count = count++;
        count += count++ + ++count;
        count *= 0.5;
        System.out.println(count);
    }
}
