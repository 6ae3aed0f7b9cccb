package comp2402w22a3;

public class BinaryTree<Node extends BinaryTree.BTNode<Node>> {
    public static class BTNode<Node extends BTNode<Node>> {
        public Node left, right, parent;
    }

    protected Node sampleNode;
    protected Node r;
    protected Node nil = null;

    public BinaryTree(Node sampleNode) {
        this.sampleNode = sampleNode;
    }

    @SuppressWarnings("unchecked")
    protected Node newNode() {
        try {
            return (Node) sampleNode.getClass().getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    public int size() {
        return size(r);
    }

    protected int size(Node u) {
        return u == nil ? 0 : 1 + size(u.left) + size(u.right);
    }

    public void clear() {
        r = nil;
    }

    public Node firstNode() {
        return r == nil ? nil : leftmost(r);
    }

    public Node nextNode(Node u) {
        if (u.right != nil) return leftmost(u.right);
        while (u.parent != nil && u.parent.right == u) u = u.parent;
        return u.parent;
    }

    protected Node leftmost(Node u) {
        while (u.left != nil) u = u.left;
        return u;
    }
}
