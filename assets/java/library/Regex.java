package java.util.regex;

$exception PatternSyntaxException extends IllegalArgumentException;

public final class Pattern {
    public static final int CASE_INSENSITIVE = 2;
    public static final int MULTILINE = 8;
    public static final int DOTALL = 32;
    private String written;
    // With its flags.
    private String pattern;

    static native int[] $matches(String pattern, String text, int[] model);
    static native int $groupNumber(String pattern, String name);

    public static Pattern compile(String written) { return compile(written, 0); }
    public static boolean matches(String pattern, CharSequence text) { return compile(pattern).matcher(text).matches(); }
    public static String quote(String text) { return "\\Q" + text + "\\E"; }

    public static Pattern compile(String written, int flags) {
        Pattern made = new Pattern();
        made.written = written;
        made.pattern = ((flags & CASE_INSENSITIVE) != 0 ? "(?i)" : "") + ((flags & MULTILINE) != 0 ? "(?m)" : "")
            + ((flags & DOTALL) != 0 ? "(?s)" : "") + written;
        $groupNumber(made.pattern, "");
        return made;
    }

    public Matcher matcher(CharSequence text) { return new Matcher(pattern, text.toString()); }
    public String pattern() { return written; }
    public String toString() { return written; }
    public String[] split(CharSequence text) { return split(text, 0); }

    public String[] split(CharSequence sequence, int limit) {
        String text = sequence.toString();
        Matcher matcher = matcher(text);
        ArrayList<String> parts = new ArrayList<>();
        int start = 0;
        while ((limit <= 0 || parts.size() < limit - 1) && matcher.find()) {
            if (matcher.end() == 0) continue;
            parts.add(text.substring(start, matcher.start()));
            start = matcher.end();
        }
        parts.add(text.substring(start));
        int count = parts.size();
        while (limit == 0 && start > 0 && count > 0 && parts.get(count - 1).isEmpty()) count--;
        return Arrays.copyOf(parts.toArray(new String[0]), count);
    }
}

public final class Matcher {
    private String pattern;
    private String text;
    // The number of groups, and then for each match the start and the end of each group.
    private int[] found;
    // Where the present match begins in there; 0 for none.
    private int present;
    private int coming;

    Matcher(String pattern, String text) {
        this.pattern = pattern;
        this.text = text;
    }

    public static String quoteReplacement(String text) { return text.replace("\\", "\\\\").replace("$", "\\$"); }

    private void search(String wanted) {
        found = Pattern.$matches(wanted, text, new int[0]);
        coming = 1;
    }

    public boolean find() {
        if (found == null) search(pattern);
        present = coming < found.length ? coming : 0;
        coming += 2 * found[0];
        return present != 0;
    }

    public boolean matches() {
        search("\\A(?:" + pattern + ")\\z");
        return find();
    }

    public boolean lookingAt() {
        search("\\A(?:" + pattern + ")");
        return find();
    }

    public Matcher reset() {
        found = null;
        present = 0;
        return this;
    }

    public Matcher reset(CharSequence other) {
        text = other.toString();
        return reset();
    }

    public int groupCount() { return Pattern.$matches(pattern, "", new int[0])[0] - 1; }
    public int start() { return start(0); }
    public int end() { return end(0); }
    public int start(int group) { return found[place(group)]; }
    public int end(int group) { return found[place(group) + 1]; }
    public String group() { return group(0); }
    public String group(int group) { return place(group) > 0 && start(group) < 0 ? null : text.substring(start(group), end(group)); }
    public String replaceAll(String with) { return replaced(with, true); }
    public String replaceFirst(String with) { return replaced(with, false); }

    public String group(String name) {
        int number = Pattern.$groupNumber(pattern, name);
        if (number < 0) throw new IllegalArgumentException("No group with name <" + name + ">");
        return group(number);
    }

    private int place(int group) {
        if (present == 0) throw new IllegalStateException("No match found");
        if (group < 0 || group >= found[0]) throw new IndexOutOfBoundsException("No group " + group);
        return present + 2 * group;
    }

    private String replaced(String with, boolean all) {
        StringBuilder result = new StringBuilder();
        int done = 0;
        reset();
        while (find()) {
            result.append(text.substring(done, start()));
            expand(with, result);
            done = end();
            if (!all) break;
        }
        return result.append(text.substring(done)).toString();
    }

    private void expand(String with, StringBuilder result) {
        for (int at = 0; at < with.length(); at++) {
            char sign = with.charAt(at);
            if (sign != '\\' && sign != '$') {
                result.append(sign);
            } else if (++at == with.length()) {
                throw new IllegalArgumentException(sign == '$' ? "Illegal group reference: group index is missing" : "character to be escaped is missing");
            } else if (sign == '\\') {
                result.append(with.charAt(at));
            } else if (with.charAt(at) == '{') {
                int end = with.indexOf('}', at);
                result.append(Objects.toString(group(with.substring(at + 1, end)), ""));
                at = end;
            } else {
                int number = Character.digit(with.charAt(at), 10);
                if (number < 0) throw new IllegalArgumentException("Illegal group reference");
                int second = at + 1 < with.length() ? Character.digit(with.charAt(at + 1), 10) : -1;
                if (second >= 0 && 10 * number + second < found[0]) {
                    number = 10 * number + second;
                    at++;
                }
                result.append(Objects.toString(group(number), ""));
            }
        }
    }
}
