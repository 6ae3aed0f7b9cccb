import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/** One call of an assignment's method. Only {@link #invoke} is the solution's time. */
abstract class AlgoCall {
    /** The solution lacks what the course's own tests would call. */
    static final class Unusable extends Exception {
        Unusable(String message) {
            super(message);
        }
    }

    /** The methods and fields that have been found in each class. Each name is asked for in one way only. */
    private static final ClassValue<Map<String, Method>> METHODS = mapForEachClass();
    private static final ClassValue<Map<String, Field>> FIELDS = mapForEachClass();

    /** What is wrong beside the answer, by the kinds that solution.rs knows. */
    final Map<String, String> faults = new LinkedHashMap<>();
    long comparisons;
    long charactersRead;
    long elementsMoved;
    Object result;

    abstract void invoke() throws Throwable;

    /** Checks what the call left, and returns the answer as text. */
    String answer() throws Throwable {
        if (!(result instanceof int[])) return result + "\n";
        return lines((int[]) result, ((int[]) result).length);
    }

    /** The answer of a solution that ended the process, if it has one. */
    String answerAtExit() {
        return null;
    }

    /** The calls that an input's text asks for. */
    static List<AlgoCall> prepare(String program, Class<?> type, int number, byte[] text) throws Throwable {
        List<AlgoCall> calls = new ArrayList<>();
        if (program.equals("sneaky-queens")) calls.add(queens(type, AlgoInput.words(text)));
        else if (program.startsWith("part") && program.compareTo("part4") <= 0) calls.add(doIt(type, program.equals("part0") ? null : (Integer) number, text));
        else for (int[][] lists : AlgoInput.calls(program, text)) calls.add(onLists(program, type, number, lists));
        return calls;
    }

    private static AlgoCall onLists(String program, Class<?> type, int number, int[][] lists) throws Throwable {
        switch (program) {
            case "part5":
                return AlgoTree.sum(type, lists);
            case "part6":
                return AlgoTree.insertSingleBlock(type, lists);
            case "part7":
                return AlgoTree.numDescendantsMod(type, number, lists[0]);
            case "part8":
                return AlgoHeap.smallest(type, number, lists[0]);
            case "peg-game":
                return plain(type, "game_recursion", board(lists[0]));
            case "coin-change":
                return plain(type, "change", lists[0]);
            case "homework-plan":
                return homework(type, lists);
            default:
                return plain(type, "swaps", lists[0]);
        }
    }

    private static AlgoCall plain(Class<?> type, String name, Object argument) throws Throwable {
        Method method = method(type, name, argument);
        Object target = target(type, method);
        return new AlgoCall() {
            void invoke() throws Throwable {
                result = method.invoke(target, argument);
            }
        };
    }

    private static int[][] board(int[] pegs) {
        int[][] board = new int[5][5];
        for (int row = 0, at = 0; row < 5; row++)
            for (int column = 0; column < 5; column++) board[row][column] = column <= row ? pegs[at++] : -1;
        return board;
    }

    private static AlgoCall homework(Class<?> type, int[][] lists) throws Throwable {
        Constructor<?> constructor = constructor(type, int[].class, int[].class, int.class);
        Method method = method(type, "SelectAssignments");
        return new AlgoCall() {
            void invoke() throws Throwable {
                result = method.invoke(constructor.newInstance(lists[0], lists[1], lists[0].length));
            }

            String answer() throws Throwable {
                try {
                    checkCompare(type, lists[0], lists[1], faults);
                } catch (ReflectiveOperationException | Unusable otherShape) {
                    // The class is not the template's, which the judge sees for itself.
                }
                return super.answer();
            }
        };
    }

    /** Has the template's Assignment compare the first homework with the last. */
    private static void checkCompare(Class<?> type, int[] weights, int[] deadlines, Map<String, String> faults) throws Exception {
        String name = type.getName().replace(type.getSimpleName(), "Assignment");
        for (Class<?> nested : type.getDeclaredClasses()) if (nested.getSimpleName().equals("Assignment")) name = nested.getName();
        Class<?> assignment = Class.forName(name, true, type.getClassLoader());
        Object[] pair = new Object[2];
        for (int side = 0; side < 2 && weights.length > 0; side++) {
            int at = side * (weights.length - 1);
            pair[side] = constructor(assignment).newInstance();
            field(assignment, "number").set(pair[side], at);
            field(assignment, "weight").set(pair[side], weights[at]);
            field(assignment, "deadline").set(pair[side], deadlines[at]);
        }
        if (weights.length == 0) return;
        Object order = method(assignment, "compare", pair).invoke(pair[0], pair);
        if (!Arrays.asList(-1, 0, 1).contains(order))
            faults.put("compare", "compare returns " + order + " for the first homework and the last, expected -1, 0 or 1");
    }

    /** The words are the squares, with or without the board's size before them. */
    private static AlgoCall queens(Class<?> type, List<String> words) throws Throwable {
        boolean hasSize = !words.isEmpty() && Character.isDigit(words.get(0).charAt(0));
        int size = hasSize ? Integer.parseInt(words.get(0)) : 60000;
        long[] moved = {0};
        // Taking squares off the front is quadratic, but too quick for a clock to show it.
        ArrayList<String> squares = new ArrayList<String>() {
            public String remove(int index) {
                moved[0] += size() - index - 1;
                return super.remove(index);
            }

            public boolean remove(Object square) {
                int index = indexOf(square);
                return index >= 0 && remove(index) != null;
            }
        };
        for (String square : words.subList(hasSize ? 1 : 0, words.size())) squares.add(square.toLowerCase(Locale.ROOT));
        Method method = method(type, "allTheQueensAreSafe", squares, size);
        Object target = target(type, method);
        return new AlgoCall() {
            void invoke() throws Throwable {
                result = method.invoke(target, squares, size);
                elementsMoved = moved[0];
            }

            String answer() throws Throwable {
                double rating = estimate("difficultyRating", "rating");
                if (!(rating >= 1 && rating <= 5))
                    faults.putIfAbsent("rating", "difficultyRating() returns " + rating + ", expected 1.0 to 5.0");
                double hours = estimate("hoursSpent", "hours");
                if (!(hours > 0)) faults.putIfAbsent("hours", "hoursSpent() returns " + hours + ", expected more than 0");
                return super.answer();
            }

            double estimate(String name, String kind) throws Throwable {
                try {
                    Method estimate = method(type, name);
                    int wanted = Modifier.PUBLIC | Modifier.STATIC;
                    if ((estimate.getModifiers() & wanted) == wanted && estimate.getReturnType() == double.class)
                        return (Double) estimate.invoke(null);
                } catch (InvocationTargetException thrown) {
                    faults.put(kind, name + "() throws " + thrown.getCause());
                } catch (Unusable missing) {
                    // That is the same fault as a method of another shape.
                }
                faults.putIfAbsent(kind, "there is no public static double " + name + "()");
                return Double.NaN;
            }
        };
    }

    /** Calls a part as the course's main does. Part0 takes no x. */
    private static AlgoCall doIt(Class<?> type, Integer x, byte[] input) throws Throwable {
        long[] read = {0};
        // As with the course's file, and unlike with a StringReader, ready() is false at the end.
        InputStream file = new ByteArrayInputStream(input);
        BufferedReader reader = new BufferedReader(new InputStreamReader(file) {
            public int read(char[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                read[0] += Math.max(count, 0);
                return count;
            }
        });
        StringWriter text = new StringWriter();
        PrintWriter writer = new PrintWriter(text);
        Object[] arguments = x == null ? new Object[] {reader, writer} : new Object[] {x, reader, writer};
        Method method = method(type, "doIt", arguments);
        Object target = target(type, method);
        return new AlgoCall() {
            void invoke() throws Throwable {
                method.invoke(target, arguments);
                charactersRead = read[0];
            }

            String answer() {
                return text.toString();
            }

            String answerAtExit() {
                return text.getBuffer().length() > 0 ? answer() : null;
            }
        };
    }

    static String lines(int[] values, int count) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < count; at++) text.append(values[at]).append('\n');
        return text.toString();
    }

    /** The method of this name that takes these arguments, whatever its visibility. */
    static Method method(Class<?> type, String name, Object... arguments) throws Unusable {
        if (!METHODS.get(type).containsKey(name)) METHODS.get(type).put(name, findMethod(type, name, arguments));
        return METHODS.get(type).get(name);
    }

    private static Method findMethod(Class<?> type, String name, Object[] arguments) throws Unusable {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass())
            for (Method method : owner.getDeclaredMethods()) {
                if (!method.getName().equals(name) || !takes(method.getParameterTypes(), arguments)) continue;
                method.setAccessible(true);
                return method;
            }
        StringJoiner types = new StringJoiner(", ");
        for (Object argument : arguments) {
            Class<?> kind = argument.getClass().isAnonymousClass() ? argument.getClass().getSuperclass() : argument.getClass();
            types.add(kind == Integer.class ? "int" : kind.getSimpleName());
        }
        throw new Unusable(type.getSimpleName() + " has no method " + name + "(" + types + ")");
    }

    private static boolean takes(Class<?>[] parameters, Object[] arguments) {
        if (parameters.length != arguments.length) return false;
        for (int at = 0; at < parameters.length; at++) {
            boolean isUnboxed = parameters[at] == int.class && arguments[at] instanceof Integer;
            if (!isUnboxed && !parameters[at].isInstance(arguments[at])) return false;
        }
        return true;
    }

    static Constructor<?> constructor(Class<?> type, Class<?>... parameters) throws Unusable {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(parameters);
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException missing) {
            throw new Unusable(type.getSimpleName() + " lacks the constructor that the course gave it");
        }
    }

    private static Object target(Class<?> type, Method method) throws Throwable {
        return Modifier.isStatic(method.getModifiers()) ? null : constructor(type).newInstance();
    }

    static Field field(Class<?> type, String name) throws Unusable {
        if (!FIELDS.get(type).containsKey(name)) FIELDS.get(type).put(name, findField(type, name));
        return FIELDS.get(type).get(name);
    }

    private static <T> ClassValue<Map<String, T>> mapForEachClass() {
        return new ClassValue<Map<String, T>>() {
            protected Map<String, T> computeValue(Class<?> type) {
                return new HashMap<>();
            }
        };
    }

    private static Field findField(Class<?> type, String name) throws Unusable {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass())
            for (Field field : owner.getDeclaredFields()) {
                if (!field.getName().equals(name)) continue;
                field.setAccessible(true);
                return field;
            }
        throw new Unusable(type.getSimpleName() + " lacks the field " + name + " that the course gave it");
    }
}
