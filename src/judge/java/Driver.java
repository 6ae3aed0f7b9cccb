import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** Reads what `testcase gen` writes, calls the assignment's method, and prints its answer. */
class Driver {
    static final String PROGRAM = "@PROGRAM@";
    static final String CLASS = "@CLASS@";

    public static void main(String[] arguments) throws Throwable {
        PrintStream answers = System.out;
        // What the method prints is not its answer.
        System.setOut(System.err);
        List<List<String>> lists = readLists();
        int number = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 60000;
        if (PROGRAM.equals("sneaky-queens") && !lists.get(0).isEmpty() && lists.get(0).get(0).matches("\\d+"))
            number = Integer.parseInt(lists.get(0).remove(0));
        Class<?> type = findClass();
        for (int[][] next : casesIn(lists)) {
            AlgoCall call = AlgoCall.prepare(PROGRAM, type, number, next);
            try {
                call.invoke();
            } catch (InvocationTargetException failure) {
                throw failure.getCause();
            }
            answers.print(call.answer());
            // Beside the answer, an unsound structure makes it a wrong one.
            for (String[] fault : call.faults) (fault[0].equals("wrong answer") ? answers : System.err).println(fault[2]);
        }
        answers.flush();
    }

    /** The class, in any package under a folder of the class path. */
    static Class<?> findClass() throws Exception {
        for (String name : new String[] {"comp2402w22a3." + CLASS, CLASS}) {
            try {
                return Class.forName(name);
            } catch (ClassNotFoundException | NoClassDefFoundError elsewhere) {
                // The next name may be right.
            }
        }
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path root = Paths.get(entry);
            Optional<Path> file = Files.walk(root).filter(path -> path.endsWith(CLASS + ".class")).findFirst();
            if (file.isPresent())
                return Class.forName(root.relativize(file.get()).toString().replace(File.separatorChar, '.').replaceAll(".class$", ""));
        }
        throw new ClassNotFoundException(CLASS + "; compile it with: javac -d . Driver.java " + CLASS + ".java");
    }

    /** The tokens on stdin, in lists that a line of "--" separates. */
    static List<List<String>> readLists() throws IOException {
        List<List<String>> lists = new ArrayList<>();
        lists.add(new ArrayList<>());
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            for (StringTokenizer tokens = new StringTokenizer(line, " \t,"); tokens.hasMoreTokens(); ) {
                String token = tokens.nextToken();
                if (token.equals("--")) lists.add(new ArrayList<>());
                else lists.get(lists.size() - 1).add(token);
            }
        }
        return lists;
    }

    static List<int[][]> casesIn(List<List<String>> lists) {
        if (PROGRAM.equals("sneaky-queens")) return Collections.singletonList(queens(lists.get(0)));
        int[][] numbers = lists.stream().map(list -> list.stream().mapToInt(Integer::parseInt).toArray()).toArray(int[][]::new);
        int[] first = numbers[0];
        List<int[][]> cases = new ArrayList<>();
        switch (PROGRAM) {
            case "bus-swaps":
                for (int[] line : numbers) cases.add(new int[][] {line});
                break;
            case "peg-game":
                for (int at = 0; at < first.length; at += 15) cases.add(new int[][] {Arrays.copyOfRange(first, at, at + 15)});
                break;
            case "coin-change":
                // Each system follows its length, unless the input is one bare system.
                for (int at = 0; at < first.length; ) {
                    int length = first[at] == 1 ? first.length - at : first[at++];
                    cases.add(new int[][] {Arrays.copyOfRange(first, at, at += length)});
                }
                break;
            case "homework-plan":
                cases.add(new int[2][first.length / 2]);
                for (int at = 0; at < first.length; at++) cases.get(0)[at % 2][at / 2] = first[at];
                break;
            default:
                cases.add(numbers);
        }
        return cases;
    }

    static int[][] queens(List<String> squares) {
        int[][] places = new int[2][squares.size()];
        for (int at = 0; at < squares.size(); at++)
            for (char next : squares.get(at).toLowerCase().toCharArray()) {
                if (next >= 'a') places[0][at] = 26 * places[0][at] + next - 'a' + 1;
                else places[1][at] = 10 * places[1][at] + next - '0';
            }
        return places;
    }
}
