public class Texts extends JavaKaraProgram {
    public void myProgram() {
        String s = "Grüße, Kara", none = null, part = "Ka";
        System.out.println(s.length() + " " + s.charAt(2) + s.substring(7) + s.substring(0, 3) + s.indexOf('a') + s.indexOf("ra") + s.lastIndexOf('a') + s.indexOf("a", 9) + s.indexOf('x'));
        System.out.println(s.toUpperCase() + s.toLowerCase() + "  x ".trim() + s.replace('a', 'o') + s.replace("Kara", "") + "ab".repeat(3) + "".isEmpty());
        System.out.println(s.contains("üß") + " " + s.startsWith("Gr") + s.endsWith("x") + "a".compareTo("c") + "ab".compareTo("a") + "AB".equalsIgnoreCase("ab") + s.equals(none) + s.hashCode());
        System.out.println(("Kara" == "Ka" + "ra") + " " + ("Kara" == part + "ra") + " " + "Kara".equals(part + "ra") + " " + (new String(s) == s) + " " + (none == null));
        System.out.println(1 + 2 + "3" + 4 + 5 + none + true + 'c' + 1.0f + 2L);
        none += 1;
        none += 'x';
        System.out.println(none + "\t\"\\\101\u0042" + '\'');
        System.out.println(String.valueOf(1.5) + String.valueOf('c') + String.valueOf(false) + String.valueOf(s.toCharArray()) + new String(new char[] {'o', 'k'}));
        System.out.println(String.format("%5d|%-5s|%05d|%.2f|%c|%b|%x|%%|%+d", 42, "ab", -42, 0.125, 'z', true, 255, 3));
        System.out.printf("%s and %s%n", 1.5, part);
        System.out.println(String.join("+", "a,b,,c,,".split(",")) + "abc".split("").length + "1.2".split("\\.")[1] + "".split(",").length);
        System.out.println(Character.isDigit('7') + " " + Character.isLetter('ü') + Character.toUpperCase('q') + ('7' - '0') + new StringBuilder("ab").append(1).append('c').reverse());
    }
}
