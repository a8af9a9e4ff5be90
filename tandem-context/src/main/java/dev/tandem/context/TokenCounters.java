package dev.tandem.context;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.EncodingRegistry;
import com.knuddels.jtokkit.api.EncodingType;
import dev.tandem.core.window.TokenCounter;
import java.util.Locale;
import java.util.regex.Pattern;

/** The stock token counters. A vocabulary is loaded when it is first used. */
public final class TokenCounters {
    private static final Pattern O200K_MODELS = Pattern.compile("(chatgpt|codex|gpt-(4o|4\\.|5|oss)|o[134]\\b).*");
    private static final Pattern CL100K_MODELS = Pattern.compile("gpt-(4|3\\.5|35)(-.*)?");

    private static final EncodingRegistry VOCABULARIES = Encodings.newLazyEncodingRegistry();

    private static final TokenCounter O200K =
            text -> VOCABULARIES.getEncoding(EncodingType.O200K_BASE).countTokensOrdinary(text);
    private static final TokenCounter CL100K =
            text -> VOCABULARIES.getEncoding(EncodingType.CL100K_BASE).countTokensOrdinary(text);
    private static final TokenCounter CAUTIOUS = text -> {
        int tokens = CL100K.count(text);
        return tokens + (tokens + 2) / 3;
    };

    private TokenCounters() {}

    /** Exact for the OpenAI models that it knows, with or without a prefix such as {@code openai/}; else cautious. */
    public static TokenCounter forModel(String model) {
        String name = model.substring(model.lastIndexOf('/') + 1).strip().toLowerCase(Locale.ROOT);
        if (O200K_MODELS.matcher(name).matches()) {
            return o200k();
        }
        return CL100K_MODELS.matcher(name).matches() ? cl100k() : cautious();
    }

    /** The {@code o200k_base} encoding, of GPT-4o and later. */
    public static TokenCounter o200k() {
        return O200K;
    }

    /** The {@code cl100k_base} encoding, of GPT-4 and GPT-3.5. */
    public static TokenCounter cl100k() {
        return CL100K;
    }

    /**
     * For a model whose tokenizer is not known: a third more than {@link #cl100k}. Unlike a count of characters, that
     * follows the real cost of digits, base64 and scripts other than Latin.
     */
    public static TokenCounter cautious() {
        return CAUTIOUS;
    }
}
