import java.io.*;
import java.lang.management.*;
import java.lang.reflect.*;
import java.nio.*;
import java.nio.charset.*;
import java.nio.file.*;
import java.util.*;

/**
 * Calls a solution on each case that arrives on stdin, and writes what happened to stdout. It never
 * sees an expected answer. The other end, with both formats, is executor/protocol.rs.
 *
 * Arguments: the program, the folder of classes, the class, the stack's bytes, and how many times
 * its limit a call may take on the clock.
 */
final class AlgoHarness {
    private static final int RETURNED = 0, THREW = 1, TIME = 2, MEMORY = 3, EXITED = 4, UNUSABLE = 5;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private static final DataInputStream in = new DataInputStream(new BufferedInputStream(System.in, 1 << 16));
    private static final DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
    private static final Capture printed = new Capture(), errors = new Capture();
    private static final Map<String, byte[]> classFiles = new HashMap<>();

    private static Path folder;
    private static Thread solver;
    private static boolean hasStatics;
    /** Let go of when memory runs out, to have room to say so. */
    private static byte[] reserve = new byte[1 << 20];
    private static volatile AlgoCall call;
    private static volatile Phase phase;
    /** Whether a case has been read and not answered. */
    private static boolean isOpen;

    /** A stretch of the solver's work that has a time limit. */
    private static final class Phase {
        final long limit;
        final long start = THREADS.getCurrentThreadCpuTime();

        Phase(long limit) {
            this.limit = limit;
        }
    }

    /** Keeps the start of what is printed. */
    private static final class Capture extends ByteArrayOutputStream {
        public synchronized void write(int oneByte) {
            if (count < 1 << 14) super.write(oneByte);
        }

        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, Math.min(length, Math.max((1 << 14) - count, 0)));
        }
    }

    /** Loads the solution's classes apart from the harness's. A new loader has fresh statics. */
    private static final class Loader extends ClassLoader {
        final List<Class<?>> unseen = new ArrayList<>();

        Loader() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                if (!classFiles.containsKey(name))
                    classFiles.put(name, Files.readAllBytes(folder.resolve(name.replace('.', '/') + ".class")));
            } catch (IOException missing) {
                throw new ClassNotFoundException(name);
            }
            Class<?> type = defineClass(name, classFiles.get(name), 0, classFiles.get(name).length);
            unseen.add(type);
            return type;
        }

        void lookForStatics() {
            while (!hasStatics && !unseen.isEmpty())
                for (Field field : unseen.remove(unseen.size() - 1).getDeclaredFields()) {
                    boolean isValue = field.getType().isPrimitive() || field.getType() == String.class;
                    boolean isConstant = isValue && Modifier.isFinal(field.getModifiers());
                    hasStatics |= Modifier.isStatic(field.getModifiers()) && !isConstant && !field.isSynthetic();
                }
        }
    }

    public static void main(String[] arguments) throws Exception {
        folder = Paths.get(arguments[1]);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        Runtime.getRuntime().addShutdownHook(new Thread(AlgoHarness::onExit));
        solver = new Thread(null, () -> serve(arguments[0], arguments[2]), "main", Long.parseLong(arguments[3]));
        out.writeBytes("\nALGOFILTERS\n");
        out.flush();
        solver.start();
        watch(Long.parseLong(arguments[4]));
    }

    private static void serve(String program, String className) {
        Loader loader = new Loader();
        PrintStream stdout = null, stderr = null;
        try {
            while (true) {
                boolean keepsStatics = in.readBoolean();
                long limit = in.readLong();
                int number = in.readInt();
                int[][] lists = new int[in.readInt()][];
                for (int at = 0; at < lists.length; at++) {
                    byte[] bytes = new byte[4 * in.readInt()];
                    in.readFully(bytes);
                    ByteBuffer.wrap(bytes).asIntBuffer().get(lists[at] = new int[bytes.length / 4]);
                }
                if (hasStatics && !keepsStatics) loader = new Loader();
                // A solution may close or replace the streams.
                if (stdout == null || System.out != stdout || stdout.checkError()) System.setOut(stdout = new PrintStream(printed));
                if (stderr == null || System.err != stderr || stderr.checkError()) System.setErr(stderr = new PrintStream(errors));
                runCase(program, className, loader, limit, number, lists);
            }
        } catch (Throwable endOfInput) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void runCase(String program, String className, Loader loader, long limit, int number, int[][] lists) {
        long values = 0;
        for (int[] list : lists) values += list.length;
        // Building and checking may call the solution too, and get more time for more values.
        long limitAround = limit + 20_000 * values;
        synchronized (out) {
            isOpen = true;
        }
        try {
            phase = new Phase(limitAround);
            call = AlgoCall.prepare(program, Class.forName(className, true, loader), number, lists);
            long allocated = -allocatedBytes();
            long threads = THREADS.getTotalStartedThreadCount();
            Phase timed = phase = new Phase(limit);
            long clock = -System.nanoTime();
            call.invoke();
            clock += System.nanoTime();
            long processor = THREADS.getCurrentThreadCpuTime() - timed.start;
            allocated += allocatedBytes();
            // The time of a thread that has ended cannot be asked for, so the clock must do.
            if (THREADS.getTotalStartedThreadCount() > threads) processor = clock;
            phase = new Phase(limitAround);
            String answer = call.answer();
            loader.lookForStatics();
            // Where processor time moves in coarse ticks, the clock is the better measure of a short call.
            long time = Math.min(clock, processor > 0 ? processor : 16_000_000);
            reply(time > limit ? TIME : RETURNED, time, allocated, answer, null, null);
        } catch (Throwable thrown) {
            reserve = null;
            call = null;
            while (thrown.getCause() != null && (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError))
                thrown = thrown.getCause();
            int ending = thrown instanceof OutOfMemoryError ? MEMORY : thrown instanceof AlgoCall.Unusable ? UNUSABLE : THREW;
            if (ending != MEMORY) loader.lookForStatics();
            reply(ending, 0, 0, "", thrown, thrown.getStackTrace());
        }
    }

    private static long allocatedBytes() {
        return THREADS instanceof com.sun.management.ThreadMXBean
            ? ((com.sun.management.ThreadMXBean) THREADS).getThreadAllocatedBytes(solver.getId())
            : 0;
    }

    /** Ends a phase that passes its limit. Waiting for a core does not count, but sleeping does. */
    private static void watch(long wallFactor) throws InterruptedException {
        final long tick = 10_000_000;
        Phase watched = null;
        long asleep = 0, onClock = 0, lastTime = System.nanoTime();
        while (true) {
            Thread.sleep(tick / 1_000_000);
            // A long gap means that the whole process was stopped.
            long passed = Math.min(System.nanoTime() - lastTime, 100 * tick);
            lastTime = System.nanoTime();
            if (phase != watched) asleep = onClock = passed = 0;
            watched = phase;
            if (watched == null) continue;
            onClock += passed;
            if (solver.getState() != Thread.State.RUNNABLE) asleep += Math.min(passed, tick);
            long used = THREADS.getThreadCpuTime(solver.getId()) - watched.start + asleep;
            if (used <= watched.limit && onClock / wallFactor <= watched.limit) continue;
            StackTraceElement[] frames = solver.getStackTrace();
            synchronized (out) {
                if (phase != watched) continue;
                call = null;
                reply(TIME, used, 0, "", null, frames);
                Runtime.getRuntime().halt(0);
            }
        }
    }

    private static void onExit() {
        String answer = call == null ? null : call.answerAtExit();
        reply(EXITED, 0, 0, answer == null ? "" : answer, null, solver.getStackTrace());
        Runtime.getRuntime().halt(0);
    }

    private static void reply(int ending, long time, long allocated, String answer, Throwable thrown, StackTraceElement[] frames) {
        String message = thrown == null ? null : thrown.getMessage();
        synchronized (out) {
            if (!isOpen) return;
            isOpen = false;
            phase = null;
            try {
                out.writeByte(ending);
                out.writeBoolean(hasStatics);
                out.writeLong(time);
                out.writeLong(allocated);
                out.writeLong(call == null ? 0 : call.comparisons);
                out.writeLong(call == null ? 0 : call.charactersRead);
                out.writeLong(call == null ? 0 : call.elementsMoved);
                write(answer);
                for (Capture capture : new Capture[] {printed, errors}) {
                    byte[] bytes = capture.toByteArray();
                    capture.reset();
                    out.writeInt(bytes.length);
                    out.write(bytes);
                }
                write(thrown == null ? "" : thrown.getClass().getName());
                write(message == null ? "" : message.substring(0, Math.min(message.length(), 500)));
                write(ownFrames(frames));
                List<String[]> faults = call == null ? Collections.<String[]>emptyList() : call.faults;
                out.writeByte(faults.size());
                for (String[] fault : faults) for (String part : fault) write(part);
                out.flush();
                call = null;
            } catch (IOException closed) {
                Runtime.getRuntime().halt(0);
            }
        }
    }

    private static void write(String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    /** The innermost frames in the solution's own classes, each once. */
    private static String ownFrames(StackTraceElement[] frames) {
        if (frames == null) return "";
        Set<String> lines = new LinkedHashSet<>();
        for (StackTraceElement frame : frames)
            if (lines.size() < 6 && classFiles.containsKey(frame.getClassName()))
                lines.add("at " + frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")");
        return String.join("\n", lines);
    }
}
