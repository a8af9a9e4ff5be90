package dev.tandem.context;

import dev.tandem.core.window.Cut;
import java.util.ArrayList;
import java.util.List;

/** The blocks that a cut keeps, in order. One of them at least is a request. */
record Selection(Cut cut, List<Block> blocks, long markerTokens) {
    boolean omitsAny() {
        return omitsAny(cut);
    }

    private static boolean omitsAny(Cut cut) {
        return cut.request() > 0 || cut.position() > 1;
    }

    long tokens() {
        return (omitsAny() ? markerTokens : 0)
                + blocks.stream().mapToLong(Block::tokens).sum();
    }

    Block last() {
        return blocks.get(blocks.size() - 1);
    }

    int liveIndex() {
        int index = blocks.size() - 1;
        while (!blocks.get(index).isRequest()) {
            index--;
        }
        return index;
    }

    Block live() {
        return blocks.get(liveIndex());
    }

    /**
     * Drops the oldest blocks until the rest take at most {@code target} tokens, or only the newest is left. A round
     * that stays keeps the request that led to it.
     */
    Selection cutTo(long target) {
        long rest = blocks.stream().mapToLong(Block::tokens).sum();
        Block request = null;
        for (int index = 0; ; index++) {
            Block block = blocks.get(index);
            Block pinned = block.isRequest() ? null : request;
            Cut next = pinned == null ? Cut.at(block.position()) : pin(pinned, block.position());
            long tokens = rest + (pinned == null ? 0 : pinned.tokens()) + (omitsAny(next) ? markerTokens : 0);
            boolean keepsAll = index == 0;
            if ((!keepsAll && tokens <= target) || index == blocks.size() - 1) {
                List<Block> kept = new ArrayList<>(blocks.subList(index, blocks.size()));
                if (pinned != null) {
                    kept.add(0, pinned);
                }
                return keepsAll ? this : new Selection(next, kept, markerTokens);
            }
            request = block.isRequest() ? block : request;
            rest -= block.tokens();
        }
    }

    private static Cut pin(Block request, long position) {
        return position == request.position() + 1 ? Cut.at(request.position()) : Cut.of(request.position(), position);
    }

    Selection withLast(Block replacement) {
        List<Block> changed = new ArrayList<>(blocks);
        changed.set(blocks.size() - 1, replacement);
        return new Selection(cut, changed, markerTokens);
    }

    /** The live request alone, in a conversation that ends at {@code end}. */
    Selection onlyLive(long end) {
        return new Selection(pin(live(), end), List.of(live()), markerTokens);
    }
}
