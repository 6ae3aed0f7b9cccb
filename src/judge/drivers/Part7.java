    public static void main(String[] args) throws Throwable {
        // Sorted values make a tree deep enough to overflow a recursive method.
        Object set = filled("IntBST", readLists().get(0), 20000);
        System.out.println(call(set, "numDescendantsMod", Integer.parseInt(args[0])));
    }
