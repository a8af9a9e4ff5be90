package dev.tandem.core.change.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.change.internal.LineDiff.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LineDiffTest {
    @Test
    void theBlocksTurnOneTextIntoTheOtherWithTheFewestEdits() {
        Random random = new Random(7);
        for (int i = 0; i < 2000; i++) {
            List<String> before = lines(random);
            List<String> after = lines(random);
            List<String> rebuilt = new ArrayList<>();
            int at = 0;
            int deleted = 0;
            for (Block block : LineDiff.between(before, after)) {
                rebuilt.addAll(before.subList(at, block.oldStart()));
                assertThat(block.newStart()).isEqualTo(rebuilt.size());
                rebuilt.addAll(after.subList(block.newStart(), block.newEnd()));
                deleted += block.oldEnd() - block.oldStart();
                at = block.oldEnd();
            }
            rebuilt.addAll(before.subList(at, before.size()));

            assertThat(rebuilt).isEqualTo(after);
            assertThat(before.size() - deleted).isEqualTo(longestCommon(before, after));
        }
    }

    @Test
    void aRewriteOfALongFileIsOneBlock() {
        List<String> before = IntStream.range(0, 50_000).mapToObj(i -> "" + i).toList();
        List<String> after = IntStream.range(0, 50_000)
                .mapToObj(i -> i % 2 == 1 && i < 40_000 ? "x" : "" + i)
                .toList();

        assertThat(LineDiff.between(before, after)).containsExactly(new Block(1, 40_000, 1, 40_000));
    }

    private static List<String> lines(Random random) {
        return random.ints(random.nextInt(12), 0, 3).mapToObj(String::valueOf).toList();
    }

    private static int longestCommon(List<String> a, List<String> b) {
        int[][] best = new int[a.size() + 1][b.size() + 1];
        for (int i = 0; i < a.size(); i++) {
            for (int j = 0; j < b.size(); j++) {
                best[i + 1][j + 1] =
                        a.get(i).equals(b.get(j)) ? best[i][j] + 1 : Math.max(best[i][j + 1], best[i + 1][j]);
            }
        }
        return best[a.size()][b.size()];
    }
}
