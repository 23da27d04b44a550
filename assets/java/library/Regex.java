package java.util.regex;

$exception PatternSyntaxException extends IllegalArgumentException;

public final class Pattern {
    public static final int CASE_INSENSITIVE = 2;
    public static final int MULTILINE = 8;
    public static final int DOTALL = 32;
    public static final int UNICODE_CASE = 64;
    private String written;
    private int flags;

    // The number of groups, and then for each match the start and the end of each group.
    // `anchors` is one of the Matcher's constants.
    static native int[] $search(String written, int flags, int anchors, String text, int from, int[] model);
    static native int $groupCount(String written, int flags);
    static native int $groupNumber(String written, int flags, String name);

    public static Pattern compile(String written) { return compile(written, 0); }
    public static boolean matches(String pattern, CharSequence text) { return compile(pattern).matcher(text).matches(); }
    public static String quote(String text) { return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E"; }

    public static Pattern compile(String written, int flags) {
        $groupCount(written, flags);
        Pattern made = new Pattern();
        made.written = written;
        made.flags = flags;
        return made;
    }

    public Matcher matcher(CharSequence text) { return new Matcher(written, flags, text.toString()); }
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
    private static final int ANYWHERE = 0;
    private static final int AT_START = 1;
    private static final int WHOLE = 2;
    private String pattern;
    private int flags;
    private String text;
    // All matches are found at once, and taken one by one.
    private int[] batch;
    private int taken;
    // Of the present match: the start and the end of each group.
    private int[] found;
    // Where `find` goes on. After an empty match that is one further.
    private int next;
    // Up to here the text has gone into a replacement.
    private int appended;

    Matcher(String pattern, int flags, String text) {
        this.pattern = pattern;
        this.flags = flags;
        this.text = text;
    }

    public static String quoteReplacement(String text) { return text.replace("\\", "\\\\").replace("$", "\\$"); }

    private boolean search(int anchors, int from) {
        batch = Pattern.$search(pattern, flags, anchors, text, from, new int[0]);
        taken = 1;
        boolean isFound = takeNext();
        if (anchors != ANYWHERE) batch = null;
        return isFound;
    }

    private boolean takeNext() {
        found = taken == batch.length ? null : Arrays.copyOfRange(batch, taken, taken += 2 * batch[0]);
        if (found != null) next = found[0] == found[1] ? found[1] + 1 : found[1];
        return found != null;
    }

    public boolean find() { return batch == null ? search(ANYWHERE, next) : takeNext(); }
    public boolean matches() { return search(WHOLE, 0); }
    public boolean lookingAt() { return search(AT_START, 0); }

    public boolean find(int from) {
        if (from < 0 || from > text.length()) throw new IndexOutOfBoundsException("Illegal start index");
        return reset().search(ANYWHERE, from);
    }

    public Matcher reset() {
        found = batch = null;
        next = appended = 0;
        return this;
    }

    public Matcher reset(CharSequence other) {
        text = other.toString();
        return reset();
    }

    public int groupCount() { return Pattern.$groupCount(pattern, flags); }
    public int start() { return start(0); }
    public int end() { return end(0); }
    public int start(int group) { return found[place(group, "No match available")]; }
    public int end(int group) { return found[place(group, "No match available") + 1]; }
    public String group() { return group(0); }
    public String replaceAll(String with) { return replaced(with, true); }
    public String replaceFirst(String with) { return replaced(with, false); }

    public String group(String name) {
        int number = Pattern.$groupNumber(pattern, flags, name);
        if (number < 0) throw new IllegalArgumentException("No group with name <" + name + ">");
        return group(number);
    }

    public String group(int group) {
        int at = place(group, "No match found");
        return found[at] < 0 ? null : text.substring(found[at], found[at + 1]);
    }

    private int place(int group, String withoutMatch) {
        if (found == null) throw new IllegalStateException(withoutMatch);
        if (group < 0 || 2 * group >= found.length) throw new IndexOutOfBoundsException("No group " + group);
        return 2 * group;
    }

    public Matcher appendReplacement(StringBuilder result, String with) {
        int start = start();
        StringBuilder expanded = new StringBuilder();
        expand(with, expanded);
        result.append(text, appended, start).append(expanded);
        appended = end();
        return this;
    }

    public StringBuilder appendTail(StringBuilder result) { return result.append(text.substring(appended)); }

    private String replaced(String with, boolean all) {
        StringBuilder result = new StringBuilder();
        reset();
        while (find()) {
            appendReplacement(result, with);
            if (!all) break;
        }
        return appendTail(result).toString();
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
                if (end < 0) throw new IllegalArgumentException("named capturing group is missing trailing '}'");
                result.append(Objects.toString(group(with.substring(at + 1, end)), ""));
                at = end;
            } else {
                int number = Character.digit(with.charAt(at), 10);
                if (number < 0) throw new IllegalArgumentException("Illegal group reference");
                int second = at + 1 < with.length() ? Character.digit(with.charAt(at + 1), 10) : -1;
                if (second >= 0 && 10 * number + second <= groupCount()) {
                    number = 10 * number + second;
                    at++;
                }
                result.append(Objects.toString(group(number), ""));
            }
        }
    }
}
