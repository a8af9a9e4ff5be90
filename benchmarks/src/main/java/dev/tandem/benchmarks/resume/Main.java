package dev.tandem.benchmarks.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Kills a host with SIGKILL at random points, resumes its runs each time, and checks that nothing was lost or repeated. */
@Command(name = "resume", mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {
    /** A job stores about this many messages, so a kill may fall anywhere in one, or in its resume. */
    private static final int MAX_MESSAGES_BEFORE_KILL = 30;

    private static final int MAX_DELAY_NANOS = 20_000_000;

    @Option(names = "--kills")
    private int kills = 200;

    @Option(names = "--seed")
    private long seed = 1;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("tandem-resume");
        Audit audit = Audit.of(folder, killAndResume(folder, kills, new Random(seed)));
        System.out.printf("%d kills, with the sessions in %s%n%s%n", kills, folder, audit);
        return audit.isClean() ? 0 : 1;
    }

    /** Gives the lines by which the hosts acknowledged messages. */
    static List<String> killAndResume(Path folder, int kills, Random random) throws IOException, InterruptedException {
        Files.createFile(folder.resolve(Host.LEDGER));
        List<String> acknowledged = new ArrayList<>();
        for (int kill = 0; kill < kills; kill++) {
            Process host = start(folder, String.valueOf(kill));
            try (BufferedReader lines = host.inputReader(UTF_8)) {
                for (int left = 1 + random.nextInt(MAX_MESSAGES_BEFORE_KILL); left > 0; left--) {
                    acknowledged.add(Objects.requireNonNull(lines.readLine(), "The host failed"));
                }
                LockSupport.parkNanos(random.nextInt(MAX_DELAY_NANOS));
                host.toHandle().destroyForcibly();
                StringWriter rest = new StringWriter();
                lines.transferTo(rest);
                // The kill may have cut the last line short.
                rest.toString()
                        .substring(0, rest.toString().lastIndexOf('\n') + 1)
                        .lines()
                        .forEach(acknowledged::add);
            } finally {
                host.destroyForcibly().waitFor();
            }
        }
        Process last = start(folder, "finish");
        last.inputReader(UTF_8).lines().forEach(acknowledged::add);
        if (last.waitFor() != 0) {
            throw new IOException("The last resume failed");
        }
        return acknowledged;
    }

    private static Process start(Path folder, String name) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Host.class.getName(),
                        folder.toString(),
                        name)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
