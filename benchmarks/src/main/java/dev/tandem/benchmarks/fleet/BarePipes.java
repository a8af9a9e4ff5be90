package dev.tandem.benchmarks.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The floor: the same programs, each read from a pipe by a thread, with nothing stored, supervised or killed. */
final class BarePipes {
    private static final Pattern STAMP = Pattern.compile("\\d+-\\d+ \\d+ \\d+");

    private BarePipes() {}

    static Delays.Summary run(Path folder, int agents, Duration length) throws IOException, InterruptedException {
        Path program = FakeAgent.write(folder);
        Path work = Files.createDirectory(folder.resolve("work"));
        Delays delays = new Delays();
        long end = System.nanoTime() + length.toNanos();
        List<Thread> readers = new ArrayList<>();
        for (int i = 0; i < agents; i++) {
            ProcessBuilder builder = new ProcessBuilder(program.toString())
                    .directory(work.toFile())
                    .redirectErrorStream(true);
            builder.environment().clear();
            builder.environment().putAll(RandomKills.ENVIRONMENT);
            Process process = builder.start();
            readers.add(new Thread(() -> converse(process, end, delays)));
            readers.get(i).start();
        }
        for (Thread reader : readers) {
            reader.join();
        }
        return delays.summary();
    }

    private static void converse(Process process, long end, Delays delays) {
        try (BufferedReader lines = process.inputReader(UTF_8);
                OutputStream input = process.getOutputStream()) {
            while (System.nanoTime() - end < 0) {
                input.write('\n');
                input.flush();
                for (String line = ""; !line.contains("result"); ) {
                    line = lines.readLine();
                    STAMP.matcher(line).results().forEach(stamp -> delays.add(FakeAgent.Stamp.parse(stamp.group())));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
