class $Order {
    static boolean isBefore(long a, long b) { return a < b; }
    static boolean isBefore(double a, double b) { return a < b; }
    static boolean isBefore(boolean a, boolean b) { return !a && b; }
    static boolean isBefore(String a, String b) { return a.compareTo(b) < 0; }
}
