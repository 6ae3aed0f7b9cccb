    public static void main(String[] args) throws Throwable {
        ArrayList<String> squares = new ArrayList<>(readLists().get(0));
        boolean hasSize = !squares.isEmpty() && Character.isDigit(squares.get(0).charAt(0));
        int size = hasSize ? Integer.parseInt(squares.remove(0)) : 60000;
        System.out.println(SneakyQueens.allTheQueensAreSafe(squares, size));
    }
