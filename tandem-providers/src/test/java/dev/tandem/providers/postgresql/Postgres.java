package dev.tandem.providers.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** A real server on loopback for this JVM's tests, from the programs in TANDEM_POSTGRESQL_BIN or Debian's. */
final class Postgres {
    private static final boolean ROOT = System.getProperty("user.name").equals("root");
    private static final AtomicInteger SCHEMAS = new AtomicInteger();
    private static String url;

    private Postgres() {}

    /** The address of a new, empty schema. */
    static synchronized String newSchema() {
        try {
            url = url == null ? start() : url;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String schema = "test" + SCHEMAS.incrementAndGet();
        execute(url, "CREATE SCHEMA " + schema);
        return url + "&currentSchema=" + schema;
    }

    /** Refuses an interrupted thread, as connection pools do. */
    static DataSource source(String url) {
        InvocationHandler connect = (proxy, method, arguments) -> {
            if (!method.getName().equals("getConnection")
                    || Thread.currentThread().isInterrupted()) {
                throw new SQLException("Refused " + method.getName());
            }
            return DriverManager.getConnection(url);
        };
        return (DataSource)
                Proxy.newProxyInstance(Postgres.class.getClassLoader(), new Class<?>[] {DataSource.class}, connect);
    }

    static void execute(String url, String sql) {
        try (Connection connection = source(url).getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String start() throws IOException {
        Path folder = Files.createTempDirectory("tandem-postgresql");
        String password = UUID.randomUUID().toString();
        Files.writeString(folder.resolve("password"), password);
        if (ROOT) {
            run(folder, List.of("chown", "-R", "postgres", "."));
        }
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        run(
                folder,
                "initdb",
                "-D",
                "data",
                "-U",
                "tandem",
                "--pwfile=password",
                "-A",
                "password",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync");
        // The stores must work whatever isolation a host makes the default.
        Files.writeString(folder.resolve("data/postgresql.auto.conf"), """
                port = %s
                listen_addresses = '127.0.0.1'
                unix_socket_directories = ''
                fsync = off
                default_transaction_isolation = serializable
                """.formatted(port));
        run(folder, "pg_ctl", "-D", "data", "-l", "log", "-w", "start");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(folder)));
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?sslmode=disable&user=tandem&password=" + password;
    }

    private static void stop(Path folder) {
        try {
            run(folder, "pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path programs() throws IOException {
        String named = System.getenv("TANDEM_POSTGRESQL_BIN");
        if (named != null) {
            return Path.of(named);
        }
        try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder())
                    .orElseThrow(IOException::new);
        } catch (IOException e) {
            throw new IOException(
                    "PostgreSQL is missing: source .ci/install/postgresql.sh, or set TANDEM_POSTGRESQL_BIN", e);
        }
    }

    /** PostgreSQL refuses to run as root. */
    private static void run(Path folder, String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                ROOT ? List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups") : List.of());
        command.add(programs().resolve(program).toString());
        command.addAll(List.of(arguments));
        run(folder, command);
    }

    private static void run(Path folder, List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command + " failed:\n" + output);
        }
    }
}
