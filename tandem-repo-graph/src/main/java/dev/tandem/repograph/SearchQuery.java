package dev.tandem.repograph;

/** Words to look for in paths, symbols, imports, config keys, headings and text. The limit is 20 unless set. */
public final class SearchQuery extends Query<SearchQuery> {
    final String text;

    private SearchQuery(String text) {
        super(20);
        this.text = text;
    }

    public static SearchQuery of(String text) {
        return new SearchQuery(notBlank("query", text));
    }

    @Override
    SearchQuery copy() {
        return new SearchQuery(text);
    }
}
