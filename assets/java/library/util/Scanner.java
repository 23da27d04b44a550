package java.util;

// On `System.in`, each line comes from the input dialog.
public final class Scanner implements AutoCloseable {
    private static final String LINE_ENDS = "\n\r\u0085\u2028\u2029";
    private static final String TRUTH = "(?i)true|false";
    private String rest = "";
    private boolean asks;
    private boolean isClosed;
    private String delimiter = "\\p{javaWhitespace}+";
    private Locale locale = Locale.ROOT;

    public Scanner(String text) { rest = Objects.requireNonNull(text); }
    public Scanner(InputStream input) { asks = true; }

    public void close() { isClosed = true; }

    public Scanner useDelimiter(String pattern) {
        delimiter = pattern;
        return this;
    }

    public Scanner useLocale(Locale wanted) {
        locale = wanted;
        return this;
    }

    private boolean ask() {
        String line = asks ? System.$readLine(null) : null;
        asks = line != null;
        if (asks) rest += line + "\n";
        return asks;
    }

    private String rest() {
        if (isClosed) throw new IllegalStateException("Scanner closed");
        return rest;
    }

    public boolean hasNextLine() { return !rest().isEmpty() || ask(); }

    public String nextLine() {
        if (!hasNextLine()) throw new NoSuchElementException("No line found");
        int end = 0;
        while (end < rest.length() && LINE_ENDS.indexOf(rest.charAt(end)) < 0) end++;
        String line = rest.substring(0, end);
        rest = rest.substring(Math.min(end + (rest.startsWith("\r\n", end) ? 2 : 1), rest.length()));
        return line;
    }

    // The start and the end of the next token. If there is none, both are the end of the text.
    private int[] token() {
        int start;
        do {
            Matcher gaps = Pattern.compile(delimiter).matcher(rest());
            start = gaps.lookingAt() ? gaps.end() : 0;
            if (start == rest.length()) continue;
            boolean hasGap = gaps.find(start) && (gaps.end() > start || gaps.find());
            return new int[] {start, hasGap ? gaps.start() : rest.length()};
        } while (ask());
        return new int[] {start, start};
    }

    private String peek() {
        int[] token = token();
        return rest.substring(token[0], token[1]);
    }

    public boolean hasNext() { return token()[0] < rest.length(); }
    public boolean hasNext(String pattern) { return hasNext() && peek().matches(pattern); }
    public boolean hasNextBoolean() { return hasNext(TRUTH); }
    public boolean hasNextInt() { return hasNextWhole(Integer.MAX_VALUE); }
    public boolean hasNextLong() { return hasNextWhole(Long.MAX_VALUE); }
    public boolean hasNextDouble() { return hasNext(real()); }
    public String next() { return next("(?s).*"); }
    public boolean nextBoolean() { return Boolean.parseBoolean(next(TRUTH)); }
    public int nextInt() { return (int) nextWhole(Integer.MAX_VALUE); }
    public long nextLong() { return nextWhole(Long.MAX_VALUE); }
    public double nextDouble() { return Double.parseDouble(plain(next(real()))); }
    public float nextFloat() { return Float.parseFloat(plain(next(real()))); }

    private String digits() { return "(\\d+|[1-9]\\d{0,2}([" + locale.thousands + "]\\d{3})+)"; }
    private String plain(String number) { return number.replace("" + locale.thousands, "").replace(locale.decimals, '.'); }

    private String real() {
        String point = "[" + locale.decimals + "]";
        return "[-+]?((" + digits() + "(" + point + "\\d*)?|" + point + "\\d+)([eE][-+]?\\d+)?|NaN|Infinity)";
    }

    private boolean hasNextWhole(long most) {
        if (!hasNext("[-+]?" + digits())) return false;
        try {
            Number.$parse(plain(peek()), 10, most);
            return true;
        } catch (NumberFormatException tooLarge) {
            return false;
        }
    }

    private long nextWhole(long most) {
        String word = next("[-+]?" + digits());
        try {
            return Number.$parse(plain(word), 10, most);
        } catch (NumberFormatException tooLarge) {
            rest = word + rest;
            throw new InputMismatchException(tooLarge.getMessage());
        }
    }

    // The gap before a token is gone also if the token does not fit.
    public String next(String pattern) {
        int[] token = token();
        String word = rest.substring(token[0], token[1]);
        rest = rest.substring(token[0]);
        if (rest.isEmpty()) throw new NoSuchElementException();
        if (!word.matches(pattern)) throw new InputMismatchException();
        rest = rest.substring(word.length());
        return word;
    }
}

// Only for the separators in numbers.
public final class Locale {
    public static final Locale ROOT = new Locale(',', '.');
    public static final Locale US = ROOT;
    public static final Locale UK = ROOT;
    public static final Locale ENGLISH = ROOT;
    public static final Locale GERMAN = new Locale('.', ',');
    public static final Locale GERMANY = GERMAN;
    char thousands;
    char decimals;

    private Locale(char thousands, char decimals) {
        this.thousands = thousands;
        this.decimals = decimals;
    }
}
