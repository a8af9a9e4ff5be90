package dev.tandem.repograph.history;

import dev.tandem.repograph.index.PathIndex;
import dev.tandem.repograph.index.PathNames;
import dev.tandem.repograph.language.Sources;
import dev.tandem.repograph.text.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A history in terms of today's files. Commits are numbered by age, from 0 for the newest. Immutable. */
public final class Timeline {
    private final History history;
    private final int[][] filesOfCommit;
    private final IntList[] commitsOfFile;

    public Timeline(History history, PathIndex paths) {
        this.history = history;
        filesOfCommit = new int[history.commits.size()][];
        commitsOfFile = new IntList[paths.size()];
        Arrays.setAll(commitsOfFile, file -> new IntList());
        Map<String, Integer> heirs = new HashMap<>();
        for (int commit = 0; commit < filesOfCommit.length; commit++) {
            IntList files = new IntList();
            for (String path : history.commits.get(commit).paths) {
                int file = heirs.computeIfAbsent(path, old -> heir(old, paths));
                if (file != Sources.NO_FILE && !endsWith(commitsOfFile[file], commit)) {
                    files.add(file);
                    commitsOfFile[file].add(commit);
                }
            }
            filesOfCommit[commit] = files.toArray();
        }
    }

    /** A file that is gone has most likely moved, if just one file has its name now. */
    private static int heir(String path, PathIndex paths) {
        int file = paths.file(path);
        if (file != Sources.NO_FILE) {
            return file;
        }
        return paths.onlyFileNamed(PathNames.name(path));
    }

    private static boolean endsWith(IntList list, int value) {
        return list.size() > 0 && list.get(list.size() - 1) == value;
    }

    public int commitCount() {
        return filesOfCommit.length;
    }

    /** Not to be changed. */
    public int[] files(int commit) {
        return filesOfCommit[commit];
    }

    /** Newest first. Not to be changed. */
    public IntList commits(int file) {
        return commitsOfFile[file];
    }

    /** The commits whose message holds the term. */
    public IntList commitsSaying(int term) {
        return history.messages.get().holders(term);
    }

    public int messageLength(int commit) {
        return history.commits.get(commit).terms.length;
    }

    /** The file's commits, each counting half as much for every {@code halfLife} commits that have come since. */
    public double churn(int file, double halfLife) {
        IntList commits = commitsOfFile[file];
        double sum = 0;
        for (int i = 0; i < commits.size(); i++) {
            sum += StrictMath.pow(0.5, commits.get(i) / halfLife);
        }
        return sum;
    }
}
