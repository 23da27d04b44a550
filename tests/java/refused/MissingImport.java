public class MissingImport {
    public void run() {
        ArrayList<String> names = null;
        System.out.println(names);
    }
}
