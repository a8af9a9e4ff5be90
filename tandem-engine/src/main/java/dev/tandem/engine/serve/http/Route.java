package dev.tandem.engine.serve.http;

import java.io.IOException;
import java.util.List;

/**
 * One method on one path, such as {@code /session/{id}}.
 *
 * @param query the query parameters that it takes; any other is refused
 * @param isOpen whether it answers without the token
 */
public record Route(Method method, String path, Handler handler, List<String> query, boolean isOpen) {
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

    /** Gives the body of a 200: a record, a list of records, or a tree. */
    @FunctionalInterface
    public interface JsonHandler {
        Object handle(Call call) throws IOException, InterruptedException;
    }

    public static Route of(Method method, String path, Handler handler) {
        return new Route(method, path, handler, List.of(), false);
    }

    public static Route json(Method method, String path, JsonHandler handler) {
        return of(method, path, call -> call.answer(handler.handle(call)));
    }

    public Route withoutToken() {
        return new Route(method, path, handler, query, true);
    }

    public Route withQuery(String... names) {
        return new Route(method, path, handler, List.of(names), isOpen);
    }

    public Route withHandler(Handler other) {
        return new Route(method, path, other, query, isOpen);
    }
}
