import java.util.List;

public class PrimitiveTypeArgument {
    public void run() {
        List<int> marks = null;
        System.out.println(marks);
    }
}
