    public static void main(String[] args) throws Throwable {
        int[] values = integers(readLists().get(0));
        for (int at = 0; at < values.length; ) {
            int[][] board = new int[5][5];
            for (int row = 0; row < 5; row++)
                for (int column = 0; column < 5; column++) board[row][column] = column <= row ? values[at++] : -1;
            System.out.println(new A2_Q1().game_recursion(board));
        }
    }
