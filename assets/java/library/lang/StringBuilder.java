public class StringBuilder implements CharSequence, Comparable<StringBuilder> {
    private char[] letters = new char[16];
    private int length;

    public StringBuilder() {}
    public StringBuilder(int capacity) { letters = new char[capacity]; }
    public StringBuilder(CharSequence start) { append(start.toString()); }

    public StringBuilder append(Object value) { return replace(length, length, String.valueOf(value)); }
    public StringBuilder append(String text) { return replace(length, length, "" + text); }
    public StringBuilder append(char[] text) { return append(String.valueOf(text)); }
    public StringBuilder append($primitive value) { return append("" + value); }
    public StringBuilder insert(int at, Object value) { return insert(at, String.valueOf(value)); }
    public StringBuilder insert(int at, char[] text) { return insert(at, String.valueOf(text)); }
    public StringBuilder insert(int at, $primitive value) { return insert(at, "" + value); }
    public StringBuilder delete(int start, int end) { return replace(start, end, ""); }
    public StringBuilder deleteCharAt(int at) { return delete(checked(at), at + 1); }
    public char charAt(int at) { return letters[checked(at)]; }
    public void setCharAt(int at, char letter) { letters[checked(at)] = letter; }
    public int length() { return length; }
    public int indexOf(String text) { return toString().indexOf(text); }
    public int indexOf(String text, int from) { return toString().indexOf(text, from); }
    public int lastIndexOf(String text) { return toString().lastIndexOf(text); }
    public int compareTo(StringBuilder other) { return toString().compareTo(other.toString()); }
    public CharSequence subSequence(int start, int end) { return substring(start, end); }
    public String substring(int start) { return substring(start, length); }
    public String toString() { return String.$of(letters, 0, length); }

    public StringBuilder append(CharSequence text, int start, int end) {
        String whole = "" + text;
        if (start < 0 || start > end || end > whole.length()) {
            throw new IndexOutOfBoundsException("start " + start + ", end " + end + ", length " + whole.length());
        }
        return append(whole.substring(start, end));
    }

    public String substring(int start, int end) {
        checkRange(start, end);
        return String.$of(letters, start, end);
    }

    public StringBuilder insert(int at, String text) {
        if (at < 0 || at > length) throw new StringIndexOutOfBoundsException("offset " + at + ", length " + length);
        return replace(at, at, "" + text);
    }

    public StringBuilder replace(int start, int end, String text) {
        if (end > length) end = length;
        checkRange(start, end);
        int after = start + text.length();
        int total = after + length - end;
        if (total > letters.length) letters = Arrays.copyOf(letters, 2 * total);
        if (end < length) System.arraycopy(letters, end, letters, after, length - end);
        String.$putInto(letters, start, after, text);
        length = total;
        return this;
    }

    public void setLength(int wanted) {
        if (wanted < 0) throw new StringIndexOutOfBoundsException("String index out of range: " + wanted);
        if (wanted > length) append("\0".repeat(wanted - length));
        length = wanted;
    }

    public StringBuilder reverse() {
        for (int left = 0, right = length - 1; left < right; left++, right--) {
            char letter = letters[left];
            letters[left] = letters[right];
            letters[right] = letter;
        }
        // The two halves of a character beyond 16 bits keep their order.
        for (int at = 0; at < length - 1; at++) {
            if (Character.isLowSurrogate(letters[at]) && Character.isHighSurrogate(letters[at + 1])) {
                char low = letters[at];
                letters[at] = letters[++at];
                letters[at] = low;
            }
        }
        return this;
    }

    private int checked(int at) {
        if (at < 0 || at >= length) throw new StringIndexOutOfBoundsException("index " + at + ", length " + length);
        return at;
    }

    private void checkRange(int start, int end) {
        if (start < 0 || start > end || end > length) {
            throw new StringIndexOutOfBoundsException("start " + start + ", end " + end + ", length " + length);
        }
    }
}

public class StringBuffer extends StringBuilder {
    public StringBuffer() {}
    public StringBuffer(int capacity) {}
    public StringBuffer(CharSequence start) { super(start); }
}
