import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.*;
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
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        byte[] piece = new byte[1 << 16];
        for (int length; (length = System.in.read(piece)) > 0; ) text.write(piece, 0, length);
        int number = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 0;
        for (AlgoCall call : AlgoCall.prepare(PROGRAM, findClass(), number, text.toByteArray())) {
            try {
                call.invoke();
            } catch (InvocationTargetException failure) {
                throw failure.getCause();
            }
            answers.print(call.answer());
            // A broken rule leaves the answer right, and an unsound structure does not.
            for (String kind : call.faults.keySet())
                (kind.matches("second-call|rating|hours|compare") ? System.err : answers).println(call.faults.get(kind));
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
}
