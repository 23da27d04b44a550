import java.util.List;

public class StringMethods {
    String initials(String name) {
        String result = "";
        for (String part : name.trim().split(" ")) result += part.charAt(0);
        return result;
    }

    public void run() {
        String text = "Hello, World";
        System.out.println(initials(" Grace Brewster Hopper "));
        System.out.println(text.substring(7) + text.substring(0, 5) + text.substring(12));
        System.out.println(text.indexOf('o') + " " + text.indexOf("o", 5) + " " + text.indexOf(""));
        System.out.println(text.lastIndexOf('l', 9) + " " + text.indexOf("x", 99));
        System.out.println(text.startsWith("World", 7) + " " + text.endsWith(""));
        System.out.println(text.replace('l', 'L') + "aaa".replace("aa", "b"));
        System.out.println("ab".replace("", "-") + "a.b".replace(".", "$"));
        System.out.println("apple".compareTo("apply") + " " + "app".compareTo("apple"));
        System.out.println("Zoo".compareTo("ant") + " " + "Zoo".compareToIgnoreCase("ant"));
        System.out.println("Straße".toUpperCase() + " " + "ÄÖÜ".equalsIgnoreCase("äöü"));
        System.out.println("[" + " a ".stripLeading() + "|" + "\ta\n".strip() + "]");
        System.out.println(" ".isEmpty() + " " + " ".isBlank() + " " + "ab".repeat(3));
        System.out.println(String.join("/", "a", "b") + String.join("+", List.of("c", "d")));
        char[] letters = text.toCharArray();
        letters[0] = 'J';
        System.out.println(new String(letters, 0, 5) + String.valueOf(letters) + text);
        String copy = new String(text);
        System.out.println((copy == text) + " " + (copy.intern() == text));
        System.out.println((text.trim() == text) + " " + (text.substring(0, 1) == "H"));
        System.out.println(1 + 2 + "3" + 4 + 5 + 'a' + (char) 98 + null + 1.0);
        String missing = null;
        missing += 1 + 2;
        System.out.println(missing);
        String smile = "a😀";
        System.out.println(smile.length() + " " + smile.codePointAt(1));
        text.toLowerCase();
        System.out.println(text.concat("!") + text.contains("world"));
    }
}
