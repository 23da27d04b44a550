public final class Character implements Comparable<Character> {
    public static final char MIN_VALUE = 0;
    public static final char MAX_VALUE = 0xffff;

    public static Character $new(char letter) { return letter; }
    public static Character valueOf(char letter) { return letter; }
    public static native String toString(int letter);
    public static native boolean isLetter(int letter);
    public static native boolean isUpperCase(int letter);
    public static native boolean isLowerCase(int letter);
    public static native boolean isWhitespace(int letter);
    public static native char toUpperCase(char letter);
    public static native char toLowerCase(char letter);
    public static native int toUpperCase(int letter);
    public static native int toLowerCase(int letter);
    public static native boolean isAlphabetic(int letter);
    public static native boolean isDigit(int letter);
    public static native boolean isSpaceChar(int letter);
    public static boolean isLetterOrDigit(int letter) { return isLetter(letter) || isDigit(letter); }
    public static boolean isHighSurrogate(char half) { return half >> 10 == 0x36; }
    public static boolean isLowSurrogate(char half) { return half >> 10 == 0x37; }
    public static int compare(char a, char b) { return a - b; }
    public static int hashCode(char letter) { return letter; }

    public static int digit(int letter, int radix) {
        int digit = letter < 128 ? "0123456789abcdefghijklmnopqrstuvwxyz".indexOf(toLowerCase(letter)) : -1;
        // The digits of each script stand in a row.
        for (int other = letter; other >= 128 && isDigit(other); other--) digit = (digit + 1) % 10;
        return digit < radix && radix >= 2 && radix <= 36 ? digit : -1;
    }

    public static int getNumericValue(int letter) {
        int place = "\u00b9\u00b2\u00b3".indexOf(letter);
        return place >= 0 ? place + 1 : letter >= 0xbc && letter <= 0xbe ? -2 : digit(letter, 36);
    }

    public static char forDigit(int digit, int radix) {
        if (digit < 0 || digit >= radix || radix < 2 || radix > 36) return 0;
        return (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
    }

    public char charValue() { return this; }
    public int compareTo(Character other) { return this - other; }
    public boolean equals(Object other) { return other instanceof Character letter && compareTo(letter) == 0; }
    public int hashCode() { return this; }
    public String toString() { return "" + this; }
}

public final class Boolean implements Comparable<Boolean> {
    public static final Boolean TRUE = true;
    public static final Boolean FALSE = false;

    public static Boolean $new(boolean value) { return value; }
    public static Boolean valueOf(boolean value) { return value; }
    public static Boolean valueOf(String text) { return parseBoolean(text); }
    public static boolean parseBoolean(String text) { return "true".equalsIgnoreCase(text); }
    public static String toString(boolean value) { return "" + value; }
    public static int compare(boolean a, boolean b) { return a == b ? 0 : a ? 1 : -1; }
    public static int hashCode(boolean value) { return value ? 1231 : 1237; }
    public static boolean logicalAnd(boolean a, boolean b) { return a & b; }
    public static boolean logicalOr(boolean a, boolean b) { return a | b; }
    public static boolean logicalXor(boolean a, boolean b) { return a ^ b; }

    public boolean booleanValue() { return this; }
    public int compareTo(Boolean other) { return compare(this, other); }
    public boolean equals(Object other) { return other instanceof Boolean truth && compareTo(truth) == 0; }
    public int hashCode() { return hashCode(this); }
    public String toString() { return "" + this; }
}
