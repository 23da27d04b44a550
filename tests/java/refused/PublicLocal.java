public class PublicLocal {
    public void run() {
        public int steps = 1;
    }
}
