    public static void main(String[] args) throws Throwable {
        List<List<String>> sets = readLists();
        Object set = filled("IntBST", sets.get(0), 1000);
        call(set, "sum", filled("IntBST", sets.get(1), 1000));
        printAll(set);
    }
