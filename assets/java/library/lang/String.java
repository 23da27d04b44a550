public interface CharSequence {
    int length();
    char charAt(int index);

    default boolean isEmpty() { return length() == 0; }
    default CharSequence subSequence(int begin, int end) { return toString().substring(begin, end); }
}

public final class String implements CharSequence, Comparable<String> {
    public static final Comparator<String> CASE_INSENSITIVE_ORDER = new IgnoringCase();

    public static String $new() { return $copy(""); }
    public static String $new(String text) { return $copy(text); }
    public static String $new(StringBuilder text) { return text.toString(); }
    public static String $new(char[] letters) { return valueOf(letters); }
    public static String $new(char[] letters, int start, int count) { return valueOf(letters, start, count); }
    static native String $copy(String text);
    static native String $of(char[] letters, int begin, int end);
    static native void $putInto(char[] letters, int begin, int end, String text);
    static native String $formatted(String pattern, Object[] values, String[] texts, char thousands, char decimals, boolean stopsAtFault);

    public static String valueOf(Object value) { return value == null ? "null" : value.toString(); }
    public static String valueOf($primitive value) { return "" + value; }
    public static String valueOf(char[] letters) { return $of(letters, 0, letters.length); }
    public static String copyValueOf(char[] letters) { return valueOf(letters); }
    public static String format(String pattern, Object... values) { return $format(null, pattern, values, false); }
    public static String format(Locale locale, String pattern, Object... values) { return $format(locale, pattern, values, false); }

    public static String valueOf(char[] letters, int start, int count) {
        if (start < 0 || count < 0 || start > letters.length - count) {
            throw new StringIndexOutOfBoundsException("offset " + start + ", count " + count + ", length " + letters.length);
        }
        return $of(letters, start, start + count);
    }

    static String $format(Locale locale, String pattern, Object[] values, boolean stopsAtFault) {
        if (values == null) values = new Object[pattern.length()];
        String[] texts = new String[values.length];
        for (int at = 0; at < values.length; at++) texts[at] = "" + values[at];
        if (locale == null) return $formatted(pattern, values, texts, ',', '.', stopsAtFault);
        return $formatted(pattern, values, texts, locale.thousands, locale.decimals, stopsAtFault);
    }

    public static String join(CharSequence between, CharSequence... parts) { return join(between, Arrays.asList(parts)); }

    public static String join(CharSequence between, Iterable<? extends CharSequence> parts) {
        StringJoiner joined = new StringJoiner(between);
        for (CharSequence part : parts) joined.add(part);
        return joined.toString();
    }

    public native int length();
    public native char charAt(int index);
    public native String substring(int begin);
    public native String substring(int begin, int end);
    public native boolean equals(Object other);
    public native int compareTo(String other);
    public native int hashCode();
    public native int indexOf(int letter);
    public native int indexOf(int letter, int from);
    public native int indexOf(String text);
    public native int indexOf(String text, int from);
    public native int lastIndexOf(int letter);
    public native int lastIndexOf(int letter, int from);
    public native int lastIndexOf(String text);
    public native int lastIndexOf(String text, int from);
    public native String replace(char old, char replacement);
    public native String replace(String old, String replacement);
    public native String repeat(int count);
    public native String toUpperCase();
    public native String toLowerCase();
    public native String trim();
    public native String intern();
    public native String stripLeading();
    public native String stripTrailing();

    public String replace(CharSequence old, CharSequence replacement) { return replace(old.toString(), replacement.toString()); }
    public String toUpperCase(Locale locale) { return toUpperCase(); }
    public String toLowerCase(Locale locale) { return toLowerCase(); }
    public String toString() { return this; }
    public String strip() { return stripLeading().stripTrailing(); }
    public boolean isEmpty() { return length() == 0; }
    public boolean isBlank() { return strip().isEmpty(); }
    public String concat(String more) { return more.isEmpty() ? this : this + more; }
    public boolean contains(CharSequence part) { return indexOf(part.toString()) >= 0; }
    public boolean contentEquals(CharSequence other) { return equals(other.toString()); }
    public boolean equalsIgnoreCase(String other) { return other != null && compareToIgnoreCase(other) == 0; }
    public boolean startsWith(String start) { return startsWith(start, 0); }
    public boolean endsWith(String end) { return startsWith(end, length() - end.length()); }
    public String formatted(Object... values) { return format(this, values); }
    public boolean matches(String pattern) { return Pattern.matches(pattern, this); }
    public String[] split(String pattern) { return split(pattern, 0); }
    public String[] split(String pattern, int limit) { return Pattern.compile(pattern).split(this, limit); }
    public String replaceAll(String pattern, String with) { return Pattern.compile(pattern).matcher(this).replaceAll(with); }
    public String replaceFirst(String pattern, String with) { return Pattern.compile(pattern).matcher(this).replaceFirst(with); }

    public boolean startsWith(String start, int at) {
        return at >= 0 && at <= length() - start.length() && substring(at, at + start.length()).equals(start);
    }

    public boolean regionMatches(int at, String other, int otherAt, int count) {
        if (at < 0 || otherAt < 0 || at > (long) length() - count || otherAt > (long) other.length() - count) return false;
        return count <= 0 || startsWith(other.substring(otherAt, otherAt + count), at);
    }

    public int compareToIgnoreCase(String other) {
        for (int at = 0; at < length() && at < other.length(); at++) {
            int difference = folded(charAt(at)) - folded(other.charAt(at));
            if (difference != 0) return difference;
        }
        return length() - other.length();
    }

    private static char folded(char letter) { return Character.toLowerCase(Character.toUpperCase(letter)); }

    public int codePointAt(int index) {
        if (index < 0 || index >= length()) throw new StringIndexOutOfBoundsException("index " + index + ", length " + length());
        char first = charAt(index);
        boolean isPair = Character.isHighSurrogate(first) && index + 1 < length() && Character.isLowSurrogate(charAt(index + 1));
        return isPair ? 0x10000 + ((first & 0x3ff) << 10 | charAt(index + 1) & 0x3ff) : first;
    }

    public String indent(int count) {
        StringBuilder result = new StringBuilder();
        String[] lines = split("\r\n|[\r\n]", -1);
        for (int at = 0; at < lines.length; at++) {
            String line = lines[at];
            if (at == lines.length - 1 && line.isEmpty()) break;
            int present = line.length() - line.stripLeading().length();
            result.append(count >= 0 ? " ".repeat(count) + line : line.substring(Math.min(-count, present))).append('\n');
        }
        return result.toString();
    }

    public char[] toCharArray() {
        char[] letters = new char[length()];
        $putInto(letters, 0, letters.length, this);
        return letters;
    }

    private static class IgnoringCase implements Comparator<String> {
        public int compare(String a, String b) { return a.compareToIgnoreCase(b); }
    }
}
