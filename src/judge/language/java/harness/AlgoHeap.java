import java.lang.reflect.*;
import java.util.*;

/** The call of BinaryHeap.smallest, with a comparator that counts. */
final class AlgoHeap extends AlgoCall {
    /** A heap of up to so many values is asked a second time. */
    private static final int SMALL = 1000;

    private final Collection<Integer> heap;
    private final Method smallest;
    private final int[] values;
    private final int k;
    private long compared;

    @SuppressWarnings("unchecked")
    private AlgoHeap(Class<?> type, int k, int[] values) throws Throwable {
        Comparator<Integer> counting = (a, b) -> {
            compared++;
            return a.compareTo(b);
        };
        this.smallest = method(type, "smallest", k);
        this.heap = (Collection<Integer>) constructor(type, Comparator.class).newInstance(counting);
        this.values = values;
        this.k = k;
        for (int value : values) heap.add(value);
    }

    static AlgoCall smallest(Class<?> type, int k, int[] values) throws Throwable {
        return new AlgoHeap(type, k, values);
    }

    void invoke() throws Throwable {
        compared = 0;
        result = smallest.invoke(heap, k);
        comparisons = compared;
    }

    String answer() throws Throwable {
        String change = change();
        if (change != null) faults.put("changed", "the heap changed: " + change);
        else if (values.length <= SMALL) {
            Object again = smallest.invoke(heap, k);
            if (!Objects.equals(result, again))
                faults.put("second-call", "a second call on the same heap returns " + again + ", and the first " + result);
            else checkMirrored();
        }
        return super.answer();
    }

    /** With every value and the comparator turned around, the answer must be turned around too. */
    @SuppressWarnings("unchecked")
    private void checkMirrored() throws Throwable {
        if (!(result instanceof Integer)) return;
        Collection<Integer> mirrored =
            (Collection<Integer>) constructor(heap.getClass(), Comparator.class).newInstance(Collections.reverseOrder());
        for (int value : values) mirrored.add(~value);
        Object found = smallest.invoke(mirrored, k);
        if (!Objects.equals(found, ~(Integer) result))
            faults.put("comparator", "with Collections.reverseOrder() as the heap's comparator and -1 - v for each value v, "
                + "it returns " + found + ", expected " + ~(Integer) result + "; compare with the field c");
    }

    /** The same values in another valid order are the same heap. */
    private String change() throws Throwable {
        int size = heap.size();
        if (size != values.length) return "size() is " + size + " afterwards, and was " + values.length;
        Object[] array = (Object[]) field(heap.getClass(), "a").get(heap);
        long difference = 0;
        for (int at = 0; at < size; at++) {
            if (at >= array.length || !(array[at] instanceof Integer)) return "a[" + at + "] is empty";
            int value = (Integer) array[at];
            if (value < (Integer) array[Math.max(at - 1, 0) / 2]) return "a[" + at + "] is less than its parent";
            difference += scrambled(value) - scrambled(values[at]);
        }
        return difference == 0 ? null : "it holds other values";
    }

    private static long scrambled(long value) {
        long mixed = (value + 0x9e3779b97f4a7c15L) * 0xbf58476d1ce4e5b9L;
        return (mixed ^ mixed >>> 31) * 0x94d049bb133111ebL;
    }
}
