package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.MatchedLine;
import dev.tandem.repograph.Results;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.render.AnswerText;
import dev.tandem.repograph.internal.render.Layout;
import java.util.List;

/** A list as a caller gets it. {@code layout} adds the items to a text, and plays no part in equality. */
public record Page<T>(LimitedList<T> list, Caveats caveats, TreeState state, Layout<T> layout) implements Results<T> {
    @Override
    public List<T> items() {
        return list.items();
    }

    @Override
    public int omitted() {
        return list.omitted();
    }

    @Override
    public int outsideScope() {
        return list.outsideScope();
    }

    @Override
    public List<String> gaps() {
        return caveats.gaps();
    }

    @Override
    public List<MatchedLine> mentions() {
        return caveats.mentions();
    }

    public Page<T> withGaps(List<String> more) {
        return new Page<>(list, caveats.plus(more), state, layout);
    }

    @Override
    public String toText(int budgetChars) {
        AnswerText text = new AnswerText(budgetChars);
        layout.addTo(text, items());
        text.countOverLimit(omitted());
        return text.finish(mentions(), gaps(), state);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Page<?> page && parts().equals(page.parts());
    }

    @Override
    public int hashCode() {
        return list.hashCode();
    }

    @Override
    public String toString() {
        return parts().toString();
    }

    private List<Object> parts() {
        return List.of(list, caveats, state);
    }
}
