package dev.tandem.spring.ai;

import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.tool.ToolSpec;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.DefaultToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/**
 * Makes a chat model's options for one request, starting from its own. They are set by reflection, because Spring AI 2
 * changes options through a builder and 1.1 through setters, and because some exist only for one vendor.
 */
final class RequestOptions {
    private static final boolean SPRING_AI_2 = ClassUtils.hasMethod(ChatOptions.class, "mutate");

    private RequestOptions() {}

    static ChatOptions ownOptions(ChatModel model) {
        return (ChatOptions) invoke(model, SPRING_AI_2 ? "getOptions" : "getDefaultOptions");
    }

    static ChatOptions of(ChatModel model, ModelRequest request) {
        ChatOptions own = ownOptions(model);
        Object options = changeableCopy(own);
        List<ToolCallback> tools =
                request.tools().stream().<ToolCallback>map(Declaration::new).toList();
        set(options, "toolCallbacks", List.class, tools);
        // Spring AI 1.1 would otherwise run the tools itself, past Tandem's policy.
        set(options, "internalToolExecutionEnabled", Boolean.class, false);
        request.temperature().ifPresent(value -> set(options, "temperature", Double.class, value));
        if (request.toolChoice() == ToolChoice.REQUIRED && !set(options, "toolChoice", Object.class, "required")) {
            throw new ModelException(
                    ModelException.Kind.REJECTED, "A tool call is required, and this ChatModel cannot be told so");
        }
        request.maxOutputTokens().ifPresent(tokens -> {
            // OpenAI's reasoning models refuse maxTokens, and its API refuses both at once.
            if (own.getMaxTokens() != null) {
                set(options, "maxTokens", Integer.class, Math.min(tokens, own.getMaxTokens()));
            } else if (!set(options, "maxCompletionTokens", Integer.class, tokens)) {
                set(options, "maxTokens", Integer.class, tokens);
            }
        });
        return SPRING_AI_2 ? ((ChatOptions.Builder<?>) options).build() : (ChatOptions) options;
    }

    private static Object changeableCopy(ChatOptions own) {
        if (own instanceof ToolCallingChatOptions) {
            return invoke(own, SPRING_AI_2 ? "mutate" : "copy");
        }
        return SPRING_AI_2
                ? ToolCallingChatOptions.builder().combineWith(own.mutate())
                : BeanUtils.instantiateClass(DefaultToolCallingChatOptions.class);
    }

    /** Returns whether the options have such a setting. */
    private static boolean set(Object options, String name, Class<?> type, Object value) {
        String methodName = SPRING_AI_2 ? name : "set" + StringUtils.capitalize(name);
        Method setter = ReflectionUtils.findMethod(options.getClass(), methodName, type);
        if (setter != null) {
            ReflectionUtils.makeAccessible(setter);
            ReflectionUtils.invokeMethod(setter, options, value);
        }
        return setter != null;
    }

    private static Object invoke(Object target, String name) {
        Method method = ClassUtils.getMethod(target.getClass(), name, new Class<?>[0]);
        ReflectionUtils.makeAccessible(method);
        return Objects.requireNonNull(ReflectionUtils.invokeMethod(method, target), name);
    }

    /** Tells the model of a tool that Tandem runs. */
    private record Declaration(ToolSpec spec) implements ToolCallback {
        @Override
        public ToolDefinition getToolDefinition() {
            String description = spec.description().isBlank() ? spec.name() : spec.description();
            return new DefaultToolDefinition(spec.name(), description, spec.inputSchema());
        }

        @Override
        public String call(String arguments) {
            throw new IllegalStateException(
                    "The ChatModel tried to run " + spec.name() + ", which only Tandem may run");
        }
    }
}
