package a2;

import java.util.*;

class Assignment implements Comparator<Assignment> {
    int number, weight, deadline;

    public int compare(Assignment a1, Assignment a2) {
        return Integer.compare(a2.weight, a1.weight);
    }
}

public class HW_Sched {
    ArrayList<Assignment> assignments = new ArrayList<>();
    int lastDeadline = 0;

    protected HW_Sched(int[] weights, int[] deadlines, int size) {
        for (int i = 0; i < size; i++) {
            Assignment next = new Assignment();
            next.number = i;
            next.weight = weights[i];
            next.deadline = deadlines[i];
            assignments.add(next);
            lastDeadline = Math.max(lastDeadline, deadlines[i]);
        }
    }

    public int[] SelectAssignments() {
        Collections.sort(assignments, new Assignment());
        int[] plan = new int[lastDeadline];
        Arrays.fill(plan, -1);
        for (Assignment next : assignments)
            for (int slot = next.deadline - 1; slot >= 0; slot--)
                if (plan[slot] < 0) {
                    plan[slot] = next.number;
                    break;
                }
        return plan;
    }
}
