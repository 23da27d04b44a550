class $String {
    static char[] toCharArray(String text) {
        char[] letters = new char[text.length()];
        for (int at = 0; at < letters.length; at++) letters[at] = text.charAt(at);
        return letters;
    }

    static String valueOf(char[] letters) {
        String text = "";
        for (char letter : letters) text += letter;
        return text;
    }

    static String join(String between, String[] parts) {
        String text = "";
        for (int at = 0; at < parts.length; at++) text += (at > 0 ? between : "") + parts[at];
        return text;
    }

    // The separator is plain text, or one sign behind a backslash.
    static String[] split(String text, String pattern) {
        boolean escaped = pattern.length() == 2 && pattern.charAt(0) == '\\' && !Character.isLetter(pattern.charAt(1));
        String separator = escaped ? pattern.substring(1) : pattern;
        for (char sign : toCharArray(escaped ? "" : "\\.[]{}()*+?^$|")) {
            if (pattern.indexOf(sign) >= 0) throw new UnsupportedOperationException("regular expressions are not supported");
        }
        String[] parts = new String[text.length() + 1];
        int count = 0, kept = text.isEmpty() ? 1 : 0;
        for (int start = 0; start <= text.length(); ) {
            int end = separator.isEmpty() ? start + 1 : text.indexOf(separator, start);
            parts[count++] = text.substring(start, end < 0 || end > text.length() ? text.length() : end);
            if (!parts[count - 1].isEmpty()) kept = count;
            start = end < 0 ? text.length() + 1 : end + separator.length();
        }
        String[] result = new String[kept];
        for (int at = 0; at < kept; at++) result[at] = parts[at];
        return result;
    }
}
