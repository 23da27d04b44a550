public class StringBuilderEdits {
    String compress(String text) {
        StringBuilder result = new StringBuilder();
        for (int start = 0, end = 0; start < text.length(); start = end) {
            while (end < text.length() && text.charAt(end) == text.charAt(start)) end++;
            result.append(end - start).append(text.charAt(start));
        }
        return result.toString();
    }

    void change(StringBuilder builder) {
        builder.append('!');
        builder = new StringBuilder("other");
        builder.append('?');
    }

    public void run() {
        System.out.println(compress("aaabccdddd"));
        StringBuilder text = new StringBuilder("Java");
        text.append(17).append(' ').append(1.0f).append(true).append('a' + 1);
        System.out.println(text + " " + text.length());
        System.out.println(text.insert(0, 2.5).insert(3, "--"));
        System.out.println(text.delete(11, 100).deleteCharAt(0));
        System.out.println(text.replace(0, 4, "I like "));
        text.setCharAt(0, 'U');
        change(text);
        System.out.println(text.indexOf("a") + " " + text.lastIndexOf("a") + text.substring(7));
        System.out.println(text.reverse());
        text.setLength(3);
        System.out.println(text.append((String) null).append(new char[] {'o', 'k'}));
        StringBuilder first = new StringBuilder("x"), second = new StringBuilder("x");
        System.out.println(first.equals(second) + " " + "x".equals(first));
        System.out.println(first.compareTo(second) + " " + "x".contentEquals(first));
        System.out.println(new StringBuilder('a').length());
        try {
            first.deleteCharAt(1);
        } catch (StringIndexOutOfBoundsException e) {
            System.out.println(e.getMessage());
        }
    }
}
