package dev.tandem.benchmarks.fuzz;

import com.code_intelligence.jazzer.Jazzer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Fuzzes what reads a stranger's files, with Jazzer. */
@Command(
        name = "benchmarks/run fuzz",
        mixinStandardHelpOptions = true,
        description = "Fuzzes one target on one core. An input that fails is saved in the corpus's parent folder.")
public final class Main implements Callable<Integer> {
    private static final int MAX_FINDS = 20;

    enum Target {
        AGENTS(AgentTarget.class, AgentTarget::seeds),
        LOGS(LogTarget.class, LogTarget::seeds),
        INDEX(IndexTarget.class, IndexTarget::seeds),
        STREAMS(StreamTarget.class, StreamTarget::seeds),
        CLI(CliTarget.class, CliTarget::seeds),
        SOURCE(SourceTarget.class, SourceTarget::seeds),
        DATA(DataTarget.class, DataTarget::seeds),
        IGNORE(IgnoreTarget.class, IgnoreTarget::seeds);

        private final Class<?> entry;

        @SuppressWarnings("ImmutableEnumChecker") // A reference to a static method.
        private final Supplier<List<String>> seeds;

        Target(Class<?> entry, Supplier<List<String>> seeds) {
            this.entry = entry;
            this.seeds = seeds;
        }
    }

    @Parameters(paramLabel = "TARGET", description = "One of ${COMPLETION-CANDIDATES}, in any letter case.")
    private Target target = Target.SOURCE;

    @Option(names = "--seconds", description = "How long to run (default: 600).")
    private int seconds = 600;

    @Option(names = "--folder", description = "Where to keep the corpus and the finds (default: target/fuzz).")
    private Path folder = Path.of("target", "fuzz");

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path corpus = Files.createDirectories(folder.resolve(target.name().toLowerCase(Locale.ROOT)));
        System.setProperty(Scratch.PROPERTY, folder.resolve("scratch").toString());
        List<String> seeds = target.seeds.get();
        for (int i = 0; i < seeds.size(); i++) {
            Files.writeString(corpus.resolve("seed-" + i), seeds.get(i));
        }
        Jazzer.main(new String[] {
            "--target_class=" + target.entry.getName(),
            "--instrumentation_includes=dev.tandem.**",
            "--custom_hook_includes=dev.tandem.**",
            "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexRoadblocks",
            "--keep_going=" + MAX_FINDS,
            "--reproducer_path=" + folder,
            "-artifact_prefix=" + folder + "/",
            "-max_total_time=" + seconds,
            "-max_len=4096",
            "-timeout=300",
            "-print_final_stats=1",
            corpus.toString()
        });
        return 0;
    }
}
