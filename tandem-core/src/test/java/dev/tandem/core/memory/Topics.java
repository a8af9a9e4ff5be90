package dev.tandem.core.memory;

import java.util.ArrayList;
import java.util.List;

/** An embedding model with one axis for each of three topics. */
final class Topics implements EmbeddingModel {
    final List<String> embedded = new ArrayList<>();
    boolean down;

    private final String id;

    Topics(String id) {
        this.id = id;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        if (down) {
            throw new IllegalStateException("The model is down");
        }
        embedded.addAll(texts);
        return texts.stream()
                .map(text -> new float[] {
                    about(text, "deploy|ship|rollout"), about(text, "lunch|indent"), about(text, "weather")
                })
                .toList();
    }

    private static float about(String text, String words) {
        return text.matches("(?i).*(" + words + ").*") ? 1 : 0;
    }
}
