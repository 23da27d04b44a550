import java.util.*;

public class RecordFeatures {
    record Point(int x, int y) {
        static final Point ORIGIN = new Point();

        Point() { this(0, 0); }
        double distance(Point other) { return Math.hypot(x - other.x, y - other.y()); }
    }

    record Fraction(int top, int bottom) {
        Fraction {
            if (bottom == 0) throw new ArithmeticException("zero bottom");
            if (bottom < 0) {
                top = -top;
                bottom = -bottom;
            }
        }
    }

    record Pair<A, B>(A first, B second) { }

    record Pupil(String name, double grade, char group, boolean present) {
        public String name() { return name.toUpperCase(); }
    }

    public void run() {
        Point point = new Point(3, 4);
        System.out.println(point + " " + point.distance(Point.ORIGIN));
        System.out.println(point.equals(new Point(3, 4)) + " " + (point == new Point(3, 4)));
        System.out.println(new Fraction(1, -2) + " " + new Pair<>(point, null));
        Pupil pupil = new Pupil("Ada", 2, 'b', true);
        System.out.println(pupil + " " + pupil.name());
        System.out.println(new HashSet<>(List.of(point, new Point(3, 4), new Point())).size());
        System.out.println(new Pair<>(1000, "a").equals(new Pair<>(1000, "a")));
        System.out.println(new Pair<>(1, new int[0]).equals(new Pair<>(1, new int[0])));
        try {
            new Fraction(1, 0);
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
    }
}
