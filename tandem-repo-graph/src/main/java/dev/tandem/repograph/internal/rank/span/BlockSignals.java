package dev.tandem.repograph.internal.rank.span;

import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.rank.MentionedFiles;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Table;
import java.util.List;

/** Measures the blocks of one piece. */
public final class BlockSignals {
    private static final int NO_LINE = 0;

    /** The distance in lines at which a frame counts for half. */
    private static final double FRAME_REACH = 5;

    private final RankingContext context;
    private final PieceMatches reading;
    private final Piece piece;
    private final List<Block> blocks;
    private final Table<BlockSignal> table;

    public BlockSignals(RankingContext context, double[] titleWeights, PieceMatches reading, int piece) {
        this.context = context;
        this.reading = reading;
        this.piece = reading.pieces().get(piece);
        blocks = Block.split(this.piece, reading.text(), reading.layout());
        table = new Table<>(blocks.size(), BlockSignal.values().length);
        text(titleWeights, piece);
        frames();
        shape();
    }

    public List<Block> blocks() {
        return blocks;
    }

    public Table<BlockSignal> table() {
        return table;
    }

    private void text(double[] titleWeights, int piece) {
        double[] scores = reading.localScores(context.weights(), piece, blocks);
        double[] title = reading.localScores(titleWeights, piece, blocks);
        table.fillShares(BlockSignal.TEXT, row -> scores[row]);
        table.fillShares(BlockSignal.TITLE, row -> title[row]);
        table.fill(BlockSignal.TEXT_BEFORE, row -> row == 0 ? 0 : table.get(BlockSignal.TEXT, row - 1));
        table.fill(BlockSignal.TEXT_AFTER, row -> row + 1 == blocks.size() ? 0 : table.get(BlockSignal.TEXT, row + 1));
        table.fill(BlockSignal.PHRASES, row -> StrictMath.log1p(reading.pairs(blocks.get(row))));
    }

    private void frames() {
        for (MentionedFiles.Located frame : context.mentions().places()) {
            int line = frame.place().line();
            for (int row = 0; frame.file() == reading.file() && piece.holds(line) && row < blocks.size(); row++) {
                Block block = blocks.get(row);
                int distance = Math.max(0, Math.max(block.first() - line, line - block.last()));
                table.raise(BlockSignal.FRAME_LINE, row, distance == 0 ? 1 : 0);
                table.raise(BlockSignal.FRAME_NEARBY, row, FRAME_REACH / (FRAME_REACH + distance));
            }
        }
    }

    private void shape() {
        FileLayout layout = reading.layout();
        int signature = piece.definition() == Definition.TOP_LEVEL
                ? NO_LINE
                : context.snapshot()
                        .definition(reading.file(), piece.definition())
                        .line();
        for (int row = 0; row < blocks.size(); row++) {
            Block block = blocks.get(row);
            int code = layout.codeLines(block.first(), block.last());
            table.set(BlockSignal.LINES, row, StrictMath.log(block.lines()));
            table.set(BlockSignal.CODE_LINES, row, StrictMath.log1p(code));
            table.set(
                    BlockSignal.WORDS,
                    row,
                    code == 0 ? 0 : StrictMath.log1p(reading.text().wordCount(block.first(), block.last())));
            table.set(BlockSignal.IS_COMMENT, row, code == 0);
            table.set(BlockSignal.HOLDS_SIGNATURE, row, block.holds(signature));
            table.set(BlockSignal.BEFORE_SIGNATURE, row, block.last() < signature);
            table.set(BlockSignal.IS_LAST, row, row + 1 == blocks.size());
            table.set(BlockSignal.POSITION, row, (row + 0.5) / blocks.size());
        }
    }
}
