import java.util.*;

public class SneakyQueens {
    public static boolean allTheQueensAreSafe(ArrayList<String> squares, int size) {
        boolean[][] taken = new boolean[4][2 * size + 1];
        for (String square : squares) {
            int c = column(square), r = row(square);
            int[] lines = {c, r, size + r - c, r + c};
            for (int kind = 0; kind < 4; kind++) {
                if (taken[kind][lines[kind]]) return false;
                taken[kind][lines[kind]] = true;
            }
        }
        return true;
    }

    static int column(String square) {
        int column = 0;
        for (char next : square.toCharArray()) if (next >= 'a') column = 26 * column + next - 'a' + 1;
        return column;
    }

    static int row(String square) {
        int row = 0;
        for (char next : square.toCharArray()) if (next < 'a') row = 10 * row + next - '0';
        return row;
    }

    public static double difficultyRating() {
        return 2.5;
    }

    public static double hoursSpent() {
        return 3.0;
    }
}
