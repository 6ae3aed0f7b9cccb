package comp2402w22a3;

import java.util.*;

public class BinaryHeap<T> extends AbstractQueue<T> {
    Comparator<T> c;
    protected T[] a;
    protected int n;

    public BinaryHeap() {
        this(new DefaultComparator<T>());
    }

    @SuppressWarnings("unchecked")
    public BinaryHeap(Comparator<T> c) {
        this.c = c;
        a = (T[]) new Object[1];
    }

    public BinaryHeap(T[] values) {
        this(values, new DefaultComparator<T>());
    }

    public BinaryHeap(T[] values, Comparator<T> c) {
        this(c);
        for (T x : values) add(x);
    }

    public T smallest(int k) {
        PriorityQueue<Integer> frontier = new PriorityQueue<>((i, j) -> c.compare(a[i], a[j]));
        frontier.add(0);
        while (--k > 0) {
            int i = frontier.poll();
            for (int child = 2 * i + 1; child <= 2 * i + 2 && child < n; child++) frontier.add(child);
        }
        return a[frontier.peek()];
    }

    public boolean offer(T x) {
        if (n == a.length) a = Arrays.copyOf(a, 2 * n);
        int i = n++;
        for (; i > 0 && c.compare(x, a[(i - 1) / 2]) < 0; i = (i - 1) / 2) a[i] = a[(i - 1) / 2];
        a[i] = x;
        return true;
    }

    public T poll() {
        if (n == 0) return null;
        T least = a[0], x = a[--n];
        int i = 0;
        for (int child = 1; child < n; i = child, child = 2 * i + 1) {
            if (child + 1 < n && c.compare(a[child + 1], a[child]) < 0) child++;
            if (c.compare(a[child], x) >= 0) break;
            a[i] = a[child];
        }
        a[i] = x;
        return least;
    }

    public T peek() {
        return n == 0 ? null : a[0];
    }

    public int size() {
        return n;
    }

    public Iterator<T> iterator() {
        return Arrays.asList(a).subList(0, n).iterator();
    }
}
