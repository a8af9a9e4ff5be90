package dev.tandem.core.internal.workspace;

import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.StateFolders;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Says whether a file may hold secrets. {@code read} asks about such a file, and {@code grep} and the repo
 * graph skip it. Letter case is ignored, and so is an ending that marks a copy, as in {@code server.key.bak}.
 *
 * <p>This runs for every file of a repository, so it tries a pattern only on a name with a likely ending.
 */
public final class SecretFiles {
    /** Everything below these is secret. */
    private static final List<String> FOLDERS = List.of(
            "/.ssh/",
            "/.aws/",
            "/.gnupg/",
            "/.kube/",
            "/.secrets/",
            "/.tandem/storage/",
            "/.tandem/fleet/",
            "/.tandem/runs/",
            "/.tandem/serve/");

    private static final Set<String> NAMES = words("""
            .envrc .flaskenv .dev.vars .renviron .netrc _netrc .npmrc .pypirc .pgpass pgpass.conf .my.cnf .htpasswd
            htpasswd .git-credentials .vault-token .vault_pass .vault_pass.txt .dockercfg .s3cfg .boto kubeconfig
            .yarnrc.yml secrets.py
            """);

    private static final Set<String> EXTENSIONS = words("""
            env pem key p8 pk8 p12 pfx jks keystore ppk jwk kdbx tfstate tfvars kubeconfig publishsettings
            """);

    private static final List<String> SSH_KEYS = List.of("id_rsa", "id_dsa", "id_ecdsa", "id_ed25519");

    /** A file that is named for secrets holds them if it is data, and only handles them if it is code. */
    private static final Set<String> SECRET_WORDS = words("secret secrets credential credentials creds");

    /** These name a secret only in a plain list. {@code passwords.json} and {@code tokens.yaml} mostly hold messages and styles. */
    private static final Pattern PLAIN_SECRET =
            Pattern.compile("(.*[._-])?(passwords?|passphrase|token|api[_-]?keys?)\\.(txt|csv)");

    /** Google Cloud's and Firebase's key files. */
    private static final Pattern SERVICE_ACCOUNT = Pattern.compile(".*(service[_-]?account|adminsdk).*\\.json");

    private static final Set<String> DATA_EXTENSIONS =
            words("json jsonc yaml yml toml properties ini cfg conf config xml plist csv tsv txt");

    private static final Set<String> COPY_WORDS = words("""
            local dev development test testing qa stage staging prod production live bak backup old orig save swp
            """);

    private static final Set<String> TEMPLATE_WORDS = words("example sample template tmpl tpl dist");

    private SecretFiles() {}

    /** Whether a path of the workspace is secret by its name, or lies in one of Tandem's state folders. */
    public static boolean isSecret(Workspace workspace, String path) {
        return isSecret(workspace, path, StateFolders::holds);
    }

    /** Like {@link #isSecret(Workspace, String)}, for the files of one listing: it looks at each of their folders once. */
    public static Predicate<String> in(Workspace workspace) {
        Predicate<Path> holds = StateFolders.holdsCached();
        return path -> isSecret(workspace, path, file -> holds.test(Folders.parent(file)));
    }

    private static boolean isSecret(Workspace workspace, String path, Predicate<Path> isState) {
        try {
            return isSecret(path) || isState.test(FileNames.resolve(workspace.root(), path));
        } catch (InvalidPathException noSuchFile) {
            return false;
        }
    }

    /** Judges by the name alone. The path has {@code /} between its segments. */
    public static boolean isSecret(String path) {
        String lower = "/" + FileNames.fold(path);
        int slash = lower.lastIndexOf('/');
        String folder = lower.substring(0, slash + 1);
        String name = withoutTrailingMarks(lower.substring(slash + 1));
        if (folder.contains("/.") && isInSecretFolder(folder, name)) {
            return true;
        }
        if (TEMPLATE_WORDS.contains(extension(name))) {
            return false;
        }
        while (!isSecretName(name)) {
            if (!COPY_WORDS.contains(extension(name))) {
                return (folder.contains("/secrets/") && isData(name)) || isToolLogin(folder, name);
            }
            name = stem(name);
            if (name.equals("env")) {
                return true;
            }
        }
        return true;
    }

    /** Whether files are secret for being in this folder, whatever their own names. */
    public static boolean isSecretFolder(String path) {
        return isSecret(path + "/config") || isSecret(path + "/config.json");
    }

    private static boolean isInSecretFolder(String folder, String name) {
        return FOLDERS.stream().anyMatch(folder::contains)
                || (folder.contains("/.git/") && name.equals("config"))
                || (folder.endsWith("/.docker/") && name.equals("config.json"))
                || (folder.endsWith("/.tandem/") && name.contains("token"));
    }

    /** Composer and other tools keep logins in {@code auth.json}. Deeper in a project, the name is a translation's. */
    private static boolean isToolLogin(String folder, String name) {
        return name.equals("auth.json") && (folder.equals("/") || folder.startsWith("/."));
    }

    private static boolean isSecretName(String name) {
        return NAMES.contains(name)
                || EXTENSIONS.contains(extension(name))
                || name.endsWith(".tfvars.json")
                || isEnvironmentFile(name)
                || (name.endsWith(".json") && SERVICE_ACCOUNT.matcher(name).matches())
                || ((name.endsWith(".txt") || name.endsWith(".csv"))
                        && PLAIN_SECRET.matcher(name).matches())
                || (name.startsWith("id_") && isData(name) && SSH_KEYS.stream().anyMatch(name::startsWith))
                || ((name.contains("secret") || name.contains("cred")) && isData(name) && isNamedForSecrets(name));
    }

    private static boolean isEnvironmentFile(String name) {
        return (name.startsWith(".env.") || name.startsWith(".env-") || name.startsWith(".env_"))
                && !TEMPLATE_WORDS.contains(name.substring(".env.".length()));
    }

    /** As are {@code db-secret.yaml} and {@code secrets.prod.json}, but not {@code secret-scanning.yml}. */
    private static boolean isNamedForSecrets(String name) {
        List<String> words = Arrays.stream(stem(name).split("[^a-z]+"))
                .filter(word -> !word.isEmpty() && !COPY_WORDS.contains(word))
                .toList();
        return (!words.isEmpty() && SECRET_WORDS.contains(words.get(words.size() - 1)))
                || (name.startsWith("client_secret") && name.endsWith(".json"));
    }

    private static boolean isData(String name) {
        return name.lastIndexOf('.') <= 0 || DATA_EXTENSIONS.contains(extension(name));
    }

    /** Editors add {@code ~} to a backup's name, and Windows ignores a final dot or space. */
    private static String withoutTrailingMarks(String name) {
        int end = name.length();
        while (end > 0 && "~. ".indexOf(name.charAt(end - 1)) >= 0) {
            end--;
        }
        return name.substring(0, end);
    }

    private static String extension(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1);
    }

    /** A name such as {@code .secrets} is all stem, but {@code .local} is all extension. */
    private static String stem(String name) {
        int dot = name.lastIndexOf('.');
        return dot > 0 || COPY_WORDS.contains(extension(name)) ? name.substring(0, dot) : name;
    }

    private static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
