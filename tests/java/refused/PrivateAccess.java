public class PrivateAccess {
    public void run() {
        System.out.println(new PrivateAccessSafe().code);
    }
}

class PrivateAccessSafe {
    private int code = 1234;
}
