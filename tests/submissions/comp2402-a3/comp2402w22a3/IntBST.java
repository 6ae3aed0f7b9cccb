package comp2402w22a3;

import java.util.*;

public class IntBST extends BinarySearchTree<BinarySearchTree.BSTEndNode<Integer>, Integer> {
    public IntBST(BSTEndNode<Integer> sampleNode) {
        super(sampleNode);
    }

    public static IntBST emptyBST() {
        return new IntBST(new BSTEndNode<Integer>());
    }

    public void sum(IntBST other) {
        List<Integer> sums = new ArrayList<>();
        Iterator<Integer> addends = other.iterator();
        for (int x : this) {
            if (!addends.hasNext()) addends = other.iterator();
            sums.add(x + addends.next());
        }
        Collections.shuffle(sums, new Random(7));
        clear();
        for (int x : sums) add(x);
    }

    public int numDescendantsMod(int y) {
        int count = 0;
        for (BSTEndNode<Integer> u = firstNode(); u != nil; u = nextNode(u))
            if (Math.floorMod(u.x, y) == 0) count++;
        return count;
    }
}
