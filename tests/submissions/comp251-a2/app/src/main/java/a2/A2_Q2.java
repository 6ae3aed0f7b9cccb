package a2;

public class A2_Q2 {
    public int change(int[] coins) {
        int end = coins[coins.length - 1] + coins[coins.length - 2];
        int[] fewest = new int[end], greedy = new int[end];
        for (int amount = 1; amount < end; amount++) {
            fewest[amount] = amount;
            for (int coin : coins) {
                if (coin > amount) break;
                fewest[amount] = Math.min(fewest[amount], fewest[amount - coin] + 1);
                greedy[amount] = greedy[amount - coin] + 1;
            }
            if (fewest[amount] < greedy[amount]) return amount;
        }
        return -1;
    }
}
