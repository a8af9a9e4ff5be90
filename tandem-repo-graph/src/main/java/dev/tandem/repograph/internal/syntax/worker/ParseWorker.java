package dev.tandem.repograph.internal.syntax.worker;

import dev.tandem.repograph.internal.syntax.Grammar;
import dev.tandem.repograph.internal.syntax.SyntaxParser;
import dev.tandem.repograph.internal.syntax.SyntaxTree;
import dev.tandem.repograph.internal.syntax.TreeCodec;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import dev.tandem.repograph.internal.syntax.guard.DeepStack;
import dev.tandem.repograph.internal.syntax.worker.WorkerBootstrap.Kind;
import dev.tandem.repograph.internal.syntax.worker.WorkerBootstrap.Message;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The program in a worker process. One thread parses each text, while the main thread watches the memory. */
public final class ParseWorker implements Runnable {
    /** The exit code of a worker that passed its memory limit. */
    static final int OUT_OF_MEMORY = 75;

    private static final long MAX_IDLE_SECONDS = 300;
    private static final long MEMORY_CHECK_MILLIS = 5;

    private final WorkerBootstrap host;
    private final long maxBytes;
    private final SyntaxParser parser = new SyntaxParser();
    private final TreeCodec trees = new TreeCodec();
    private final ExecutorService parsing =
            Executors.newSingleThreadExecutor(task -> DeepStack.newThread(task, "tandem-parse"));

    public ParseWorker(WorkerBootstrap host, long maxBytes) {
        this.host = host;
        this.maxBytes = maxBytes;
    }

    @Override
    public void run() {
        try {
            // Starting the thread and the binding here keeps them out of the first file's time and memory.
            String binding = parsing.submit(SyntaxParser::binding).get();
            ProcessMemory memory = new ProcessMemory();
            host.send(new Message(Kind.READY, binding));
            for (byte[] request; (request = host.nextRequest(MAX_IDLE_SECONDS)) != null; ) {
                host.send(answer(request, memory));
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof OutOfMemoryError) {
                Runtime.getRuntime().halt(OUT_OF_MEMORY);
            }
            throw e.getCause() instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private Message answer(byte[] request, ProcessMemory memory)
            throws IOException, InterruptedException, ExecutionException {
        Future<Message> answer = parsing.submit(() -> parse(new DataInputStream(new ByteArrayInputStream(request))));
        while (true) {
            try {
                return answer.get(MEMORY_CHECK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillParsing) {
                if (memory.usedBytes() > maxBytes) {
                    Runtime.getRuntime().halt(OUT_OF_MEMORY);
                }
            }
        }
    }

    /** The message that asks a worker for a text's tree. */
    static Message request(Grammar grammar, byte[] utf8, Duration limit) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(body);
        out.writeUTF(grammar.name());
        out.writeLong(limit.toMillis());
        out.write(utf8);
        return new Message(Kind.PARSE, body.toByteArray());
    }

    private Message parse(DataInputStream request) throws IOException {
        Grammar grammar = Grammar.in(host, request.readUTF());
        Duration limit = Duration.ofMillis(request.readLong());
        try {
            SyntaxTree tree = parser.parse(grammar, request.readAllBytes(), limit);
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            trees.write(grammar, tree, new DataOutputStream(body));
            return new Message(Kind.TREE, body.toByteArray());
        } catch (UnparsableException e) {
            return new Message(Kind.REFUSED, String.valueOf(e.getMessage()));
        }
    }
}
