import static java.lang.Math.sqrt;

public class MathFunctions {
    double roundTo(double value, int places) {
        double factor = Math.pow(10, places);
        return Math.round(value * factor) / factor;
    }

    public void run() {
        for (double value : new double[] {2.5, -2.5, 3.5, -0.4, 0.49999999999999994}) {
            System.out.print(Math.round(value) + " " + Math.rint(value) + " ");
            System.out.println(Math.floor(value) + " " + Math.ceil(value));
        }
        System.out.println(roundTo(Math.PI, 3) + " " + Math.round(12.345 * 100) / 100);
        System.out.println(-7 / 2 + " " + -7 % 2 + " " + -7.5 % 2);
        System.out.println(Math.floorDiv(-7, 2) + " " + Math.floorMod(-7, 2));
        System.out.println(Math.abs(Integer.MIN_VALUE) + " " + Math.abs(-0.0));
        System.out.println(Math.max(1, 2L) + " " + Math.min(1, 2.0) + " " + Math.max('a', 1));
        System.out.println(sqrt(2) + " " + sqrt(-1) + " " + Math.cbrt(27));
        System.out.println(Math.pow(2, 31) + " " + (int) Math.pow(2, 31) + " " + Math.pow(0, 0));
        System.out.println(Math.log10(1000) + " " + Math.log(0) + " " + Math.signum(-3));
        System.out.println(roundTo(Math.sin(Math.toRadians(30)), 9));
        System.out.println(roundTo(Math.toDegrees(Math.atan2(1, -1)), 9));
        System.out.println(roundTo(Math.exp(2), 9));
        System.out.println(0.1 + 0.2);
        System.out.println(0.1f + 0.2f);
        System.out.println(0.1f + 0.2);
        System.out.println(9999999.0 + " " + 1e7 + " " + 0.001 + " " + 0.0001 + " " + 100f / 3);
        try {
            Math.multiplyExact(100_000, 100_000);
        } catch (ArithmeticException e) {
            System.out.println(e.getMessage());
        }
        try {
            Math.addExact(Long.MAX_VALUE, 1);
        } catch (ArithmeticException e) {
            System.out.println(e.getMessage());
        }
    }
}
