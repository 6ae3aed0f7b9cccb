    public static void main(String[] args) throws Throwable {
        int[] values = integers(readLists().get(0));
        int size = values.length / 2;
        int[] weights = new int[size], deadlines = new int[size];
        for (int i = 0; i < size; i++) {
            weights[i] = values[2 * i];
            deadlines[i] = values[2 * i + 1];
        }
        System.out.println(Arrays.toString(new HW_Sched(weights, deadlines, size).SelectAssignments()));
    }
