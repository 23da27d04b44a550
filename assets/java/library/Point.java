package java.awt;

public class Point {
    public int x;
    public int y;

    public Point() {}
    public Point(int x, int y) { move(x, y); }
    public Point(Point other) { move(other.x, other.y); }

    public double getX() { return x; }
    public double getY() { return y; }
    public Point getLocation() { return new Point(x, y); }
    public Object clone() { return getLocation(); }
    public void setLocation(Point other) { move(other.x, other.y); }
    public void setLocation(int x, int y) { move(x, y); }
    public void translate(int dx, int dy) { move(x + dx, y + dy); }
    public double distance(Point other) { return distance(other.x, other.y); }
    public double distance(double a, double b) { return Math.sqrt((x - a) * (x - a) + (y - b) * (y - b)); }
    public boolean equals(Object other) { return other instanceof Point point && x == point.x && y == point.y; }
    public int hashCode() { return Long.hashCode(Double.doubleToLongBits(x) ^ Double.doubleToLongBits(y) * 31); }
    public String toString() { return getClass().getName() + "[x=" + x + ",y=" + y + "]"; }

    public void move(int x, int y) {
        this.x = x;
        this.y = y;
    }
}
