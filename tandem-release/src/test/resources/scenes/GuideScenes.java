@Timeout(240)
class GuideScenes {
    @TempDir
    Path stateFolder;

    @TempDir
    Path project;

    @BeforeEach
    void forgetWhatWasPrinted() {
        printed();
    }

    @Test
    void theFirstBundle() {
        FirstBundle.main(new String[] {".", "Cache keeps expired entries after resize"});
        assertThat(printed()).contains("src/Cache.java", "resize");
    }

    @Test
    void otherQuestions() {
        String task = "Cache keeps expired entries after resize";
        try (RepoGraph graph = RepoGraph.open(Path.of("."))) {
            // docs/guide/embed-the-graph.md java 2
            assertThat(files).startsWith("src/Cache.java");
            assertThat(definitions.items()).map(Symbol::path).containsExactly("src/Cache.java");
            assertThat(callers.items()).map(caller -> caller.edge().source()).containsExactly("test/CacheTest.java");
            assertThat(tests.items()).map(AffectedFile::path).containsExactly("test/CacheTest.java");
        }
    }

    @Test
    void theFirstAgent() throws Exception {
        FirstAgent.main(new String[] {"anthropic", "any", ".", "Say how it is going"});
        assertThat(printed().lines()).containsExactly(ANSWER);
    }

    @Test
    void aScriptedModel() throws Exception {
        // docs/guide/run-an-agent.md java 1
        try (RepoGraph graph = RepoGraph.open(Path.of("."));
                Tandem tandem = Tandem.builder(model).tools(graph.tools()).build()) {
            assertThat(tandem.run("Where is the cache?").text()).isEqualTo("I found it.");
        }
        assertThat(((ScriptedModel) model).requests().get(1).toolResults().get(0).output()).contains("src/Cache.java");
    }

    @Test
    void aStoredSession() throws Exception {
        Model model = ScriptedModel.of(Reply.text("It never evicts."));
        Path repo = project;
        // docs/guide/run-an-agent.md java 3
        assertThat(printed()).isEqualTo("It never evicts.");
        assertThat(FileSessionStore.open(stateFolder).messages("ticket-42", 0)).hasSize(2);
    }

    @Test
    @Tag("external")
    void aFleet() throws Exception {
        // docs/guide/run-a-fleet.md java 1
        assertThat(printed().lines()).containsExactly(ANSWER);
    }
}
