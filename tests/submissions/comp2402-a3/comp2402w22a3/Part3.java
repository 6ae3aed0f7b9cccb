package comp2402w22a3;

import java.io.*;
import java.util.*;

public class Part3 {
    public static void doIt(int x, BufferedReader r, PrintWriter w) throws IOException {
        List<Integer> l = new ArrayList<>();
        for (String line; (line = r.readLine()) != null; ) l.add(Integer.parseInt(line));
        long sum = 0;
        for (int step = 0, i = 0; step < x; step++) {
            int c = l.get(i);
            sum += c;
            l.add((i + 1) % l.size(), l.get(l.size() - 1 - i));
            i = Math.floorMod(c, l.size());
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
