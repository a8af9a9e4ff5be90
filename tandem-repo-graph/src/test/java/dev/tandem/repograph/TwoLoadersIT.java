package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TwoLoadersIT {
    @ParameterizedTest
    @ValueSource(strings = {"jni", "jtreesitter"})
    void twoApplicationsOfOneServerIndexOneRepositoryAtOnce(String binding, @TempDir Path root) {
        Repo repo = Repo.plain(root, Repo.SHOP);

        assertThat(repo.run(Repo.java(Server.class, binding)).lines()).endsWith("resize", "resize");
    }

    public static final class Server {
        public static void main(String[] args) throws Exception {
            System.setProperty("tandem.treesitter.binding", args[0]);
            List<URL> urls = new ArrayList<>();
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                urls.add(Path.of(entry).toUri().toURL());
            }
            Callable<Object> deploy = () -> {
                try (var loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
                    Thread.currentThread().setContextClassLoader(loader);
                    return loader.loadClass(Application.class.getName())
                            .getMethod("run")
                            .invoke(null);
                }
            };
            ExecutorService threads = Executors.newFixedThreadPool(2);
            List<Future<Object>> answers = threads.invokeAll(List.of(deploy, deploy));
            threads.shutdown();
            for (Future<Object> answer : answers) {
                System.out.println(answer.get());
            }
        }
    }

    public static final class Application {
        public static String run() {
            try (RepoGraph graph = RepoGraph.open(Path.of("."))) {
                for (int i = 0; i < 10; i++) {
                    graph.index();
                }
                return graph.symbol("Cache.resize").items().get(0).name();
            }
        }
    }
}
