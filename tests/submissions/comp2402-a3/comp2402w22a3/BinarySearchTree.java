package comp2402w22a3;

import java.util.*;

public class BinarySearchTree<Node extends BinarySearchTree.BSTNode<Node, T>, T> extends BinaryTree<Node>
        implements SSet<T> {
    public static class BSTNode<Node extends BSTNode<Node, T>, T> extends BinaryTree.BTNode<Node> {
        T x;
    }

    public static class BSTEndNode<T> extends BSTNode<BSTEndNode<T>, T> {}

    protected Comparator<T> c;
    protected int n;

    public BinarySearchTree(Node sampleNode, Comparator<T> c) {
        super(sampleNode);
        this.c = c;
    }

    public BinarySearchTree(Node sampleNode) {
        this(sampleNode, new DefaultComparator<T>());
    }

    public static BinarySearchTree<BSTEndNode<Integer>, Integer> emptyBST() {
        return new BinarySearchTree<>(new BSTEndNode<Integer>());
    }

    public void insertSingleBlock(BinarySearchTree<Node, T> other) {
        if (other.r == nil) return;
        if (attach(findLast(other.r.x), other.r)) n += other.n;
    }

    protected Node findLast(T x) {
        Node last = nil;
        for (Node u = r; u != nil; ) {
            last = u;
            int order = c.compare(x, u.x);
            if (order == 0) break;
            u = order < 0 ? u.left : u.right;
        }
        return last;
    }

    protected boolean attach(Node p, Node u) {
        if (p == nil) r = u;
        else if (c.compare(u.x, p.x) < 0) p.left = u;
        else if (c.compare(u.x, p.x) > 0) p.right = u;
        else return false;
        u.parent = p;
        return true;
    }

    public boolean add(Node u) {
        boolean isNew = attach(findLast(u.x), u);
        if (isNew) n++;
        return isNew;
    }

    public boolean add(T x) {
        Node u = newNode();
        u.x = x;
        return add(u);
    }

    public boolean remove(T x) {
        Node u = findLast(x);
        if (u == nil || c.compare(x, u.x) != 0) return false;
        if (u.left != nil && u.right != nil) {
            Node next = nextNode(u);
            u.x = next.x;
            u = next;
        }
        Node child = u.left != nil ? u.left : u.right;
        if (child != nil) child.parent = u.parent;
        if (u == r) r = child;
        else if (u.parent.left == u) u.parent.left = child;
        else u.parent.right = child;
        n--;
        return true;
    }

    public T find(T x) {
        Node u = findLast(x);
        if (u != nil && c.compare(u.x, x) < 0) u = nextNode(u);
        return u == nil ? null : u.x;
    }

    public int size() {
        return n;
    }

    public void clear() {
        super.clear();
        n = 0;
    }

    public Comparator<? super T> comparator() {
        return c;
    }

    public Iterator<T> iterator() {
        return new Iterator<T>() {
            Node next = firstNode();

            public boolean hasNext() {
                return next != nil;
            }

            public T next() {
                T x = next.x;
                next = nextNode(next);
                return x;
            }
        };
    }

    public String toString() {
        String s = "";
        for (T x : this) s += (s.isEmpty() ? "" : ",") + x;
        return "[" + s + "]";
    }
}
