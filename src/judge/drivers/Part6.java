    public static void main(String[] args) throws Throwable {
        List<List<String>> sets = readLists();
        Object set = filled("BinarySearchTree", sets.get(0), 1000);
        call(set, "insertSingleBlock", filled("BinarySearchTree", sets.get(1), 1000));
        printAll(set);
    }
