import java.util.*;

/** Looks at a solution's stack, to say in which of its own lines the time goes. */
final class AlgoSamples {
    private final Map<String, Integer> counts = new HashMap<>();
    private int total;

    /** Counts the innermost line in one of these classes, with the library's method that it has called. */
    synchronized void add(StackTraceElement[] frames, Set<String> ownClasses) {
        for (int at = 0; at < frames.length; at++) {
            if (!ownClasses.contains(frames[at].getClassName())) continue;
            String line = place(frames[at]);
            if (at > 0 && !frames[at - 1].getClassName().startsWith("Algo")) {
                String owner = frames[at - 1].getClassName();
                line += ", in " + owner.substring(owner.lastIndexOf('.') + 1) + "." + frames[at - 1].getMethodName();
            }
            counts.put(line, counts.containsKey(line) ? counts.get(line) + 1 : 1);
            total++;
            return;
        }
    }

    synchronized int total() {
        return total;
    }

    /** The line that was seen most often, or nothing. */
    synchronized String commonest() {
        String commonest = "";
        for (String line : counts.keySet())
            if (commonest.isEmpty() || counts.get(line) > counts.get(commonest)) commonest = line;
        return commonest;
    }

    /** The innermost frames in these classes, each once. */
    static String ownFrames(StackTraceElement[] frames, Set<String> ownClasses) {
        Set<String> lines = new LinkedHashSet<>();
        for (StackTraceElement frame : frames)
            if (lines.size() < 6 && ownClasses.contains(frame.getClassName())) lines.add("at " + place(frame));
        return String.join("\n", lines);
    }

    private static String place(StackTraceElement frame) {
        return frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
    }
}
