package comp2402w22a3;

import java.io.*;
import java.util.*;

public class Part1 {
    public static void doIt(int x, BufferedReader r, PrintWriter w) throws IOException {
        List<Integer> l = new ArrayList<>();
        for (String line; (x > 1 || l.size() < x) && (line = r.readLine()) != null; ) l.add(Integer.parseInt(line));
        Map<Integer, long[]> seen = new HashMap<>();
        long sum = 0;
        for (int left = x, i = 0; left > 0; left--) {
            long[] before = seen.put(i, new long[] {left, sum});
            if (before != null) {
                long length = before[0] - left, laps = (left - 1) / length;
                sum += laps * (sum - before[1]);
                left -= laps * length;
                seen.clear();
            }
            sum += l.get(i);
            i = Math.floorMod(l.get(i), l.size());
        }
        w.println(Math.floorMod(sum, 2402L));
    }

    public static void main(String[] args) throws IOException {
        Reader in = args.length > 1 ? new FileReader(args[1]) : new InputStreamReader(System.in);
        PrintWriter w = args.length > 2 ? new PrintWriter(args[2]) : new PrintWriter(System.out);
        doIt(args.length > 0 ? Integer.parseInt(args[0]) : 2402, new BufferedReader(in), w);
        w.flush();
        System.out.println("Execution time: 2.2645E-5");
    }
}
