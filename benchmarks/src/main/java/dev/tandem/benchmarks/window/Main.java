package dev.tandem.benchmarks.window;

import dev.langchain4j.model.openai.OpenAiTokenCountEstimator;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Plays one long conversation through our window and through LangChain4j's. */
@Command(
        name = "benchmarks/run window",
        mixinStandardHelpOptions = true,
        description =
                "Compares the sliding window with LangChain4j's TokenWindowChatMemory. Exits 1 on a missed target.")
public final class Main implements Callable<Integer> {
    static final String MODEL = "gpt-4o";
    static final int WINDOW_TOKENS = 128_000;
    static final int ANSWER_TOKENS = 8192;

    private static final long SEED = 1;
    private static final int WARM_UP_TURNS = 2000;
    private static final int MEMORIES = 500;

    @Option(names = "--turns", description = "How many calls of the model to prepare, 300 or more (default: 2000).")
    private int turns = 2000;

    @Option(names = "--peer-turns", description = "Fewer turns for LangChain4j as shipped, which takes minutes.")
    private int peerTurns = Integer.MAX_VALUE;

    private boolean missed;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    private record Result(Score score, double cpuMillis) {}

    @Override
    public Integer call() {
        if (Math.min(turns, peerTurns) < 300) {
            System.err.println("Error: the window does not slide in fewer than 300 turns.");
            return 2;
        }
        new Trial(new Ours(MEMORIES), SEED + 1).play(WARM_UP_TURNS);
        new Trial(remembering(), SEED + 1).play(WARM_UP_TURNS);

        print(
                "%-32s %6s %8s %8s %12s %8s %10s %6s",
                "", "turns", "CPU ms", "wall ms", "over budget", "invalid", "unchanged", "full");
        Result ours = measure("Tandem", new Ours(0), turns);
        Result withMemory = measure("Tandem, memory on", new Ours(MEMORIES), turns);
        Result remembering = measure("LangChain4j, remembered counts", remembering(), turns);
        Result shipped = measure(
                "LangChain4j as shipped", new Peer(new OpenAiTokenCountEstimator(MODEL)), Math.min(turns, peerTurns));
        print("%nA message has %s tokens on average.", ours.score().tokensPerMessage());
        print(
                "With remembered counts, LangChain4j takes %.2f times our CPU.",
                remembering.cpuMillis() / ours.cpuMillis());
        double growth = growth();

        for (Result result : new Result[] {ours, withMemory}) {
            String name = result.equals(ours) ? "" : "with memory, ";
            Score score = result.score();
            double floor = result.equals(ours) ? 0.97 : 0.90;
            target(name + "no payload over budget or invalid", score.overBudget() + score.invalid() == 0);
            target(name + "unchanged prefix at least " + floor, score.unchanged() >= floor);
            target(name + "at least 0.8 full", score.fullness() >= 0.8);
        }
        double ratio = shipped.cpuMillis() / ours.cpuMillis();
        target("100 times less CPU than LangChain4j as shipped: " + Math.round(ratio), ratio >= 100);
        target("the same cost at 100,000 messages as at 10,000, within a fifth", growth <= 1.2);
        return missed ? 1 : 0;
    }

    private static Peer remembering() {
        return new Peer(new RememberingEstimator(new IdentityHashMap<>()));
    }

    private static Result measure(String name, Contender contender, int turns) {
        Trial trial = new Trial(contender, SEED);
        Score score = trial.play(turns);
        print(
                "%-32s %6d %8.3f %8.3f %12d %8d %9.1f%% %5.1f%%",
                name,
                turns,
                trial.cpuMillisPerTurn(),
                trial.wallMillisPerTurn(),
                score.overBudget(),
                score.invalid(),
                100 * score.unchanged(),
                100 * score.fullness());
        return new Result(score, trial.cpuMillisPerTurn());
    }

    /** The two conversations take turns, so that both meet the same compiled code and the same load. */
    private double growth() {
        Trial shorter = grownTo(10_000);
        Trial longer = grownTo(100_000);
        for (int i = 0; i < turns; i++) {
            shorter.turn();
            longer.turn();
        }
        print(
                "CPU ms a turn: %.3f from 10,000 messages on, %.3f from 100,000.%n",
                shorter.cpuMillisPerTurn(), longer.cpuMillisPerTurn());
        return longer.cpuMillisPerTurn() / shorter.cpuMillisPerTurn();
    }

    private static Trial grownTo(int messages) {
        Ours ours = new Ours(0);
        Trial trial = new Trial(ours, SEED);
        while (ours.historySize() < messages) {
            trial.turn();
        }
        trial.restartClock();
        return trial;
    }

    private void target(String name, boolean met) {
        missed |= !met;
        System.out.println((met ? "met     " : "MISSED  ") + name);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
