public final class Character implements Comparable<Character> {
    public static final char MIN_VALUE = 0;
    public static final char MAX_VALUE = 0xffff;

    public static Character $new(char letter) { return letter; }
    public static Character valueOf(char letter) { return letter; }
    public static String toString(int letter) { return "" + (char) letter; }
    public static native boolean isLetter(int letter);
    public static native boolean isUpperCase(int letter);
    public static native boolean isLowerCase(int letter);
    public static native boolean isWhitespace(int letter);
    public static native char toUpperCase(char letter);
    public static native char toLowerCase(char letter);
    public static native int toUpperCase(int letter);
    public static native int toLowerCase(int letter);
    public static boolean isAlphabetic(int letter) { return isLetter(letter); }
    public static boolean isDigit(int letter) { return letter >= '0' && letter <= '9'; }
    public static boolean isLetterOrDigit(int letter) { return isLetter(letter) || isDigit(letter); }
    public static boolean isSpaceChar(int letter) { return letter == ' ' || letter == 0xa0; }
    public static int getNumericValue(int letter) { return digit(letter, 36); }
    public static int compare(char a, char b) { return a - b; }
    public static int hashCode(char letter) { return letter; }

    public static int digit(int letter, int radix) {
        int digit = "0123456789abcdefghijklmnopqrstuvwxyz".indexOf(toLowerCase(letter));
        return digit < radix ? digit : -1;
    }

    public static char forDigit(int digit, int radix) {
        if (digit < 0 || digit >= radix) return 0;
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
