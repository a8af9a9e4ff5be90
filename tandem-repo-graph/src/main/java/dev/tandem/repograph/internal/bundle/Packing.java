package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Model;
import dev.tandem.repograph.internal.rank.span.Block;
import dev.tandem.repograph.internal.rank.span.BlockSignals;
import dev.tandem.repograph.internal.rank.span.FileLayout;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.SourceText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Puts the code of a bundle in order of value for each character, where a line's value is the probability that the work
 * changes it. A budget then takes as much of the order as fits.
 */
final class Packing {
    /** The characters that a line's number and its end take. */
    private static final int LINE_COST = 5;

    /** What the first run of a piece costs besides its lines: a signature, and a share of a path and a fence. */
    private static final int OPENING_COST = 150;

    /** What a run is charged for not joining another. Changes come in runs, and scattered lines are hard to read. */
    private static final int GAP_COST = 80;

    /** Below this value for each character, code is left out even if there is room. */
    private static final double MIN_DENSITY = 2e-7;

    /** Many fixes add an import, but nobody learns much from reading the others. */
    private static final double WORTH_OF_IMPORTS = 0.3;

    private static final int MAX_RUN_BLOCKS = 8;

    /** Adjacent blocks of a piece, by their indexes. */
    private record Run(int first, int last, double density) {}

    private record Choice(LikelyPiece of, Block block, double density) {}

    private final RankingContext context;
    private final Model model;
    private final SeenLines seen;
    private final double[] titleWeights;

    Packing(RankingContext context, Model model, SeenLines seen) {
        this.context = context;
        this.model = model;
        this.seen = seen;
        titleWeights = context.weights(Zone.TITLE);
    }

    List<Excerpt> order(List<LikelyPiece> pieces) {
        return pieces.stream()
                .flatMap(piece -> choose(piece).stream())
                .sorted(Comparator.comparingDouble(choice -> -choice.density()))
                .map(this::excerpt)
                .toList();
    }

    /** Takes the densest run of the piece's blocks, then the densest of the rest, and so on. */
    private List<Choice> choose(LikelyPiece piece) {
        BlockSignals measured = new BlockSignals(context, titleWeights, piece.reading(), piece.index());
        List<Block> blocks = measured.blocks();
        double[] chances = Model.chances(model.scores(measured.table()));
        int[] costs = new int[blocks.size()];
        BitSet taken = new BitSet();
        FileLayout layout = piece.reading().layout();
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            chances[index] *= layout.isImports(block.first(), block.last()) ? WORTH_OF_IMPORTS : 1;
            costs[index] = cost(piece, block);
            taken.set(index, costs[index] == 0);
        }
        List<Choice> chosen = new ArrayList<>();
        double ceiling = Double.POSITIVE_INFINITY;
        while (taken.cardinality() < blocks.size()) {
            Run best = densest(piece, chances, costs, taken, chosen.isEmpty());
            // A later run must not come before the one that it joins.
            ceiling = Math.min(ceiling, best.density());
            if (ceiling < MIN_DENSITY) {
                break;
            }
            taken.set(best.first(), best.last() + 1);
            for (int block : fromBest(best, chances)) {
                chosen.add(new Choice(piece, blocks.get(block), ceiling));
            }
        }
        return chosen;
    }

    /** The run's likeliest block, those after it, and those before it, so that a budget may end anywhere. */
    private static int[] fromBest(Run run, double[] chances) {
        int best = IntStream.rangeClosed(run.first(), run.last())
                .reduce(run.first(), (a, b) -> chances[b] > chances[a] ? b : a);
        return IntStream.concat(
                        IntStream.rangeClosed(best, run.last()),
                        IntStream.iterate(best - 1, block -> block >= run.first(), block -> block - 1))
                .toArray();
    }

    private static Run densest(LikelyPiece piece, double[] chances, int[] costs, BitSet taken, boolean opens) {
        Run best = new Run(0, 0, -1);
        for (int from = 0; from < costs.length; from++) {
            double value = 0;
            int cost = opens ? OPENING_COST : 0;
            for (int to = from; to < Math.min(costs.length, from + MAX_RUN_BLOCKS) && !taken.get(to); to++) {
                value += piece.chance() * chances[to];
                cost += costs[to];
                boolean joins = (from > 0 && taken.get(from - 1)) || taken.get(to + 1);
                double density = value / (cost + (joins ? 0 : GAP_COST));
                best = density > best.density() ? new Run(from, to, density) : best;
            }
        }
        return best;
    }

    /** Zero if it is not to be quoted: the caller has seen it, or it is the licence at the top of code. */
    private int cost(LikelyPiece piece, Block block) {
        SourceText text = piece.reading().text();
        boolean isLicence = context.snapshot().isCode(piece.file())
                && block.first() <= piece.reading().layout().licenceEnd();
        return isLicence || seen.hasAll(piece.reading(), block.first(), block.last())
                ? 0
                : text.quotedLength(block.first(), block.last()) + LINE_COST * block.lines();
    }

    private Excerpt excerpt(Choice choice) {
        Block block = choice.block();
        int file = choice.of().file();
        SourceText text = choice.of().reading().text();
        String path = context.snapshot().path(file);
        SortedMap<Integer, String> lines = new TreeMap<>();
        IntStream.concat(
                        IntStream.rangeClosed(block.first(), block.last()).filter(line -> !seen.has(file, line)),
                        signatures(choice.of(), RepoPaths.stem(path)).filter(line -> line < block.first()))
                .forEach(line -> lines.put(line, text.quote(line, line)));
        return new Excerpt(path, lines);
    }

    /** The lines that declare the piece's function or type, and its owner unless the file is named after that. */
    private IntStream signatures(LikelyPiece piece, String fileName) {
        if (piece.piece().definition() == Definition.TOP_LEVEL) {
            return IntStream.empty();
        }
        Definition definition =
                context.snapshot().definition(piece.file(), piece.piece().definition());
        if (definition.parent() == Definition.TOP_LEVEL) {
            return IntStream.of(definition.line());
        }
        Definition owner = context.snapshot().definition(piece.file(), definition.parent());
        return owner.name().equals(fileName)
                ? IntStream.of(definition.line())
                : IntStream.of(owner.line(), definition.line());
    }
}
