import java.io.*;
import java.lang.management.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;

/**
 * Loads each solution that arrives, calls it on the cases that follow, and replies with what happened.
 * It never sees an expected answer. The other end is solution.rs.
 */
final class AlgoHarness implements Runnable {
    private static final int LOAD = 0, CALL_WITH_OLD_STATICS = 2, CALL_FOR_SAMPLES = 3;
    private static final int RETURNED = 0, THREW = 1, TIME = 2, MEMORY = 3, EXITED = 4, UNUSABLE = 5;
    private static final long MILLISECOND = 1_000_000;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final Object REPLYING = new Object();
    private static final Capture printed = new Capture(), errors = new Capture();

    /** The solution that was loaded last. */
    private static volatile AlgoHarness current;
    /** Let go of when memory runs out, to have room to say so. */
    private static byte[] reserve = new byte[1 << 20];

    private final String program = AlgoPipe.readText();
    private final String className = AlgoPipe.readText();
    private final Thread solver = new Thread(null, this, "main", AlgoPipe.requests.readLong());
    /** How many times its limit a call may take on the clock. */
    private final long wallFactor = AlgoPipe.requests.readLong();
    private final Map<String, byte[]> classFiles = new HashMap<>();

    private Loader loader = new Loader();
    private boolean hasStatics, hasReadStdin;
    private volatile boolean wantsSamples;
    private volatile AlgoSamples samples;
    private volatile AlgoCall call;
    private volatile Phase phase;
    /** Whether a case has been read and not answered. */
    private boolean isOpen;

    /** A stretch of the solver's work that has a time limit. */
    private static final class Phase {
        final long limit;
        /** Whether it is the call itself, and not what builds its arguments or checks its result. */
        final boolean isCall;
        final long start = THREADS.getCurrentThreadCpuTime();

        Phase(long limit, boolean isCall) {
            this.limit = limit;
            this.isCall = isCall;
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
    private final class Loader extends ClassLoader {
        final List<Class<?>> unseen = new ArrayList<>();

        Loader() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = classFiles.get(name);
            if (bytes == null) throw new ClassNotFoundException(name);
            Class<?> type = defineClass(name, bytes, 0, bytes.length);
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

    private AlgoHarness() throws IOException {
        for (int left = AlgoPipe.requests.readInt(); left > 0; left--) classFiles.put(AlgoPipe.readText(), AlgoPipe.readBytes());
    }

    public static void main(String[] arguments) throws Exception {
        AlgoPipe.greet();
        Runtime.getRuntime().addShutdownHook(new Thread() {
            public void run() {
                if (current != null) current.onExit();
            }
        });
        if (AlgoPipe.requests.read() != LOAD) return;
        loadNext();
        while (true) current.watch();
    }

    private static void loadNext() throws IOException {
        current = new AlgoHarness();
        current.solver.start();
    }

    public void run() {
        InputStream stdin = new InputStream() {
            public int read() {
                hasReadStdin = true;
                return -1;
            }
        };
        PrintStream stdout = null, stderr = null;
        try {
            for (int kind; (kind = AlgoPipe.requests.readByte()) != LOAD; ) {
                long limit = AlgoPipe.requests.readLong();
                int number = (int) AlgoPipe.requests.readLong();
                byte[] text = AlgoPipe.readBytes();
                // A solution may close or replace the streams.
                System.setIn(stdin);
                if (System.out != stdout || stdout.checkError()) System.setOut(stdout = new PrintStream(printed));
                if (System.err != stderr || stderr.checkError()) System.setErr(stderr = new PrintStream(errors));
                wantsSamples = kind == CALL_FOR_SAMPLES;
                runCase(kind == CALL_WITH_OLD_STATICS, limit, number, text);
            }
            loadNext();
        } catch (Throwable endOfInput) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void runCase(boolean keepsStatics, long limit, int number, byte[] text) {
        // Building and checking may call the solution too, and get more time for more values.
        long limitAround = limit + 200 * MILLISECOND + 4_000L * text.length;
        long samplesEnd = System.nanoTime() + 400 * MILLISECOND;
        samples = new AlgoSamples();
        hasReadStdin = false;
        synchronized (REPLYING) {
            isOpen = true;
        }
        try {
            long time, allocated;
            do {
                if (hasStatics && !keepsStatics) loader = new Loader();
                phase = new Phase(limitAround, false);
                call = AlgoCall.prepare(program, Class.forName(className, true, loader), number, text).get(0);
                allocated = -allocatedBytes();
                time = timeCall(limit);
                allocated += allocatedBytes();
                loader.lookForStatics();
            } while (wantsSamples && samples.total() < 30 && System.nanoTime() < samplesEnd);
            phase = new Phase(limitAround, false);
            String answer = call.answer();
            loader.lookForStatics();
            reply(time > limit ? TIME : RETURNED, time, allocated, answer, null, new StackTraceElement[0]);
        } catch (Throwable thrown) {
            call = null;
            while (thrown.getCause() != null && (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError))
                thrown = thrown.getCause();
            int ending = thrown instanceof OutOfMemoryError ? MEMORY : thrown instanceof AlgoCall.Unusable ? UNUSABLE : THREW;
            if (ending == MEMORY) reserve = null;
            else loader.lookForStatics();
            reply(ending, 0, 0, "", thrown, thrown.getStackTrace());
        }
    }

    private long timeCall(long limit) throws Throwable {
        long threads = THREADS.getTotalStartedThreadCount();
        Phase timed = phase = new Phase(limit, true);
        long clock = -System.nanoTime();
        call.invoke();
        clock += System.nanoTime();
        long processor = THREADS.getCurrentThreadCpuTime() - timed.start;
        // The time of a thread that has ended cannot be asked for, so the clock must do.
        if (THREADS.getTotalStartedThreadCount() > threads) return clock;
        // Where processor time moves in coarse ticks, the clock is the better measure of a short call.
        return Math.min(clock, processor > 0 ? processor : 16 * MILLISECOND);
    }

    private long allocatedBytes() {
        return THREADS instanceof com.sun.management.ThreadMXBean
            ? ((com.sun.management.ThreadMXBean) THREADS).getThreadAllocatedBytes(solver.getId())
            : 0;
    }

    /**
     * Ends a phase that passes its limit, until another solution is loaded. Waiting for a core does not
     * count, but sleeping does.
     */
    private void watch() {
        Phase watched = null;
        long asleep = 0, onClock = 0, lastTime = System.nanoTime();
        while (current == this) {
            long tick = wantsSamples && phase != null ? MILLISECOND / 5 : 10 * MILLISECOND;
            LockSupport.parkNanos(tick);
            // A long gap means that the whole process was stopped.
            long passed = Math.min(System.nanoTime() - lastTime, 1000 * MILLISECOND);
            lastTime = System.nanoTime();
            if (phase != watched) asleep = onClock = passed = 0;
            watched = phase;
            if (watched == null) continue;
            onClock += passed;
            if (solver.getState() != Thread.State.RUNNABLE) asleep += Math.min(passed, tick);
            if (watched.isCall && (wantsSamples || onClock > 50 * MILLISECOND)) samples.add(stack(), classFiles.keySet());
            long used = THREADS.getThreadCpuTime(solver.getId()) - watched.start + asleep;
            if (used <= watched.limit && onClock / wallFactor <= Math.max(watched.limit, 1000 * MILLISECOND)) continue;
            StackTraceElement[] frames = stack();
            synchronized (REPLYING) {
                if (phase != watched) continue;
                call = null;
                reply(TIME, used, 0, "", null, frames);
                Runtime.getRuntime().halt(0);
            }
        }
    }

    /** The solver's innermost frames. All of a deep recursion would take long to fetch. */
    private StackTraceElement[] stack() {
        ThreadInfo thread = THREADS.getThreadInfo(solver.getId(), 48);
        return thread == null ? new StackTraceElement[0] : thread.getStackTrace();
    }

    private void onExit() {
        String answer = call == null ? null : call.answerAtExit();
        reply(EXITED, 0, 0, answer == null ? "" : answer, null, stack());
        Runtime.getRuntime().halt(0);
    }

    private void reply(int ending, long time, long allocated, String answer, Throwable thrown, StackTraceElement[] frames) {
        String message = thrown == null ? null : thrown.getMessage();
        synchronized (REPLYING) {
            if (!isOpen) return;
            isOpen = false;
            phase = null;
            try {
                AlgoPipe reply = new AlgoPipe();
                reply.writeByte(ending);
                reply.writeBoolean(hasStatics);
                reply.writeBoolean(hasReadStdin);
                reply.writeLong(time);
                reply.writeLong(allocated);
                reply.writeLong(call == null ? 0 : call.comparisons);
                reply.writeLong(call == null ? 0 : call.charactersRead);
                reply.writeLong(call == null ? 0 : call.elementsMoved);
                reply.text(answer);
                for (Capture capture : new Capture[] {printed, errors}) {
                    reply.bytes(capture.toByteArray());
                    capture.reset();
                }
                reply.text(thrown == null ? "" : thrown.getClass().getName());
                reply.text(message == null ? "" : message.substring(0, Math.min(message.length(), 500)));
                reply.text(AlgoSamples.ownFrames(frames, classFiles.keySet()));
                reply.text(samples.commonest());
                Map<String, String> faults = call == null ? Collections.<String, String>emptyMap() : call.faults;
                reply.writeInt(faults.size());
                for (String kind : faults.keySet()) {
                    reply.text(kind);
                    reply.text(faults.get(kind));
                }
                reply.send();
                call = null;
            } catch (IOException closed) {
                Runtime.getRuntime().halt(0);
            }
        }
    }
}
