package java.util;

// The JDK makes a red-black tree of a long bucket, as sets of points often have. Its shape decides
// the order of the bucket's entries, and that is all it is kept for here.
class $BucketTree {
    private static final int LEFT = 0;
    private static final int RIGHT = 1;
    private Branch root;

    private static class Branch {
        $Node<?, ?> node;
        Branch parent;
        Branch[] children = new Branch[2];
        boolean isRed = true;

        int side() { return parent.children[LEFT] == this ? LEFT : RIGHT; }
    }

    $Node<?, ?> top() { return root.node; }

    boolean isSmall() {
        Branch left = root.children[LEFT];
        return root.children[RIGHT] == null || left == null || left.children[LEFT] == null;
    }

    // Returns the entry below which it has gone; null for the first.
    $Node<?, ?> insert($Node<?, ?> node) {
        Branch added = new Branch();
        added.node = node;
        int side = LEFT;
        for (Branch branch = root; branch != null; branch = branch.children[side]) {
            added.parent = branch;
            side = comesAfter(node, branch.node) ? RIGHT : LEFT;
        }
        $Node<?, ?> above = added.parent == null ? null : added.parent.node;
        if (above == null) root = added;
        else added.parent.children[side] = added;
        balanceAfterInserting(added);
        return above;
    }

    void delete($Node<?, ?> node) {
        Branch gone = search(root, node);
        if (gone.children[LEFT] != null && gone.children[RIGHT] != null) {
            Branch successor = gone.children[RIGHT];
            while (successor.children[LEFT] != null) successor = successor.children[LEFT];
            gone.node = successor.node;
            gone = successor;
        }
        Branch child = gone.children[gone.children[LEFT] == null ? RIGHT : LEFT];
        if (child == null && !gone.isRed) balanceAfterDeleting(gone);
        replace(gone, child);
        if (child != null && !gone.isRed) balanceAfterDeleting(child);
    }

    // Where nothing decides, the JDK's order changes from run to run.
    private static boolean comesAfter($Node<?, ?> node, $Node<?, ?> other) {
        if (node.hash != other.hash) return node.hash > other.hash;
        Object key = node.getKey();
        boolean areComparable = key instanceof Comparable && other.getKey() != null && key.getClass() == other.getKey().getClass();
        return areComparable && Objects.$compare(key, other.getKey(), null) > 0;
    }

    private static boolean isRed(Branch branch) { return branch != null && branch.isRed; }

    private static Branch search(Branch branch, $Node<?, ?> node) {
        if (branch == null || branch.node == node) return branch;
        Branch found = node.hash <= branch.node.hash ? search(branch.children[LEFT], node) : null;
        return found == null && node.hash >= branch.node.hash ? search(branch.children[RIGHT], node) : found;
    }

    private void replace(Branch old, Branch other) {
        if (old.parent == null) root = other;
        else old.parent.children[old.side()] = other;
        if (other != null) other.parent = old.parent;
    }

    // A rotation that puts it above its parent.
    private void raise(Branch branch) {
        Branch parent = branch.parent;
        int side = branch.side();
        Branch inner = branch.children[1 - side];
        replace(parent, branch);
        parent.children[side] = inner;
        if (inner != null) inner.parent = parent;
        branch.children[1 - side] = parent;
        parent.parent = branch;
    }

    private void balanceAfterInserting(Branch branch) {
        while (isRed(branch.parent) && branch.parent.parent != null) {
            Branch parent = branch.parent;
            Branch grandparent = parent.parent;
            Branch uncle = grandparent.children[1 - parent.side()];
            grandparent.isRed = true;
            if (isRed(uncle)) {
                parent.isRed = uncle.isRed = false;
                branch = grandparent;
                continue;
            }
            Branch middle = branch.side() == parent.side() ? parent : branch;
            if (middle == branch) raise(middle);
            raise(middle);
            middle.isRed = false;
            break;
        }
        root.isRed = false;
    }

    private void balanceAfterDeleting(Branch branch) {
        while (branch != root && !branch.isRed) {
            Branch parent = branch.parent;
            int side = branch.side();
            Branch sibling = parent.children[1 - side];
            if (sibling.isRed) {
                sibling.isRed = false;
                parent.isRed = true;
                raise(sibling);
            } else if (isRed(sibling.children[1 - side])) {
                sibling.isRed = parent.isRed;
                parent.isRed = sibling.children[1 - side].isRed = false;
                raise(sibling);
                return;
            } else if (isRed(sibling.children[side])) {
                sibling.isRed = true;
                sibling.children[side].isRed = false;
                raise(sibling.children[side]);
            } else {
                sibling.isRed = true;
                branch = parent;
            }
        }
        branch.isRed = false;
    }
}
