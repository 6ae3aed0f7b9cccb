package a2;

import java.util.*;

public class A2_Q4 {
    public static double swaps(int[] line) {
        return sort(line);
    }

    static long sort(int[] line) {
        if (line.length < 2) return 0;
        int[] front = Arrays.copyOf(line, line.length / 2);
        int[] back = Arrays.copyOfRange(line, front.length, line.length);
        long count = sort(front) + sort(back);
        for (int i = 0, j = 0; i + j < line.length; ) {
            if (j == back.length || i < front.length && front[i] < back[j]) line[i + j] = front[i++];
            else {
                count += front.length - i;
                line[i + j] = back[j++];
            }
        }
        return count;
    }
}
