package dev.tandem.engine.serve.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;

/**
 * One method on one path, such as {@code /session/{id}}.
 *
 * @param isOpen whether it answers without the token
 */
public record Route(Method method, String path, Handler handler, boolean isOpen) {
    /** The methods that routes use. */
    public enum Method {
        GET,
        POST,
        PATCH,
        DELETE
    }

    /** Answers for itself. */
    @FunctionalInterface
    public interface Handler {
        void handle(Call call) throws IOException, InterruptedException;
    }

    /** Gives the body of a 200. */
    @FunctionalInterface
    public interface JsonHandler {
        JsonNode handle(Call call) throws IOException, InterruptedException;
    }

    public static Route of(Method method, String path, Handler handler) {
        return new Route(method, path, handler, false);
    }

    public static Route json(Method method, String path, JsonHandler handler) {
        return of(method, path, call -> call.answer(handler.handle(call)));
    }

    public Route withoutToken() {
        return new Route(method, path, handler, true);
    }
}
