    public static void main(String[] args) throws Throwable {
        int[] values = integers(readLists().get(0));
        // Each system follows its length, unless the input is one bare system.
        for (int at = 0; at < values.length; ) {
            int length = values[at] == 1 ? values.length - at : values[at++];
            System.out.println(new A2_Q2().change(Arrays.copyOfRange(values, at, at += length)));
        }
    }
