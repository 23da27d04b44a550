public class RecordFieldAssigned {
    record Point(int x, int y) { }

    public void run() {
        Point point = new Point(1, 2);
        point.x = 5;
    }
}
