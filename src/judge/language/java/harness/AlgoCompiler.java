import java.io.*;
import java.net.*;
import java.nio.charset.*;
import java.util.*;
import javax.tools.*;

/**
 * Compiles each answer that arrives, in memory, and runs nothing of it. Only its first file is given
 * to javac, which finds the others as far as it needs them. The other end is compile.rs.
 */
final class AlgoCompiler extends ForwardingJavaFileManager<StandardJavaFileManager> {
    // Joining strings inline spares the harness's JVM the start of invokedynamic.
    private static final List<String> OPTIONS =
        Arrays.asList("-proc:none", "-nowarn", "-g", "-Xmaxerrs", "10", "-XDstringConcat=inline");

    /** A source, once for each class that it declares. */
    private final List<Source> declared = new ArrayList<>();
    private final List<ClassFile> compiled = new ArrayList<>();

    private static final class Source extends SimpleJavaFileObject {
        final int index;
        final String name, text, className;

        Source(int index, String name, String text, String className) throws URISyntaxException {
            super(new URI("memory", null, "/" + index + "/" + name, null), Kind.SOURCE);
            this.index = index;
            this.name = name;
            this.text = text;
            this.className = className;
        }

        public String getName() {
            return name;
        }

        public CharSequence getCharContent(boolean ignoresErrors) {
            return text;
        }

        public boolean isNameCompatible(String simpleName, Kind kind) {
            return name.equals(simpleName + kind.extension);
        }
    }

    private static final class ClassFile extends SimpleJavaFileObject {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        final String className;
        final int source;

        ClassFile(String className, int source) {
            super(URI.create("memory:/class"), Kind.CLASS);
            this.className = className;
            this.source = source;
        }

        public OutputStream openOutputStream() {
            return bytes;
        }
    }

    private AlgoCompiler(StandardJavaFileManager platform) {
        super(platform);
    }

    public static void main(String[] arguments) throws Exception {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager platform = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        platform.setLocation(StandardLocation.CLASS_PATH, Collections.<File>emptyList());
        AlgoPipe.greet();
        while (true) new AlgoCompiler(platform).serve(javac);
    }

    private void serve(JavaCompiler javac) throws Exception {
        Source first = null;
        for (int index = 0, files = AlgoPipe.requests.readInt(); index < files; index++) {
            String name = AlgoPipe.readText();
            String text = AlgoPipe.readText();
            if (index == 0) first = new Source(index, name, text, "");
            for (int left = AlgoPipe.requests.readInt(); left > 0; left--) {
                Source source = new Source(index, name, text, AlgoPipe.readText());
                if (index > 0) declared.add(source);
            }
        }
        StringWriter said = new StringWriter();
        boolean hasSucceeded = javac.getTask(said, this, null, OPTIONS, null, Collections.singleton(first)).call();
        AlgoPipe reply = new AlgoPipe();
        reply.writeBoolean(hasSucceeded);
        reply.text(said.toString());
        reply.writeInt(compiled.size());
        for (ClassFile file : compiled) {
            reply.text(file.className);
            reply.writeInt(file.source);
            reply.bytes(file.bytes.toByteArray());
        }
        reply.send();
    }

    public Iterable<JavaFileObject> list(Location place, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurses)
            throws IOException {
        if (place != StandardLocation.CLASS_PATH) return super.list(place, packageName, kinds, recurses);
        List<JavaFileObject> found = new ArrayList<>();
        for (Source source : declared) {
            String ownPackage = source.className.substring(0, Math.max(source.className.lastIndexOf('.'), 0));
            if (ownPackage.equals(packageName) && kinds.contains(JavaFileObject.Kind.SOURCE)) found.add(source);
        }
        return found;
    }

    public String inferBinaryName(Location place, JavaFileObject file) {
        return file instanceof Source ? ((Source) file).className : super.inferBinaryName(place, file);
    }

    public boolean isSameFile(FileObject first, FileObject second) {
        return first.toUri().equals(second.toUri());
    }

    public JavaFileObject getJavaFileForOutput(Location place, String className, JavaFileObject.Kind kind, FileObject source) {
        ClassFile file = new ClassFile(className, ((Source) source).index);
        compiled.add(file);
        return file;
    }
}
