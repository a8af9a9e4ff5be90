package dev.tandem.benchmarks.survival;

import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.memory.FileMemoryStore;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;

/**
 * Opens, uses and closes all that a host can, again and again, and says what that left behind. It is a program of its
 * own, whose heap is resident from the start, so that only native memory can grow.
 */
public final class Cycles {
    /** Classes are loaded and compiled in the first cycles, which takes memory once. */
    private static final int WARM_UP_DIVISOR = 5;

    /** For what the compiler still adds. Over 1,000 cycles, that finds a leak of 12 KB in each. */
    private static final long NATIVE_ALLOWANCE_KB = 12 << 10;

    private static final long HEAP_ALLOWANCE_KB = 2 << 10;

    private Cycles() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        TrialFolder site = new TrialFolder(Path.of(args[0]), new Project(Path.of(args[1])));
        int cycles = Integer.parseInt(args[2]);
        Random random = new Random(1);
        for (int i = 0; i <= cycles / WARM_UP_DIVISOR; i++) {
            cycle(site, random);
        }
        Footprint before = Footprint.now();
        for (int i = 0; i < cycles; i++) {
            cycle(site, random);
        }
        Footprint left = Footprint.now().minus(before);
        System.out.println(left);
        boolean clean = left.threads() <= 0
                && left.handles() <= 0
                && left.temporaryFiles() <= 0
                && left.residentKb() < NATIVE_ALLOWANCE_KB
                && left.heapKb() < HEAP_ALLOWANCE_KB;
        System.exit(clean ? 0 : 1);
    }

    private static void cycle(TrialFolder site, Random random) throws IOException, InterruptedException {
        site.project().edit(random);
        site.project().edit(random);
        Path state = site.folder().resolve("state");
        ScriptedModel model =
                ScriptedModel.of(Reply.call("repo.context_bundle", "{\"task\": \"resize\"}"), Reply.text("Done"));
        try (RepoGraph graph = site.open();
                Fleet fleet = Fleet.builder(state.resolve("fleet")).open();
                Tandem tandem = Tandem.builder(model)
                        .workspace(graph.root())
                        .tools(graph.tools())
                        .sessions(FileSessionStore.open(state))
                        .memory(FileMemoryStore.open(state))
                        .build()) {
            graph.index();
            if (tandem.run("Look").reason() != StopReason.COMPLETED
                    || !fleet.agents().isEmpty()) {
                throw new WrongAnswer("a cycle failed");
            }
        }
    }
}
