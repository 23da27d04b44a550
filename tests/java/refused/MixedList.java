import java.util.List;

public class MixedList {
    public void run() {
        List<Double> lengths = List.of(1, 2.5);
    }
}
