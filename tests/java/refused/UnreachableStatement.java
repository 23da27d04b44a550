public class UnreachableStatement {
    public void run() {
        while (true) {
            System.out.println("again");
        }
        System.out.println("done");
    }
}
