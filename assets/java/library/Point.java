class Point {
    int x, y;

    Point() {}
    Point(int x, int y) { setLocation(x, y); }
    Point(Point other) { setLocation(other.x, other.y); }

    double getX() { return x; }
    double getY() { return y; }
    Point getLocation() { return new Point(x, y); }
    void setLocation(int x, int y) { this.x = x; this.y = y; }
    void move(int x, int y) { setLocation(x, y); }
    void translate(int dx, int dy) { setLocation(x + dx, y + dy); }
    double distance(Point other) { return Math.hypot(x - other.x, y - other.y); }
    boolean equals(Point other) { return other != null && x == other.x && y == other.y; }
    String toString() { return "java.awt.Point[x=" + x + ",y=" + y + "]"; }
}
