import java.lang.reflect.*;
import java.util.*;

/** One of the course's search trees, built and checked through its fields. */
final class AlgoTree {
    /** Up to so many values go in through the class's own add, in the order given. */
    private static final int SMALL = 1000;
    private static final int DEEPEST_WITH_BLOCK = 2000;
    private static final int DIGITS = 1 << 11;
    private static final List<String> COURSE_FIELDS =
        Arrays.asList("r", "nil", "sampleNode", "n", "c", "left", "right", "parent", "x");

    private final Object tree;
    private final Field root;
    private final Object nil;
    private Field left, right, parent, value;

    /**
     * The tree that adding these values makes. More than inOrder values are shuffled first: the tree
     * is not balanced, and sorted values would make it slow through no fault of the solution.
     */
    private AlgoTree(Class<?> type, int[] values, int inOrder) throws Throwable {
        this(type, values, inOrder, false);
    }

    private AlgoTree(Class<?> type, int[] values, int inOrder, boolean isReversed) throws Throwable {
        tree = AlgoCall.method(type, "emptyBST").invoke(null);
        if (!type.isInstance(tree)) throw new AlgoCall.Unusable("emptyBST() returns no " + type.getSimpleName());
        root = AlgoCall.field(type, "r");
        nil = AlgoCall.field(type, "nil").get(tree);
        if (isReversed) AlgoCall.field(type, "c").set(tree, Collections.reverseOrder());
        if (values.length == 0) return;
        if (values.length > inOrder) shuffle(values);
        Method add = AlgoCall.method(type, "add", 0);
        add.invoke(tree, values[0]);
        if (values.length > SMALL && hasOnlyCourseFields(type) && hasOnlyCourseFields(root.get(tree).getClass())) {
            link(values);
            return;
        }
        // A field of the student's own may be one that add keeps up to date.
        if (values.length > SMALL) shuffle(values);
        for (int next : values) add.invoke(tree, next);
    }

    static AlgoCall sum(Class<?> type, int[][] lists) throws Throwable {
        AlgoTree set = new AlgoTree(type, lists[0], SMALL);
        AlgoTree other = new AlgoTree(type, lists[1], SMALL);
        Method method = AlgoCall.method(type, "sum", other.tree);
        Walk before = other.new Walk(lists[1].length);
        return new AlgoCall() {
            void invoke() throws Throwable {
                method.invoke(set.tree, other.tree);
            }

            String answer() throws Throwable {
                String change = other.changeSince(before);
                if (change != null) faults.put("other", "other changed: " + change);
                return set.checkedValues(this, lists[0].length + lists[1].length);
            }
        };
    }

    static AlgoCall insertSingleBlock(Class<?> type, int[][] lists) throws Throwable {
        AlgoTree set = new AlgoTree(type, lists[0], DEEPEST_WITH_BLOCK);
        AlgoTree block = new AlgoTree(type, lists[1], DEEPEST_WITH_BLOCK);
        Method method = AlgoCall.method(type, "insertSingleBlock", block.tree);
        return new AlgoCall() {
            void invoke() throws Throwable {
                method.invoke(set.tree, block.tree);
            }

            String answer() throws Throwable {
                int count = lists[0].length + lists[1].length;
                String answer = set.checkedValues(this, count);
                if (faults.isEmpty() && count <= SMALL && !Arrays.equals(set.new Walk(count).values, mirroredBlock(type, method, lists)))
                    faults.put("comparator", "with Collections.reverseOrder() as both trees' comparator and -1 - v for each value v, "
                        + "the block goes elsewhere; compare with the field c");
                return answer;
            }
        };
    }

    /** The values after an insert with all of them and the comparator turned around, turned back again. */
    private static int[] mirroredBlock(Class<?> type, Method insert, int[][] lists) throws Throwable {
        AlgoTree[] trees = new AlgoTree[2];
        for (int at = 0; at < 2; at++) {
            int[] values = lists[at].clone();
            for (int index = 0; index < values.length; index++) values[index] = ~values[index];
            trees[at] = new AlgoTree(type, values, SMALL, true);
        }
        insert.invoke(trees[0].tree, trees[1].tree);
        Walk walk = trees[0].new Walk(lists[0].length + lists[1].length);
        for (int index = 0; index < walk.count; index++) walk.values[index] = ~walk.values[index];
        return walk.values;
    }

    static AlgoCall numDescendantsMod(Class<?> type, int y, int[] values) throws Throwable {
        // Sorted values make a tree so deep that any recursion on it overflows the stack.
        AlgoTree set = new AlgoTree(type, values, 110_000);
        Method method = AlgoCall.method(type, "numDescendantsMod", y);
        Walk before = set.new Walk(values.length);
        return new AlgoCall() {
            void invoke() throws Throwable {
                result = method.invoke(set.tree, y);
            }

            String answer() throws Throwable {
                String change = set.changeSince(before);
                if (change != null) faults.put("changed", "the tree changed: " + change);
                else if (values.length <= SMALL) {
                    Object again = method.invoke(set.tree, y);
                    if (!Objects.equals(result, again))
                        faults.put("second-call", "a second call on the same tree returns " + again + ", and the first " + result);
                }
                return super.answer();
            }
        };
    }

    private static void shuffle(int[] values) {
        Random random = new Random(1);
        for (int last = values.length - 1; last > 0; last--) {
            int other = random.nextInt(last + 1);
            int kept = values[last];
            values[last] = values[other];
            values[other] = kept;
        }
    }

    private static boolean hasOnlyCourseFields(Class<?> type) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass())
            for (Field field : owner.getDeclaredFields())
                if (!Modifier.isStatic(field.getModifiers()) && !COURSE_FIELDS.contains(field.getName())) return false;
        return true;
    }

    private void findNodeFields(Object node) throws Throwable {
        left = AlgoCall.field(node.getClass(), "left");
        right = AlgoCall.field(node.getClass(), "right");
        parent = AlgoCall.field(node.getClass(), "parent");
        value = AlgoCall.field(node.getClass(), "x");
    }

    /** Makes the tree that add would, with no search. */
    private void link(int[] values) throws Throwable {
        findNodeFields(root.get(tree));
        RightEdge edge = new RightEdge(values.length);
        edge.addAll(sortedWithArrivals(values));
        root.set(tree, edge.nodes[0]);
        AlgoCall.field(tree.getClass(), "n").setInt(tree, edge.added);
    }

    /** Each value above its index, by value. A radix sort takes far less to run and to compile than Arrays.sort. */
    private static long[] sortedWithArrivals(int[] values) {
        long[] pairs = new long[values.length];
        for (int at = 0; at < values.length; at++) pairs[at] = (long) values[at] << 32 | at;
        long[] spare = new long[values.length];
        sortByDigit(pairs, spare, 32);
        sortByDigit(spare, pairs, 43);
        sortByDigit(pairs, spare, 54);
        return spare;
    }

    private static void sortByDigit(long[] pairs, long[] sorted, int shift) {
        int[] starts = new int[DIGITS + 1];
        for (long pair : pairs) starts[digit(pair, shift) + 1]++;
        for (int digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
        for (long pair : pairs) sorted[starts[digit(pair, shift)]++] = pair;
    }

    private static int digit(long pair, int shift) {
        return (int) ((pair ^ Long.MIN_VALUE) >>> shift) & DIGITS - 1;
    }

    /**
     * The nodes from the root to the greatest value so far. In sorted order, each new node goes under the
     * last of them that came before it, and takes the later ones as its left subtree.
     */
    private final class RightEdge {
        final Constructor<?> newNode = AlgoCall.constructor(root.get(tree).getClass());
        final Object[] nodes;
        final int[] arrivals;
        int height;
        int added;

        RightEdge(int most) throws Throwable {
            nodes = new Object[most];
            arrivals = new int[most];
        }

        void addAll(long[] sorted) throws Throwable {
            for (int at = 0; at < sorted.length; at++)
                if (at == 0 || sorted[at] >> 32 != sorted[at - 1] >> 32) add((int) (sorted[at] >> 32), (int) sorted[at]);
        }

        void add(int next, int arrival) throws Throwable {
            Object node = newNode.newInstance();
            Object below = nil;
            while (height > 0 && arrivals[height - 1] > arrival) below = nodes[--height];
            value.set(node, next);
            left.set(node, below);
            right.set(node, nil);
            parent.set(node, height > 0 ? nodes[height - 1] : nil);
            if (below != nil) parent.set(below, node);
            if (height > 0) right.set(nodes[height - 1], node);
            arrivals[height] = arrival;
            nodes[height++] = node;
            added++;
        }
    }

    private int size() throws Throwable {
        return (Integer) AlgoCall.method(tree.getClass(), "size").invoke(tree);
    }

    /** The values in order, after telling call of whatever is unsound in the tree. */
    private String checkedValues(AlgoCall call, int most) throws Throwable {
        Walk walk = new Walk(most);
        if (walk.badLink != null) call.faults.put("links", walk.badLink);
        else if (size() != walk.count)
            call.faults.put("size", "size() is " + size() + " afterwards, but the tree has " + walk.count + " values");
        Method find = AlgoCall.method(tree.getClass(), "find", 0);
        // Values that are out of order are a wrong answer as they stand.
        for (int at = 0; at < walk.count && walk.isAscending && walk.badLink == null; at += walk.count / 16 + 1) {
            Object found = find.invoke(tree, walk.values[at]);
            if (Objects.equals(found, walk.values[at])) continue;
            call.faults.put("find", "find(" + walk.values[at] + ") returns " + found + " afterwards");
            break;
        }
        return AlgoCall.lines(walk.values, walk.count);
    }

    private String changeSince(Walk before) throws Throwable {
        Walk after = new Walk(before.values.length - 1);
        if (after.badLink != null) return after.badLink;
        if (after.count != before.count) return "it has " + after.count + " values afterwards, and had " + before.count;
        if (!Arrays.equals(after.values, before.values)) return "it holds other values";
        if (size() != before.count) return "size() is " + size() + " afterwards, and was " + before.count;
        return after.shape == before.shape ? null : "it has another shape";
    }

    /** A walk in order that trusts no link, and stops after too many nodes. */
    private final class Walk {
        final int[] values;
        int count;
        long shape;
        boolean isAscending = true;
        String badLink;

        Walk(int most) throws Throwable {
            values = new int[most + 1];
            Object node = root.get(tree);
            if (node != nil) findNodeFields(node);
            ArrayList<Object> above = new ArrayList<>();
            Object from = nil;
            while (node != nil || !above.isEmpty()) {
                if (node != nil) {
                    if (count + above.size() > most || node == null || !(value.get(node) instanceof Integer)) {
                        badLink = "the links from the root lead to more nodes than there were values, or to an empty one";
                        return;
                    }
                    if (parent.get(node) != from && badLink == null)
                        badLink = "the parent link of the node " + value.get(node) + " is not to the node above it";
                    above.add(node);
                    from = node;
                    node = left.get(node);
                    continue;
                }
                from = above.remove(above.size() - 1);
                values[count] = (Integer) value.get(from);
                isAscending &= count == 0 || values[count - 1] < values[count];
                shape = 31 * shape + above.size();
                count++;
                node = right.get(from);
            }
        }
    }
}
