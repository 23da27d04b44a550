package java.util;

// On `System.in`, each line comes from the input dialog.
public final class Scanner implements AutoCloseable {
    private String rest = "";
    private boolean asks;
    private boolean isClosed;
    private String delimiter = "\\s+";
    private Locale locale = Locale.ROOT;

    public Scanner(String text) { rest = text; }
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
        int end = rest.indexOf('\n');
        String line = end < 0 ? rest : rest.substring(0, end);
        rest = end < 0 ? "" : rest.substring(end + 1);
        return line.endsWith("\r") ? line.substring(0, line.length() - 1) : line;
    }

    // The start and the end of the next token; null if there is none.
    private int[] token() {
        do {
            Matcher gaps = Pattern.compile(delimiter).matcher(rest());
            boolean hasGap = gaps.find();
            int start = hasGap && gaps.start() == 0 ? gaps.end() : 0;
            if (hasGap && gaps.start() == 0) hasGap = gaps.find();
            if (start < rest.length()) return new int[] {start, hasGap ? gaps.start() : rest.length()};
        } while (ask());
        return null;
    }

    private String peek() {
        int[] token = token();
        if (token == null) throw new NoSuchElementException();
        return rest.substring(token[0], token[1]);
    }

    public boolean hasNext() { return token() != null; }
    public boolean hasNext(String pattern) { return hasNext() && peek().matches(pattern); }
    public boolean hasNextBoolean() { return hasNext("(?i)true|false"); }
    public boolean hasNextInt() { return hasNextLong() && Math.abs(Double.parseDouble(ungrouped(peek())) + 0.5) < 2147483648.0; }
    public boolean hasNextLong() { return hasNext("[-+]?(\\d{1,19}|\\d{1,3}([" + locale.thousands + "]\\d{3}){1,6})") && Math.abs(Double.parseDouble(ungrouped(peek()))) <= Long.MAX_VALUE; }
    public boolean hasNextDouble() { return hasNext("[-+]?(\\d+[" + locale.decimals + "]?\\d*|[" + locale.decimals + "]\\d+)([eE][-+]?\\d+)?"); }
    public boolean nextBoolean() { return Boolean.parseBoolean(nextIf(hasNextBoolean())); }
    public int nextInt() { return Integer.parseInt(ungrouped(nextIf(hasNextInt()))); }
    public long nextLong() { return Long.parseLong(ungrouped(nextIf(hasNextLong()))); }
    public double nextDouble() { return Double.parseDouble(nextIf(hasNextDouble()).replace(',', '.')); }
    public float nextFloat() { return (float) nextDouble(); }

    private String ungrouped(String number) { return number.replace("" + locale.thousands, ""); }

    public String next() {
        String word = peek();
        rest = rest.substring(token()[1]);
        return word;
    }

    private String nextIf(boolean fits) {
        if (fits) return next();
        throw new InputMismatchException(peek().matches("[-+]?\\d+") ? "For input string: \"" + peek() + "\"" : null);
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
