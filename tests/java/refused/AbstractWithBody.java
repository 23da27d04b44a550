public class AbstractWithBody {
    abstract static class Walker {
        abstract void step() {}
    }

    public void run() {}
}
