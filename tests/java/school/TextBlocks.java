public class TextBlocks {
    void show(String text) {
        System.out.println(text.replace(' ', '.').replace("\n", "|") + " " + text.length());
    }

    public void run() {
        show("""
            Menu
              1 "Start"

              2 End
            """);
        show("""
            no newline at the end""");
        show("""
              indented
                more
            """);
        show("""
            joined \
            line
            kept\s
            tab\there\nand \""" quotes \\
            """);
        show("""
            """);
        show("""
            Name: %s
            Mark: %.1f
            """.formatted("Ada", 1.25));
        String same = """
            abc""";
        System.out.println(same == "abc");
        show("a\n  b".indent(2));
        show("Gr\u00fc\u00dfe \101 \"x\" \'y\'");
        for (String line : """
            één
            twee
            """.split("\n")) show(line);
    }
}
