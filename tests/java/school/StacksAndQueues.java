import java.util.*;

public class StacksAndQueues {
    boolean balanced(String text) {
        Stack<Character> open = new Stack<>();
        for (char c : text.toCharArray()) {
            if ("([{".indexOf(c) >= 0) {
                open.push(c);
            } else if (open.empty() || open.pop() != "([{".charAt(")]}".indexOf(c))) {
                return false;
            }
        }
        return open.isEmpty();
    }

    public void run() {
        System.out.println(balanced("([]{})") + " " + balanced("(]") + " " + balanced("(("));
        Stack<Integer> stack = new Stack<>();
        Deque<Integer> deque = new ArrayDeque<>();
        LinkedList<Integer> list = new LinkedList<>();
        for (int i = 1; i <= 4; i++) {
            stack.push(i);
            deque.push(i);
            list.offer(i);
        }
        System.out.println(stack + " " + deque + " " + list);
        System.out.println(stack.peek() + " " + deque.peek() + " " + list.peek());
        System.out.println(stack.search(4) + " " + stack.search(9) + " " + stack.get(0));
        deque.addLast(9);
        deque.remove(3);
        list.remove(3);
        list.addFirst(0);
        System.out.println(deque + " " + list);
        System.out.println(deque.pollLast() + " " + list.removeLast() + " " + list.remove());
        Iterator<Integer> backwards = deque.descendingIterator();
        while (backwards.hasNext()) System.out.print(backwards.next());
        Queue<Integer> queue = list;
        queue.remove(1);
        System.out.println(" " + queue.poll() + " " + queue.poll() + " " + queue.peek());
    }
}
