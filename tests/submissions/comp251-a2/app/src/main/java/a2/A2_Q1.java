package a2;

public class A2_Q1 {
    static final int[][] STEPS = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}};

    public static int game_recursion(int[][] board) {
        int best = Integer.MIN_VALUE;
        for (int r = 0; r < 5; r++)
            for (int c = 0; c <= r; c++) {
                int peg = board[r][c];
                if (peg == 0) continue;
                for (int[] step : STEPS) {
                    int toR = r + 2 * step[0], toC = c + 2 * step[1];
                    if (toR > 4 || toC < 0 || toC > toR || board[toR][toC] != 0) continue;
                    int jumped = board[r + step[0]][c + step[1]];
                    if (jumped == 0) continue;
                    board[r][c] = board[r + step[0]][c + step[1]] = 0;
                    board[toR][toC] = peg;
                    best = Math.max(best, peg * jumped - game_recursion(board));
                    board[r][c] = peg;
                    board[r + step[0]][c + step[1]] = jumped;
                    board[toR][toC] = 0;
                }
            }
        return best == Integer.MIN_VALUE ? 0 : best;
    }
}
