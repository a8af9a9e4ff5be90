package dev.tandem.repograph.internal.scan;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the roles of one folder's files. It runs for every file on opening, so few names get as far as a pattern. */
public final class FolderRoles {
    private static final Set<String> TEST_FOLDERS = words(
            "test tests __tests__ spec specs testdata test-data fixtures __fixtures__ __mocks__ __snapshots__ "
                    + "e2e cypress androidtest testfixtures integrationtest integration-test integration-tests unittests");
    private static final Set<String> EXAMPLE_FOLDERS = words(
            "example examples _examples sample samples demo demos playground tutorial tutorials bench benches benchmark benchmarks");
    private static final Set<String> DOC_FOLDERS = words("doc docs documentation");
    private static final Set<String> VENDOR_FOLDERS = words(
            "vendor vendors _vendor vendored third_party third-party thirdparty 3rdparty node_modules bower_components site-packages extern");
    private static final Set<String> GENERATED_FOLDERS = words("generated __generated__ generated-sources dist");

    private static final Set<String> DOC_ENDINGS = words("md markdown mdx rst adoc asciidoc txt rdoc");
    private static final Set<String> CONFIG_ENDINGS =
            words("json jsonc json5 yaml yml toml properties xml ini cfg conf env gradle mod");
    private static final Set<String> DOC_NAMES =
            words("readme changelog changes licence license notice authors contributing copying");
    private static final Set<String> SOMETIMES_GENERATED = words("map cs sum");
    private static final Pattern GENERATED_NAME = Pattern.compile(
            ".*([.-]min\\.(js|mjs|css)|\\.(js|css)\\.map|\\.lock"
                    + "|-lock\\.(json|yaml)|\\.pb\\.(go|cc|h)|_pb2(_grpc)?\\.py|\\.(g|designer)\\.cs|[._]generated\\.\\w+)|go\\.sum");

    /** Names that the language's test runner picks up, wherever the file lies. */
    private static final Pattern TEST_NAME = Pattern.compile(
            ".*[._-](test|spec)\\.(go|[cm]?[jt]sx?|rb|py)|.*_(unit)?test\\.(c|cc|cpp|rs)|test_.*\\.(py|rb|c|cc|cpp)|tests\\.(py|rs)");

    /** Names that mark a test in a folder of tests, or where the layout does not say. */
    private static final Pattern TEST_CLASS = Pattern.compile(".*[a-zA-Z0-9](Tests?|TestCase)\\.\\w+");

    private static final Pattern LIKELY_TEST = Pattern.compile(
            "(?i:(unit)?test(?!.?(util|helper|support|base))).*|.*(IT|Spec|_tests)\\.\\w+|.*(Suite|Specification)\\.(scala|groovy)");

    /** Below {@code src/} or {@code src/main/}, these start Java packages, whose names say nothing of a file's role. */
    private static final Set<String> PACKAGE_ROOTS = words("java kotlin scala groovy com org");

    private boolean production;
    private boolean vendored;
    private boolean generated;
    private boolean amongTests;
    private boolean amongExamples;
    private boolean amongDocs;

    /** The path is empty or ends in a slash. */
    public FolderRoles(String path) {
        String lower = path.toLowerCase(Locale.ROOT);
        String[] names = lower.split("/", -1);
        for (int i = 0; i < names.length - 1 && !production; i++) {
            production = names[i].equals("src")
                    && PACKAGE_ROOTS.contains(names[names[i + 1].equals("main") ? i + 2 : i + 1]);
            vendored |= VENDOR_FOLDERS.contains(names[i]);
            generated |= GENERATED_FOLDERS.contains(names[i]);
            amongTests |= TEST_FOLDERS.contains(names[i]);
            amongExamples |= EXAMPLE_FOLDERS.contains(names[i]);
            amongDocs |= DOC_FOLDERS.contains(names[i]);
        }
        amongTests |= lower.contains(".tests/") || lower.contains(".test/");
    }

    public FileRole roleOf(String name, boolean isCode) {
        String lower = name.toLowerCase(Locale.ROOT);
        String ending = lower.substring(lower.lastIndexOf('.') + 1);
        if (vendored) {
            return FileRole.VENDORED;
        }
        if (generated || isGenerated(lower, ending)) {
            return FileRole.GENERATED;
        }
        if (isCode && isTest(name, lower)) {
            return FileRole.TEST;
        }
        if (amongTests || lower.equals("conftest.py")) {
            return FileRole.TEST_SUPPORT;
        }
        boolean buildList =
                lower.equals("cmakelists.txt") || (lower.startsWith("requirements") && lower.endsWith(".txt"));
        if (!isCode && !buildList && (DOC_ENDINGS.contains(ending) || DOC_NAMES.contains(firstWord(lower)))) {
            return FileRole.DOC;
        }
        if (amongExamples || (!production && amongDocs)) {
            return isCode || amongExamples ? FileRole.EXAMPLE : FileRole.DOC;
        }
        if (isCode) {
            return FileRole.SOURCE;
        }
        return buildList || CONFIG_ENDINGS.contains(ending) || lower.startsWith(".") ? FileRole.CONFIG : FileRole.OTHER;
    }

    private static boolean isGenerated(String lower, String ending) {
        boolean possible = SOMETIMES_GENERATED.contains(ending)
                || lower.contains("min.")
                || lower.contains("lock")
                || lower.contains("pb")
                || lower.contains("generated");
        return possible && GENERATED_NAME.matcher(lower).matches();
    }

    private boolean isTest(String name, String lower) {
        if (!lower.contains("test") && !lower.contains("spec") && !name.contains("IT.") && !name.contains("Suite.")) {
            return false;
        }
        return (amongTests && LIKELY_TEST.matcher(name).matches())
                || TEST_NAME.matcher(lower).matches()
                || ((amongTests || !production) && TEST_CLASS.matcher(name).matches());
    }

    private static String firstWord(String name) {
        int end = 0;
        while (end < name.length() && name.charAt(end) != '-' && name.charAt(end) != '_') {
            end++;
        }
        return name.substring(0, end);
    }

    private static Set<String> words(String list) {
        return Set.of(list.split(" "));
    }
}
