public class WrapperHelpers {
    void parse(String text) {
        try {
            System.out.print(Integer.parseInt(text));
        } catch (NumberFormatException e) {
            System.out.print(e.getMessage());
        }
        try {
            System.out.println(" | " + Double.parseDouble(text));
        } catch (NumberFormatException e) {
            System.out.println(" | " + e.getMessage());
        }
    }

    public void run() {
        String[] inputs = {"+007", "-0", " 4", "", "1e3", "2,5", ".5", "3d", "2147483648"};
        for (String input : inputs) parse(input);
        for (char c : "aZ7 _é".toCharArray()) {
            System.out.print(Character.isLetter(c) + " " + Character.isDigit(c) + " ");
            System.out.print(Character.isUpperCase(c) + " " + Character.isWhitespace(c) + " ");
            System.out.println(Character.toUpperCase(c) + " " + Character.getNumericValue(c));
        }
        System.out.println(Character.forDigit(11, 16) + " " + Character.digit('f', 16));
        System.out.println(Character.compare('a', 'd') + " " + Integer.compare(1, 4));
        System.out.println(Integer.toBinaryString(-6) + " " + Integer.toHexString(255));
        System.out.println(Integer.toString(-35, 2) + " " + Integer.parseInt("-ff", 16));
        System.out.println(Integer.bitCount(255) + " " + Integer.highestOneBit(100));
        System.out.println(Integer.signum(-8) + " " + Integer.MIN_VALUE + " " + Long.MAX_VALUE);
        System.out.println(Long.parseLong("12345678901") + " " + Long.toHexString(-1L));
        System.out.println(Double.MAX_VALUE + " " + Double.MIN_VALUE + " " + Float.MAX_VALUE);
        System.out.println(Double.compare(0.0, -0.0) + " " + Double.isNaN(0.0 / 0));
        System.out.println(Double.valueOf("3.99").intValue() + " " + Boolean.parseBoolean("True"));
        try {
            Integer.parseInt("102", 2);
        } catch (NumberFormatException e) {
            System.out.println(e);
        }
    }
}
