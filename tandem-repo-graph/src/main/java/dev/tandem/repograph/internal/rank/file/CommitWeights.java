package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.rank.Corpus;
import java.util.BitSet;

/** The votes that a corpus's commits have, whatever the task. Not to be changed. */
final class CommitWeights {
    /** For each commit, the vote of each of its files; zero if it changed no source. */
    final double[] shares;

    /** The commits that changed a test. */
    final BitSet tested = new BitSet();

    /** By file. */
    final double[] allVotes;

    final int voters;

    private CommitWeights(Corpus corpus) {
        Timeline timeline = corpus.timeline();
        shares = new double[timeline.commitCount()];
        allVotes = new double[corpus.snapshot().size()];
        int count = 0;
        for (int commit = 0; commit < shares.length; commit++) {
            weigh(corpus, commit, timeline.files(commit));
            count += shares[commit] > 0 ? 1 : 0;
        }
        voters = count;
    }

    static CommitWeights of(Corpus corpus) {
        return corpus.derived(CommitWeights.class, CommitWeights::new);
    }

    private void weigh(Corpus corpus, int commit, int[] files) {
        int sources = 0;
        for (int file : files) {
            if (corpus.isSource(file) || corpus.isResource(file)) {
                sources++;
            } else if (corpus.snapshot().role(file).isTesting()) {
                tested.set(commit);
            }
        }
        shares[commit] = sources == 0 ? 0 : 1.0 / sources;
        for (int file : files) {
            allVotes[file] += shares[commit];
        }
    }
}
