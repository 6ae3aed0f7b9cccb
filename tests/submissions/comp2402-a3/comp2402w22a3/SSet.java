package comp2402w22a3;

import java.util.Comparator;

public interface SSet<T> extends Iterable<T> {
    Comparator<? super T> comparator();
    int size();
    T find(T x);
    boolean add(T x);
    boolean remove(T x);
    void clear();
}
