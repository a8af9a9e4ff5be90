package dev.tandem.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.providers.ExportedTool;
import dev.tandem.providers.langchain4j.LangChain4jConverter;
import dev.tandem.repograph.RepoGraph;

/** Offers the repo graph's queries as tools, named as in {@code repo_search}. None of them writes a file. */
public final class RepoToolProvider implements ToolProvider {
    private final ToolProviderResult tools;

    private RepoToolProvider(ToolProviderResult tools) {
        this.tools = tools;
    }

    /** The host closes the graph. */
    public static RepoToolProvider of(RepoGraph graph) {
        ToolProviderResult.Builder tools = ToolProviderResult.builder();
        for (ExportedTool tool : ExportedTool.readOnly(graph.tools())) {
            tools.add(LangChain4jConverter.toolSpecification(tool.spec()), new Executor(tool));
        }
        return new RepoToolProvider(tools.build());
    }

    @Override
    public ToolProviderResult provideTools(ToolProviderRequest request) {
        return tools;
    }

    private record Executor(ExportedTool tool) implements ToolExecutor {
        @Override
        public String execute(ToolExecutionRequest request, Object memoryId) {
            return tool.call(request.arguments()).output();
        }

        @Override
        public ToolExecutionResult executeWithContext(ToolExecutionRequest request, InvocationContext context) {
            ToolResult result = tool.call(request.arguments());
            return ToolExecutionResult.builder()
                    .resultText(result.output())
                    .isError(result.isError())
                    .build();
        }
    }
}
