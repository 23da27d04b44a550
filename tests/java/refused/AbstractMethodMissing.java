public class AbstractMethodMissing {
    abstract class Shape { abstract double area(); }

    class Circle extends Shape { }

    public void run() {
        System.out.println(new Circle().area());
    }
}
