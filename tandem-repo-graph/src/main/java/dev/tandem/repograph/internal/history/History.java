package dev.tandem.repograph.internal.history;

import dev.tandem.repograph.internal.store.CorruptIndexException;
import dev.tandem.repograph.internal.store.Input;
import dev.tandem.repograph.internal.store.Output;
import dev.tandem.repograph.internal.text.InvertedIndex;
import dev.tandem.repograph.internal.text.Lazy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The latest ordinary commits that lead to one commit, newest first. Immutable. */
public final class History {
    public static final History NONE = new History("", List.of());

    /** The commit that this is the whole window for; empty if a deeper fetch could add to it. */
    final String head;

    final List<Commit> commits;
    final Lazy<InvertedIndex> messages = new Lazy<>(this::indexMessages);

    History(String head, List<Commit> commits) {
        this.head = head;
        this.commits = commits;
    }

    public boolean isEmpty() {
        return commits.isEmpty();
    }

    private InvertedIndex indexMessages() {
        InvertedIndex index = new InvertedIndex();
        for (int i = 0; i < commits.size(); i++) {
            index.add(i, commits.get(i).terms());
        }
        return index;
    }

    /** A path is written as its number, followed by its text when it first appears. */
    public ByteBuffer encode() {
        Output out = new Output();
        out.string(head);
        Map<String, Integer> numbers = new HashMap<>();
        for (Commit commit : commits) {
            out.block(ByteBuffer.wrap(HexFormat.of().parseHex(commit.id())));
            out.varint(commit.terms().length);
            Arrays.stream(commit.terms()).forEach(out::int32);
            out.varint(commit.paths().size());
            for (String path : commit.paths()) {
                int count = numbers.size();
                int number = numbers.computeIfAbsent(path, added -> count);
                out.varint(number);
                if (number == count) {
                    out.string(path);
                }
            }
        }
        return out.toBuffer();
    }

    /** Bytes that are no history give {@link #NONE}, so that git is asked again. */
    public static History decode(ByteBuffer bytes) {
        try {
            return read(new Input(bytes));
        } catch (CorruptIndexException e) {
            return NONE;
        }
    }

    private static History read(Input in) {
        String head = in.string();
        List<String> table = new ArrayList<>();
        List<Commit> commits = new ArrayList<>();
        while (in.hasMore()) {
            ByteBuffer block = in.block();
            byte[] id = new byte[block.remaining()];
            block.get(id);
            int[] terms = new int[in.count()];
            for (int i = 0; i < terms.length; i++) {
                terms[i] = in.int32();
            }
            String[] paths = new String[in.count()];
            for (int i = 0; i < paths.length; i++) {
                int number = in.index(table.size() + 1);
                if (number == table.size()) {
                    table.add(in.string());
                }
                paths[i] = table.get(number);
            }
            commits.add(new Commit(HexFormat.of().formatHex(id), terms, List.of(paths)));
        }
        return new History(head, commits);
    }
}
