import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class RegularExpressions {
    void show(String[] parts) { System.out.println(parts.length + " " + Arrays.toString(parts)); }

    public void run() {
        show(",a,,b,,".split(","));
        show(",a,,b,,".split(",", -1));
        show("a=b=c".split("=", 2));
        show(" two  words ".split("\\s+"));
        show("1.2".split("."));
        show("a|b".split("|"));
        show("".split(","));
        show("camelCaseName".split("(?=[A-Z])"));
        for (String mail : new String[] {"a.b@school.org", "a@b", "a b@c.de"}) {
            System.out.println(mail.matches("[\\w.]+@\\w+\\.(org|[a-z]{2})"));
        }
        System.out.println("Ada Lovelace".replaceAll("(\\w+) (\\w+)", "$2, $1"));
        System.out.println("aaabccdd".replaceAll("(.)\\1+", "$1"));
        System.out.println("baac".replaceAll("a*", "-"));
        System.out.println("<b>x</b>".replaceAll("<.+?>", "") + "<b>x</b>".replaceAll("<.+>", "!"));
        System.out.println("Größe 42!".replaceAll("[^\\p{L}]", "_").replaceFirst("(?i)g", "\\$"));
        Pattern date = Pattern.compile("(\\d{1,2})\\.(\\d\\d)\\.(?<year>\\d{4})?");
        Matcher matcher = date.matcher("from 1.09.2023 to 24.12. only");
        while (matcher.find()) {
            System.out.println(matcher.group() + " " + matcher.start() + "-" + matcher.end());
            System.out.println(matcher.group(1) + " " + matcher.group("year"));
        }
        System.out.println(matcher.groupCount() + " " + matcher.matches());
        Pattern cat = Pattern.compile("\\bcat\\b", Pattern.CASE_INSENSITIVE);
        System.out.println(cat.matcher("Cat concat cat.").replaceAll("dog"));
        try {
            cat.matcher("cat").group();
        } catch (IllegalStateException e) {
            System.out.println(e);
        }
    }
}
