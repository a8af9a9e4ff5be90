package dev.tandem.repograph.internal.rank.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class OrderTest {
    @Property(seed = "1", tries = 300)
    void theTopIsTheStartOfTheWholeOrder(
            @ForAll @Size(max = 600) List<@IntRange(min = -1, max = 9) Integer> values,
            @ForAll @IntRange(max = 400) int count) {
        double[] scores = values.stream().mapToDouble(Integer::doubleValue).toArray();

        assertThat(Order.top(scores, count, i -> i % 3 > 0))
                .isEqualTo(Arrays.stream(Order.all(scores))
                        .filter(i -> scores[i] > 0 && i % 3 > 0)
                        .limit(count)
                        .toArray());
    }
}
