// Solutions as students write them. -Dbug=NAME plants one mistake; without it they are right.
import java.io.*;
import java.nio.file.*;
import java.util.*;

class Bug {
    static final String NAME = System.getProperty("bug", "");

    static boolean is(String name) {
        return NAME.equals(name);
    }
}

/** Parts 1 and 4, run as the course runs them: PART X IN OUT. */
class Chains {
    public static void main(String[] args) throws IOException {
        int[] list = Files.lines(Paths.get(args[2])).mapToInt(Integer::parseInt).toArray();
        Queue<Integer> kept = new PriorityQueue<>();
        long sum = 0;
        for (int step = 0, at = 0; step < Integer.parseInt(args[1]); step++) {
            int value = list[at];
            sum += args[0].equals("1") ? value : kept.isEmpty() ? 0 : kept.peek();
            if (Bug.is("wrapping")) sum = (int) sum;
            if (value % 24 == 0 && !Bug.is("keep-first")) kept.poll();
            if (value % 5 == 0 && !(Bug.is("set") && kept.contains(value))) kept.add(value);
            if (value % 24 == 0 && Bug.is("keep-first")) kept.poll();
            at = Bug.is("abs") ? Math.abs(value % list.length)
                : Bug.is("remainder") ? value % list.length : Math.floorMod(value, list.length);
        }
        Files.write(Paths.get(args[3]), (Math.floorMod(sum, 2402L) + "\r\n").getBytes());
        System.out.println("Execution time: 2.2645E-5");
    }
}

class SneakyQueens {
    static boolean allTheQueensAreSafe(ArrayList<String> squares, int size) {
        Set<String> lines = new HashSet<>();
        for (String square : squares) {
            int column = 0, at = 0;
            while (square.charAt(at) >= 'a') column = column * 26 + square.charAt(at++) - 'a' + 1;
            int row = Integer.parseInt(square.substring(at));
            if (!lines.add("|" + column) || !lines.add("-" + row) || !lines.add("/" + (row - column))) return false;
            if (!Bug.is("anti-diagonal") && !lines.add("\\" + (row + column))) return false;
        }
        return true;
    }
}

class A2_Q1 {
    static int game_recursion(int[][] board) {
        Integer best = null;
        for (int r = 0; r < 5; r++)
            for (int c = 0; c <= r; c++)
                for (int step = 0; step < 9; step++) {
                    int down = step / 3 - 1, across = step % 3 - 1, toR = r + 2 * down, toC = c + 2 * across;
                    if (down == -across || toR > 4 || toC < 0 || toC > toR || board[toR][toC] != 0) continue;
                    int peg = board[r][c], jumped = board[r + down][c + across];
                    if (peg == 0 || jumped == 0) continue;
                    board[r][c] = board[r + down][c + across] = 0;
                    board[toR][toC] = peg;
                    int margin = peg * jumped - game_recursion(board);
                    board[toR][toC] = 0;
                    board[r][c] = peg;
                    board[r + down][c + across] = jumped;
                    if (best == null || margin > best) best = margin;
                }
        return best == null ? 0 : best;
    }
}

class A2_Q2 {
    static int change(int[] coins) {
        int[] fewest = new int[2 * coins[coins.length - 1]];
        for (int amount = 1; amount < fewest.length; amount++) {
            int greedy = 0;
            fewest[amount] = amount;
            for (int coin : coins)
                if (coin <= amount) fewest[amount] = Math.min(fewest[amount], greedy = fewest[amount - coin] + 1);
            if (greedy > fewest[amount]) return amount;
        }
        return -1;
    }
}

class HW_Sched {
    final int[] weights, deadlines;

    HW_Sched(int[] weights, int[] deadlines, int size) {
        this.weights = weights;
        this.deadlines = deadlines;
    }

    /** Breaks ties the other way from our program. */
    int[] SelectAssignments() {
        int[] plan = new int[Arrays.stream(deadlines).max().getAsInt()];
        Arrays.fill(plan, -1);
        for (int weight = 100; weight > 0; weight--)
            for (int i = weights.length - 1; i >= 0; i--)
                for (int tried = 0; weights[i] == weight && tried < deadlines[i]; tried++) {
                    int slot = Bug.is("earliest") ? tried : deadlines[i] - 1 - tried;
                    if (plan[slot] >= 0) continue;
                    plan[slot] = i;
                    break;
                }
        return plan;
    }
}

class A2_Q4 {
    static double swaps(int[] line) {
        long count = 0;
        if (Bug.is("quadratic"))
            for (int i = 0; i < line.length; i++) for (int j = 0; j < i; j++) count += line[j] > line[i] ? 1 : 0;
        else count = sort(line, new int[line.length], 0, line.length);
        return Bug.is("narrow") ? (int) count : count;
    }

    static long sort(int[] line, int[] spare, int from, int to) {
        if (to - from < 2) return 0;
        int middle = (from + to) / 2, tie = Bug.is("ties") ? 0 : 1;
        long count = sort(line, spare, from, middle) + sort(line, spare, middle, to);
        for (int i = from, j = middle, at = from; at < to; at++) {
            boolean takesLeft = j == to || i < middle && Integer.compare(line[i], line[j]) < tie;
            count += takesLeft ? 0 : middle - i;
            spare[at] = line[takesLeft ? i++ : j++];
        }
        System.arraycopy(spare, from, line, from, to - from);
        return count;
    }
}

class BinarySearchTree<T> implements Iterable<T> {
    final Set<T> values = new TreeSet<>();

    public boolean add(T value) {
        return values.add(value);
    }

    public Iterator<T> iterator() {
        return values.iterator();
    }

    public void insertSingleBlock(BinarySearchTree<T> other) {
        values.addAll(other.values);
    }
}

class IntBST extends BinarySearchTree<Integer> {
    public void sum(IntBST other) {
        List<Integer> own = new ArrayList<>(values), addends = new ArrayList<>(other.values);
        values.clear();
        for (int i = 0; i < own.size(); i++) add(own.get(i) + addends.get(i % addends.size()));
    }

    public int numDescendantsMod(int y) {
        return (int) values.stream().filter(value -> value % y == 0).count();
    }
}

class BinaryHeap<T extends Comparable<T>> {
    final List<T> values = new ArrayList<>();

    public boolean add(T value) {
        return values.add(value);
    }

    public T smallest(int k) {
        Collections.sort(values);
        return values.get(k - 1);
    }
}
