import java.util.*;

public class GenericInvariance {
    public void run() {
        List<Double> marks = new ArrayList<Integer>();
        System.out.println(marks);
    }
}
