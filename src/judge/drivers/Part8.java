    public static void main(String[] args) throws Throwable {
        Object heap = filled("BinaryHeap", readLists().get(0), Integer.MAX_VALUE);
        System.out.println(call(heap, "smallest", Integer.parseInt(args[0])));
    }
