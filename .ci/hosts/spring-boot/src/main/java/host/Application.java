package host;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** Does the job on the common pool, whose threads' class loader cannot see into an executable jar. */
@SpringBootApplication
public class Application {
    public static void main(String[] args) throws Exception {
        SpringApplicationBuilder spring = new SpringApplicationBuilder(Application.class)
                .bannerMode(Banner.Mode.OFF)
                .logStartupInfo(false);
        try (var context = spring.run()) {
            CompletableFuture<String> report = new CompletableFuture<>();
            ForkJoinPool.commonPool().execute(() -> {
                try {
                    report.complete(Job.report());
                } catch (Throwable failure) {
                    report.completeExceptionally(failure);
                }
            });
            System.out.print(report.get(5, TimeUnit.MINUTES));
        }
    }
}
