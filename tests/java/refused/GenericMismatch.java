import java.util.ArrayList;

public class GenericMismatch {
    public void run() {
        ArrayList<String> names = new ArrayList<>();
        names.add(42);
    }
}
