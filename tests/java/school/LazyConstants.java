public class LazyConstants {
    static class Settings {
        static final int MAX = 4 * 5;
        static final String TITLE = "Game " + MAX;
        static final Integer BOXED = 3;
        static { System.out.println("Settings loaded"); }
    }

    static class Base {
        static int count = 1;
        static { System.out.println("Base loaded"); }
    }

    static class Derived extends Base {
        static { System.out.println("Derived loaded"); }
        static void touch() { count++; }
    }

    static class Single {
        static final Single INSTANCE = new Single();
        static int created = 10;
        static int plain;

        Single() {
            created++;
            plain++;
        }
    }

    public void run() {
        System.out.println(Settings.MAX + " " + Settings.TITLE);
        Settings[] many = new Settings[2];
        System.out.println(many.length);
        System.out.println(Settings.BOXED);
        System.out.println(Derived.count);
        Derived.touch();
        System.out.println(Single.created + " " + Single.plain);
        final String fixed = "Ga";
        String loose = "Ga";
        System.out.println((fixed + "me 20") == Settings.TITLE);
        System.out.println((loose + "me 20") == Settings.TITLE);
        final int small = 65;
        char letter = small;
        byte tiny = small + 1;
        System.out.println(letter + " " + tiny);
    }
}
