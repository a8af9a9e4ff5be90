package dev.tandem.repograph.internal.syntax.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A worker's connection to its host, and the class loader that fetches the rest of the worker over that connection.
 * This file is all of the worker's class path, so it may use nothing but the JDK.
 */
public final class WorkerBootstrap extends ClassLoader {
    /** What a message is. */
    public enum Kind {
        /** From the worker, a resource's name. From the host, its content, which is empty if there is none. */
        RESOURCE,
        /** The worker has started. */
        READY,
        /** A grammar's name, a time limit and a text. */
        PARSE,
        TREE,
        /** The reason why this text gives no tree. */
        REFUSED,
        /** The reason why no text will. */
        FAILED
    }

    /** On the pipe, a byte for the kind, the body's length as an int32, and the body. */
    @SuppressWarnings({"ArrayRecordComponent", "EnumOrdinal"}) // Never compared, and both ends run the same class.
    public record Message(Kind kind, byte[] body) {
        public Message(Kind kind, String text) {
            this(kind, text.getBytes(UTF_8));
        }

        static Message read(DataInputStream in) throws IOException {
            int kind = in.readUnsignedByte();
            int length = kind < Kind.values().length ? in.readInt() : -1;
            byte[] body = in.readNBytes(Math.max(0, length));
            if (body.length != length) {
                throw new IOException("The message is damaged or incomplete");
            }
            return new Message(Kind.values()[kind], body);
        }

        void write(DataOutputStream out) throws IOException {
            out.writeByte(kind.ordinal());
            out.writeInt(body.length);
            out.write(body);
            out.flush();
        }

        String text() {
            return new String(body, UTF_8);
        }
    }

    private final DataOutputStream toHost =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    private final BlockingQueue<byte[]> resources = new LinkedBlockingQueue<>();
    private final BlockingQueue<byte[]> requests = new LinkedBlockingQueue<>();

    private WorkerBootstrap() {}

    /** Takes the name of a {@link Runnable} class, which is constructed with the connection and a memory limit. */
    public static void main(String[] arguments) throws IOException {
        System.setOut(System.err);
        WorkerBootstrap host = new WorkerBootstrap();
        try {
            new Thread(host::listen, "tandem-listen").start();
            host.loadClass(arguments[0])
                    .asSubclass(Runnable.class)
                    .getConstructor(WorkerBootstrap.class, long.class)
                    .newInstance(host, Long.parseLong(arguments[1]))
                    .run();
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            host.send(new Message(Kind.FAILED, e instanceof IllegalStateException ? "" + e.getMessage() : "" + e));
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    /** The pipe closes when the host ends, however it ends, and the worker follows even in the middle of a parse. */
    private void listen() {
        try (DataInputStream fromHost = new DataInputStream(System.in)) {
            while (true) {
                Message message = Message.read(fromHost);
                (message.kind() == Kind.RESOURCE ? resources : requests).add(message.body());
            }
        } catch (IOException | OutOfMemoryError e) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** The body of the next {@link Kind#PARSE}, or null if none comes in time. */
    public byte @Nullable [] nextRequest(long timeoutSeconds) throws InterruptedException {
        return requests.poll(timeoutSeconds, TimeUnit.SECONDS);
    }

    public synchronized void send(Message message) throws IOException {
        message.write(toHost);
    }

    private synchronized byte[] fetch(String resource) {
        try {
            send(new Message(Kind.RESOURCE, resource));
            return resources.take();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("Cannot get " + resource + " from the host", e);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] code = fetch(name.replace('.', '/') + ".class");
        if (code.length == 0) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, code, 0, code.length);
    }

    @Override
    protected @Nullable URL findResource(String name) {
        byte[] content = fetch(name);
        try {
            return content.length == 0 ? null : new URL("host", "", -1, name, new InMemory(content));
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        URL found = findResource(name);
        return Collections.enumeration(found == null ? List.of() : List.of(found));
    }

    private static final class InMemory extends URLStreamHandler {
        private final byte[] content;

        InMemory(byte[] content) {
            this.content = content;
        }

        @Override
        protected URLConnection openConnection(URL address) {
            return new URLConnection(address) {
                @Override
                public void connect() {}

                @Override
                public InputStream getInputStream() {
                    return new ByteArrayInputStream(content);
                }
            };
        }
    }
}
