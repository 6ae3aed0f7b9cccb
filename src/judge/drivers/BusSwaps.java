    public static void main(String[] args) throws Throwable {
        for (List<String> line : readLists()) System.out.println(new A2_Q4().swaps(integers(line)));
    }
