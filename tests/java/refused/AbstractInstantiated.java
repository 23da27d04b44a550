public class AbstractInstantiated {
    abstract static class Shape { }

    public void run() {
        Shape shape = new Shape();
    }
}
