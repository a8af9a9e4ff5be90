package dev.tandem.repograph.internal.history;

import dev.tandem.repograph.internal.index.PathIndex;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.text.IntList;
import java.util.Arrays;

/** A history in terms of today's files. Commits are numbered by age, from 0 for the newest. Immutable. */
public final class Timeline {
    /** A commit counts half as much towards churn for every so many that have come since. */
    private static final double HALF_LIFE = 1000;

    private final History history;
    private final double[] churn;
    private final int[][] filesOfCommit;
    private final IntList[] commitsOfFile;

    public Timeline(History history, PathIndex paths) {
        this.history = history;
        filesOfCommit = new int[history.commits.size()][];
        commitsOfFile = new IntList[paths.size()];
        Arrays.setAll(commitsOfFile, file -> new IntList());
        churn = new double[paths.size()];
        MovedFiles moved = new MovedFiles(paths);
        for (int commit = 0; commit < filesOfCommit.length; commit++) {
            IntList files = new IntList();
            double freshness = StrictMath.pow(0.5, commit / HALF_LIFE);
            for (String path : history.commits.get(commit).paths()) {
                int file = moved.of(path);
                if (file != Sources.NO_FILE && !endsWith(commitsOfFile[file], commit)) {
                    files.add(file);
                    commitsOfFile[file].add(commit);
                    churn[file] += freshness;
                }
            }
            filesOfCommit[commit] = files.toArray();
        }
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

    /** The commits whose message holds the term, which may be one of {@link Citations}. Newest first. */
    public IntList commitsSaying(int term) {
        return history.messages.get().holders(term);
    }

    public int messageLength(int commit) {
        return history.commits.get(commit).terms().length;
    }

    /** The number of the file's commits, with older ones counting less. */
    public double churn(int file) {
        return churn[file];
    }

    /** How many commits have come since the file last changed. */
    public int idleness(int file) {
        return commitsOfFile[file].size() == 0 ? commitCount() : commitsOfFile[file].get(0);
    }

    /** How many have come since it first changed, as far as the history goes. */
    public int age(int file) {
        IntList commits = commitsOfFile[file];
        return commits.size() == 0 ? commitCount() : commits.get(commits.size() - 1);
    }
}
