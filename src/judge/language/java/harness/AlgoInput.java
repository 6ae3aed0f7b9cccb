import java.nio.charset.*;
import java.util.*;

/** Reads the text that `testcase gen` writes, for the harness and for a driver. */
final class AlgoInput {
    private AlgoInput() {}

    /** The words, such as a board's size and its squares. */
    static List<String> words(byte[] text) {
        List<String> words = new ArrayList<>();
        StringTokenizer tokens = new StringTokenizer(new String(text, StandardCharsets.UTF_8), " \t\r\n,");
        while (tokens.hasMoreTokens()) words.add(tokens.nextToken());
        return words;
    }

    /** The integers, in the lists that lines of "--" separate. */
    static List<int[]> lists(byte[] text) {
        List<int[]> lists = new ArrayList<>();
        int[] values = new int[text.length / 2 + 1];
        int count = 0;
        for (int at = 0; at < text.length; at++) {
            boolean isNegative = text[at] == '-';
            int start = isNegative ? ++at : at;
            int value = 0;
            for (; at < text.length && text[at] >= '0' && text[at] <= '9'; at++) value = 10 * value + text[at] - '0';
            if (at > start) values[count++] = isNegative ? -value : value;
            else if (isNegative) {
                lists.add(Arrays.copyOf(values, count));
                count = 0;
            }
        }
        lists.add(Arrays.copyOf(values, count));
        return lists;
    }

    /** The lists of each call that the text asks for. */
    static List<int[][]> calls(String program, byte[] text) {
        List<int[]> lists = lists(text);
        int[] first = lists.get(0);
        List<int[][]> calls = new ArrayList<>();
        switch (program) {
            case "bus-swaps":
                for (int[] line : lists) calls.add(new int[][] {line});
                break;
            case "peg-game":
                for (int at = 0; at < first.length; at += 15) calls.add(new int[][] {Arrays.copyOfRange(first, at, at + 15)});
                break;
            case "coin-change":
                // Each system follows its length, unless the input is one bare system.
                for (int at = 0; at < first.length; ) {
                    int length = first[at] == 1 ? first.length - at : first[at++];
                    calls.add(new int[][] {Arrays.copyOfRange(first, at, at += length)});
                }
                break;
            case "homework-plan":
                calls.add(new int[2][first.length / 2]);
                for (int at = 0; at < first.length; at++) calls.get(0)[at % 2][at / 2] = first[at];
                break;
            default:
                calls.add(lists.toArray(new int[0][]));
        }
        return calls;
    }
}
