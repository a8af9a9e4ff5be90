package dev.tandem.engine.serve.workspace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.engine.run.PathRules;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.ErrorCode;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.support.BackgroundGraph;
import dev.tandem.engine.support.ForwardingTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The folders that the server may touch, and the agents' runtime in each. */
public final class Workspaces implements AutoCloseable {
    private final List<BackgroundGraph> graphs;
    private final RuntimeFactory factory;
    private final Map<Path, Tandem> runtimes = new ConcurrentHashMap<>();

    /** The first graph's folder is the default, against which relative paths are read. */
    public Workspaces(List<BackgroundGraph> graphs, RuntimeFactory factory) {
        this.graphs = List.copyOf(graphs);
        this.factory = factory;
    }

    public Path first() {
        return graphs.get(0).root();
    }

    public List<Path> roots() {
        return graphs.stream().map(BackgroundGraph::root).toList();
    }

    List<BackgroundGraph> graphs() {
        return graphs;
    }

    public boolean areReady() {
        return graphs.stream().allMatch(BackgroundGraph::isReady);
    }

    /** The innermost workspace that holds a path, once links are followed. */
    public Optional<BackgroundGraph> around(Path path) {
        Path real = real(first().resolve(path));
        return graphs.stream()
                .filter(graph -> real.startsWith(graph.root()))
                .max(Comparator.comparingInt(graph -> graph.root().getNameCount()));
    }

    /** Resolves the links in the part of a path that exists, so that no error reveals which outside paths exist. */
    private static Path real(Path path) {
        Path existing = path;
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        try {
            return existing.equals(path)
                    ? path.toRealPath()
                    : existing.toRealPath()
                            .resolve(path.subpath(existing.getNameCount(), path.getNameCount()))
                            .normalize();
        } catch (IOException e) {
            throw ApiException.invalid("Cannot read %s: %s".formatted(path, e.getMessage()));
        }
    }

    /** The real path of a folder that a request names. It must be in a workspace. */
    public Path folder(String given) {
        Path real = real(first().resolve(given));
        if (around(real).isEmpty()) {
            throw new ApiException(
                    ErrorCode.OUTSIDE_WORKSPACE,
                    "%s is outside the server's workspaces, which are %s".formatted(given, roots()));
        }
        if (!Files.isDirectory(real)) {
            throw ApiException.invalid(given + (Files.exists(real) ? " is not a folder" : " does not exist"));
        }
        // Normalizing "missing/../link" can produce a link, which must be resolved too.
        return real(real).equals(real) ? real : folder(real.toString());
    }

    /** The runtime whose agents work in a {@linkplain #folder folder}, and cannot leave it. */
    public Tandem runtime(Path folder) {
        return runtimes.computeIfAbsent(folder, unused -> {
            BackgroundGraph graph = around(folder).orElseThrow();
            return factory.runtime(
                    folder,
                    policy(folder),
                    ForwardingTool.forAll(graph.tools(), (name, request) -> callIn(folder, graph, name, request)));
        });
    }

    /** The server's policy, for agents that work in this folder. */
    private Policy policy(Path folder) {
        Path root = around(folder).orElseThrow().root();
        return PathRules.forFolder(factory.policy(), root, folder, factory.addedTools());
    }

    @Override
    public void close() {
        runtimes.values().forEach(Tandem::close);
    }

    /** Calls a repo tool, confined to one folder of its graph. */
    private static ToolResult callIn(Path folder, BackgroundGraph graph, String name, ToolRequest request)
            throws InterruptedException {
        return Json.readOrQuote(request.argumentsJson()) instanceof ObjectNode arguments
                ? ForwardingTool.passOn(
                        graph.tools(),
                        name,
                        ToolRequest.of(arguments
                                .put(ToolRoutes.ROOT, folder.toString())
                                .toString()))
                : ToolResult.error("The arguments must be a JSON object");
    }
}
