import java.util.*;
import java.util.regex.*;

public class Patterns extends Walk {
    private String atom(int depth) {
        return switch (below(depth > 0 ? 9 : 7)) {
            case 0, 1, 2 -> oneOf("a", "b", "A", "ä", "1", " ", ",", "-", "]", "}", "\\.", "\\|", "\\Q.*\\E", "\\n");
            case 3, 4 -> oneOf(".", "\\d", "\\w", "\\W", "\\s", "\\S", "\\p{L}", "\\p{Upper}", "\\p{Punct}", "\\h");
            case 5, 6 -> "[" + oneOf("", "", "^") + oneOf("a", "a-c", "A-Z", "]", "ä") + several(2, "b", "1-5", "\\d", "\\s", ".", "ü", "\\]") + oneOf("", "", "-") + "]";
            default -> oneOf("(", "(", "(?:", "(?i:") + atom(depth - 1) + sequence(depth - 1) + oneOf("", "|" + atom(0)) + ")";
        };
    }

    private String sequence(int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int count = below(3); count > 0; count--) {
            if (below(6) == 0) pattern.append(oneOf("^", "$", "\\b", "(?=a)", "(?!b)", "(?<=a)", "(?<! )"));
            else pattern.append(atom(depth)).append(below(2) == 0 ? "" : oneOf("*", "+", "?", "{2}", "{1,2}", "*?", "+?", "++"));
        }
        return pattern.toString();
    }

    void round() {
        for (int step = 0; step < 10; step++) {
            String flags = oneOf("", "", "", "(?i)", "(?iu)", "(?m)", "(?s)");
            String sound = flags + sequence(2) + oneOf("", "", "", "|" + sequence(0));
            String pattern = below(12) == 0 ? oneOf("*", "+", "?", "(", "a)", "[", "[a", "a**", "a{", "a{2", "a{2,1}", "[b-a]", "\\y", "(a)\\1") : sound;
            String text = several(7, "a", "a", "b", "A", "ä", "Ä", "1", " ", ",", ".", "-", "\n", "\r\n", "]", "|");
            note("/" + pattern + "/ '" + text + "'");
            switch (below(5)) {
                case 0 -> ask("matches", () -> text.matches(pattern) + " " + Pattern.compile(pattern).matcher(text).lookingAt());
                case 1 -> ask("split", () -> Arrays.toString(text.split(pattern, below(4) - 1)));
                case 2 -> ask("replaceAll", () -> text.replaceAll(pattern, oneOf("<$0>", "-", "\\$", "$9", "$")));
                case 3 -> ask("replaceFirst", () -> text.replaceFirst(pattern, "<$0>"));
                default -> act("find", () -> {
                    Matcher matcher = Pattern.compile(pattern).matcher(text);
                    while (matcher.find()) note(matcher.start() + "-" + matcher.end() + " of " + matcher.groupCount());
                    // What `group` does after the last match changed with JDK 20.
                    matcher.reset().group();
                });
            }
        }
    }
}
