package dev.tandem.repograph;

/**
 * A symbol whose code is wanted: a name, {@code Type.member}, {@code path:name} or {@code path:line}. The limit is 20
 * overloads unless set.
 */
public final class SourceQuery extends Query<SourceQuery> {
    final String symbol;

    private SourceQuery(String symbol) {
        super(20);
        this.symbol = symbol;
    }

    public static SourceQuery of(String symbol) {
        return new SourceQuery(notBlank("symbol's name", symbol));
    }

    @Override
    SourceQuery copy() {
        return new SourceQuery(symbol);
    }
}
