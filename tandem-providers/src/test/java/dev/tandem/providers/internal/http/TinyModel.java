package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A language model whose weights are set by rule, so that a real server has something to run. It thinks, and then calls
 * the tool {@code lookup}; or it answers, if its prompt holds a tool's result.
 *
 * <p>Each token that it says has a dimension of its own in the embedding, and the next
 * token has a large output weight in that dimension. One attention head looks for the end of a tool's result, and tips
 * the choice between the call and the answer. The other tokens are those of cl100k, so that counts are realistic.
 */
final class TinyModel {
    static final String THOUGHT = "I should look that key up before giving any answer about its value";
    static final String ANSWER = "The value is known.";

    private static final String CALL = "\n{\"name\": \"lookup\", \"arguments\": {\"key\": \"a\"}}\n";
    private static final List<String> THOUGHT_WORDS = List.of(THOUGHT.split("(?= )", -1));
    private static final String GAP = "\n\n";
    private static final String END = "<|im_end|>";
    private static final int ORDINARY_TOKENS = 40_000;
    private static final int WIDTH = 64;

    private static final int EVERY_TOKEN = 0;
    private static final int IS_RESULT = 1;
    private static final int SAW_RESULT = 2;

    /** The rotary embedding hardly turns this dimension, so attention through it ignores distance. */
    private static final int SLOWEST = 62;

    private final List<String> tokens = new ArrayList<>();
    private final List<Integer> tokenTypes = new ArrayList<>();
    private final Map<String, Integer> ids = new LinkedHashMap<>();

    private TinyModel() {}

    static void write(Path file) throws IOException {
        TinyModel model = new TinyModel();
        Map<String, Object> metadata = model.metadata();
        GgufWriter.write(file, metadata, model.weights());
    }

    static String resource(String name) throws IOException {
        try (InputStream in = TinyModel.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private Map<String, Object> metadata() throws IOException {
        resource("/com/knuddels/jtokkit/cl100k_base.tiktoken")
                .lines()
                .limit(ORDINARY_TOKENS)
                .forEach(line -> tokens.add(spell(Base64.getDecoder().decode(line.substring(0, line.indexOf(' '))))));
        tokenTypes.addAll(Collections.nCopies(tokens.size(), 1));
        List<String> merges = merges();
        Stream.concat(Stream.of(GAP), THOUGHT_WORDS.stream())
                .forEach(word -> ids.put(word, tokens.indexOf(spell(word.getBytes(UTF_8)))));
        add(1, CALL, ANSWER);
        add(3, "<|im_start|>", END);
        add(4, "<think>", "</think>", "<tool_call>", "</tool_call>", "<tool_response>", "</tool_response>");

        Map<String, Object> metadata = new LinkedHashMap<>();
        metadata.put("general.architecture", "llama");
        metadata.put("llama.context_length", 131_072);
        metadata.put("llama.block_count", 1);
        metadata.put("llama.embedding_length", WIDTH);
        metadata.put("llama.feed_forward_length", WIDTH);
        metadata.put("llama.attention.head_count", 1);
        metadata.put("llama.attention.head_count_kv", 1);
        metadata.put("llama.attention.layer_norm_rms_epsilon", 1e-6f);
        metadata.put("llama.rope.dimension_count", WIDTH);
        metadata.put("llama.rope.freq_base", 1e9f);
        metadata.put("tokenizer.ggml.model", "gpt2");
        metadata.put("tokenizer.ggml.pre", "qwen2");
        metadata.put("tokenizer.ggml.tokens", tokens);
        metadata.put("tokenizer.ggml.token_type", tokenTypes);
        metadata.put("tokenizer.ggml.merges", merges);
        metadata.put("tokenizer.ggml.eos_token_id", ids.get(END));
        metadata.put("tokenizer.ggml.add_bos_token", false);
        metadata.put("tokenizer.chat_template", resource("tiny-model.jinja"));
        return metadata;
    }

    /** Type 1 is an ordinary token, 3 a control token, and 4 one that is matched whole in a prompt. */
    private void add(int type, String... texts) {
        for (String text : texts) {
            ids.put(text, tokens.size());
            tokens.add(spell(text.getBytes(UTF_8)));
            tokenTypes.add(type);
        }
    }

    private List<String> merges() {
        Set<String> known = new HashSet<>(tokens);
        List<String> merges = new ArrayList<>();
        for (String token : tokens) {
            for (int i = 1; i < token.length(); i++) {
                if (known.contains(token.substring(0, i)) && known.contains(token.substring(i))) {
                    merges.add(token.substring(0, i) + " " + token.substring(i));
                }
            }
        }
        return merges;
    }

    /** GPT-2's spelling of bytes: those that do not print are numbered from U+0100. */
    private static String spell(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte signed : bytes) {
            int b = Byte.toUnsignedInt(signed);
            long unprintableBefore = isPrintable(b)
                    ? -1
                    : IntStream.range(0, b).filter(c -> !isPrintable(c)).count();
            text.append((char) (unprintableBefore < 0 ? b : 0x100 + unprintableBefore));
        }
        return text.toString();
    }

    private static boolean isPrintable(int b) {
        return (b > ' ' && b <= '~') || (b > 0xA0 && b != 0xAD);
    }

    private Map<String, float[][]> weights() {
        Map<String, float[][]> weights = new LinkedHashMap<>();
        for (String name : List.of("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm")) {
            float[] ones = new float[WIDTH];
            Arrays.fill(ones, 1);
            weights.put(name + ".weight", new float[][] {ones});
        }
        for (String name : List.of("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down")) {
            weights.put("blk.0." + name + ".weight", new float[WIDTH][WIDTH]);
        }
        float[][] embedding = new float[tokens.size()][WIDTH];
        float[][] output = new float[tokens.size()][WIDTH];
        weights.put("token_embd.weight", embedding);
        weights.put("output.weight", output);

        for (float[] row : embedding) {
            row[EVERY_TOKEN] = 1;
        }
        output[ids.get("<think>")][EVERY_TOKEN] = 5;
        List<String> chain =
                new ArrayList<>(List.of("<think>", "</think>", GAP, "<tool_call>", CALL, "</tool_call>", ANSWER));
        chain.addAll(1, THOUGHT_WORDS);
        int firstOwn = SAW_RESULT + 1;
        for (int i = 0; i < chain.size(); i++) {
            embedding[ids.get(chain.get(i))][firstOwn + i] = 1;
            output[ids.get(i < chain.size() - 2 ? chain.get(i + 1) : END)][firstOwn + i] = 20;
        }

        embedding[ids.get("</tool_response>")][IS_RESULT] = 1;
        weights.get("blk.0.attn_q.weight")[SLOWEST][EVERY_TOKEN] = 3;
        weights.get("blk.0.attn_k.weight")[SLOWEST][IS_RESULT] = 3;
        weights.get("blk.0.attn_v.weight")[0][IS_RESULT] = (float) Math.sqrt(2.0 / WIDTH);
        weights.get("blk.0.attn_output.weight")[SAW_RESULT][0] = 1;
        output[ids.get(ANSWER)][firstOwn + chain.indexOf(GAP)] = 17;
        output[ids.get(ANSWER)][SAW_RESULT] = 6;
        return weights;
    }
}
