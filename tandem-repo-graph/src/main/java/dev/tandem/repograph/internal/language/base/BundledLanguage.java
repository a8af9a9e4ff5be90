package dev.tandem.repograph.internal.language.base;

import dev.tandem.repograph.internal.syntax.Grammar;
import java.util.List;

/** A language whose grammar is in this jar. */
public abstract class BundledLanguage implements Language {
    private final String id;
    private final int revision;
    private final List<String> extensions;

    protected BundledLanguage(String id, int revision, String... extensions) {
        this.id = id;
        this.revision = revision;
        this.extensions = List.of(extensions);
    }

    @Override
    public final String id() {
        return id;
    }

    @Override
    public final int revision() {
        return revision;
    }

    @Override
    public final List<String> extensions() {
        return extensions;
    }

    @Override
    public Grammar grammar() {
        return Grammar.bundled(id);
    }

    @Override
    public final boolean mendsLines() {
        return true;
    }
}
