import java.util.*;

public class Strings extends Walk {
    private String text(int most) {
        return several(most, "a", "b", "A", "ab", " ", "ä", "Ö", "ß", "1", "-", ".", "\t", "\n", "\u00a0", "\ud83d\udc1e");
    }

    void round() {
        StringBuilder builder = new StringBuilder(text(5));
        for (int step = 0; step < 8; step++) {
            callOnString(text(6));
            callOnBuilder(builder);
            note(builder);
        }
        char letter = (char) (below(3) == 0 ? below(0x250) : below(128));
        note((int) letter + ":" + Character.isLetter(letter) + Character.isDigit(letter) + Character.isWhitespace(letter)
            + Character.isUpperCase(letter) + Character.isLowerCase(letter) + Character.isSpaceChar(letter)
            + Character.toUpperCase(letter) + Character.toLowerCase(letter) + Character.getNumericValue(letter));
        String number = several(4, "1", "0", "42", "-", "+", ".", "e", " ", "2147483647", "f", "NaN", ",");
        ask("parseInt " + number, () -> Integer.parseInt(number));
        ask("parseByte", () -> Byte.parseByte(number));
        showsMessages = false;
        ask("parseDouble", () -> (float) Double.parseDouble(number) == 0 ? "zero" : String.format("%.6e", Double.parseDouble(number)));
        showsMessages = true;
        scan(several(9, "1", "20", "-3", "4.5", "1,000", "x", "true", " ", " ", "\n", "\r\n", ",", "99999999999", "NaN"));
    }

    private void callOnString(String text) {
        String part = text(1);
        int from = below(8) - 1;
        int to = below(8);
        note("'" + text + "' '" + part + "' " + from + " " + to);
        switch (below(14)) {
            case 0 -> ask("substring", () -> text.substring(from, to) + text.substring(from));
            case 1 -> ask("charAt", () -> text.charAt(from) + " " + text.codePointAt(from));
            case 2 -> ask("indexOf", () -> text.indexOf(part, from) + " " + text.lastIndexOf(part, from) + " " + text.indexOf(0x1f41e));
            case 3 -> ask("case", () -> text.toUpperCase() + text.toLowerCase());
            case 4 -> ask("trim", () -> text.trim() + "|" + text.strip() + "|" + text.stripTrailing() + "|" + text.isBlank());
            case 5 -> ask("compare", () -> text.compareTo(part) + " " + Integer.signum(text.compareToIgnoreCase(part)) + " " + text.equalsIgnoreCase(part));
            case 6 -> ask("replace", () -> text.replace(part, "<>") + text.replace('a', 'b'));
            case 7 -> ask("starts", () -> text.startsWith(part, from) + " " + text.endsWith(part) + " " + text.contains(part));
            case 8 -> ask("region", () -> text.regionMatches(from, part, 0, to - 2));
            case 9 -> ask("repeat", () -> part.repeat(from));
            case 10 -> ask("indent", () -> text.indent(from - 1));
            case 11 -> ask("valueOf", () -> String.valueOf(text.toCharArray(), from, to));
            case 12 -> ask("join", () -> String.join(part, text.split(" ", from)));
            default -> ask("hash", () -> text.hashCode() + " " + Character.toString(0x1f41e + to));
        }
    }

    private void callOnBuilder(StringBuilder builder) {
        String part = text(2);
        int from = below(8) - 1;
        int to = below(9);
        note(from + " " + to);
        switch (below(10)) {
            case 0 -> ask("append", () -> builder.append(part).append(to).append((char) ('a' + to)).length());
            case 1 -> act("append a part", () -> builder.append(part, from, to));
            case 2 -> act("insert", () -> builder.insert(from, part));
            case 3 -> act("delete", () -> builder.delete(from, to));
            case 4 -> act("deleteCharAt", () -> builder.deleteCharAt(from));
            case 5 -> act("replace", () -> builder.replace(from, to, part));
            case 6 -> act("setLength", () -> builder.setLength(from));
            case 7 -> act("setCharAt", () -> builder.setCharAt(from, 'x'));
            case 8 -> ask("substring", () -> builder.substring(from, to) + builder.indexOf(part, from));
            default -> act("reverse", builder::reverse);
        }
    }

    private void scan(String text) {
        String delimiter = oneOf(null, null, null, ",", "\\s*,\\s*", "", "\n");
        note("scan '" + text + "' by " + delimiter);
        Scanner scanner = new Scanner(text).useLocale(below(4) == 0 ? Locale.GERMANY : Locale.US);
        if (delimiter != null) scanner.useDelimiter(delimiter);
        for (int step = 0; step < 6; step++) {
            switch (below(7)) {
                case 0 -> ask("nextInt", scanner::nextInt);
                case 1 -> ask("nextDouble", () -> (float) scanner.nextDouble() % 1000);
                case 2 -> ask("nextLine", scanner::nextLine);
                case 3 -> ask("nextLong", scanner::nextLong);
                case 4 -> ask("has", () -> scanner.hasNext() + " " + scanner.hasNextInt() + " " + scanner.hasNextDouble() + " " + scanner.hasNextLine());
                default -> ask("next", () -> scanner.next());
            }
        }
    }
}
