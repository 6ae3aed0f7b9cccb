import java.io.*;
import java.nio.charset.*;

/** One reply to the judge, and the stream of its requests. The other end is protocol.rs. */
final class AlgoPipe extends DataOutputStream {
    static final DataInputStream requests = new DataInputStream(new BufferedInputStream(System.in, 1 << 16));
    private static final DataOutputStream replies =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));

    AlgoPipe() {
        super(new ByteArrayOutputStream());
    }

    static void greet() throws IOException {
        replies.writeBytes("\nALGOFILTERS\n");
        replies.flush();
    }

    static byte[] readBytes() throws IOException {
        byte[] bytes = new byte[requests.readInt()];
        requests.readFully(bytes);
        return bytes;
    }

    static String readText() throws IOException {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    void bytes(byte[] bytes) throws IOException {
        writeInt(bytes.length);
        write(bytes);
    }

    void text(String text) throws IOException {
        bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    void send() throws IOException {
        replies.writeBytes("ALGO");
        replies.writeInt(size());
        ((ByteArrayOutputStream) out).writeTo(replies);
        replies.flush();
    }
}
