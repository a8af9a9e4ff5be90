package dev.tandem.benchmarks.loop;

import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.SeenRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The model server, in a process of its own so that its work is not counted as a client's. */
public final class Server {
    static final String TOOL = "lookup";
    static final String ANSWER = "The order is on its way, and should arrive within two working days of its dispatch.";

    /** A prompt that begins with this is not answered until the whole crowd has asked. */
    static final String CROWD = "Together";

    private Server() {}

    /** Prints its base URL, and serves until its input closes. The argument is the size of the crowd. */
    public static void main(String[] args) throws IOException {
        CyclicBarrier everyone = new CyclicBarrier(Integer.parseInt(args[0]));
        try (ModelServer server = ModelServer.builder().keepRequests(0).start(request -> reply(request, everyone))) {
            System.out.println(server.baseUrl(Api.CHAT_COMPLETIONS));
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }

    private static Reply reply(SeenRequest request, CyclicBarrier everyone) throws InterruptedException {
        if (!request.toolResults().isEmpty()) {
            return Reply.text(
                    request.toolResults().get(0).output().startsWith("Order 17") ? ANSWER : "The tool did not run.");
        }
        if (request.userText().startsWith(CROWD)) {
            try {
                everyone.await(5, TimeUnit.MINUTES);
            } catch (BrokenBarrierException | TimeoutException e) {
                return Reply.httpError(400, "The runs were not all in flight at once");
            }
        }
        return Reply.call(TOOL, "{\"order\":\"17\"}");
    }
}
