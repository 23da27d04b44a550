public class AbstractShapes {
    abstract static class Shape {
        private static int count;
        protected final int id = ++count;

        abstract double area();

        Shape larger(Shape other) { return area() >= other.area() ? this : other; }

        public String toString() { return getClass().getSimpleName() + id + " " + area(); }
    }

    static class Circle extends Shape {
        private final double radius;

        Circle(double radius) { this.radius = radius; }

        double area() { return Math.PI * radius * radius; }
    }

    static class Rectangle extends Shape {
        protected int width, height;

        Rectangle(int width, int height) {
            this.width = width;
            this.height = height;
        }

        double area() { return width * height; }

        Rectangle doubled() { return new Rectangle(2 * width, 2 * height); }

        public String toString() { return super.toString() + " " + width + "x" + height; }
    }

    static class Square extends Rectangle {
        Square(int side) { super(side, side); }

        Square doubled() { return new Square(2 * width); }

        public String toString() { return "[" + super.toString() + "]"; }
    }

    public void run() {
        Rectangle square = new Square(3);
        Shape[] shapes = {new Circle(1.5), new Rectangle(2, 5), square, square.doubled()};
        Shape best = shapes[0];
        for (Shape shape : shapes) {
            System.out.println(shape);
            best = best.larger(shape);
        }
        System.out.println("largest " + best);
    }
}
