// There is one thread, and nothing interrupts it.
class $Thread {
    static $Thread currentThread() { return new $Thread(); }
    void interrupt() {}
}
