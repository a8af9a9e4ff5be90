@Timeout(240)
class FleetScenes {
    @TempDir
    Path folder;

    @TempDir
    Path project;

    static class Batch implements CliDriver {
        public String id() {
            return "batch";
        }

        // docs/reference/fleet-drivers.md java 1
    }

    /** Its program writes a file, and answers with its prompt. */
    private Fleet fleet() throws Exception {
        Path program = Files.writeString(folder.resolve("batch"), "#!/bin/sh\necho made >made.txt\ncat\n");
        program.toFile().setExecutable(true);
        return Fleet.builder(folder.resolve("fleet"))
                .driver(new Batch())
                .program("batch", program)
                .environment(System.getenv())
                .open();
    }

    @Test
    void aDriverAndASnapshot() throws Exception {
        try (Fleet fleet = fleet()) {
            CliAgent ada = fleet.spawn(AgentSpec.of("Ada", "batch", project));
            assertThat(ada.send("Hello").await(Duration.ofMinutes(2)).orElseThrow().answer()).contains("Hello");
            // docs/reference/fleet.md java 2
            assertThat(snapshot.files()).containsExactly("made.txt");
            assertThat(ada.send("Go on").await(Duration.ofMinutes(2)).orElseThrow().answer())
                    .contains("made.txt", "Hello", "Go on");
        }
    }

    @Test
    @Tag("external")
    void claudeCode() throws Exception {
        // docs/reference/fleet.md java 1
        assertThat(printed().lines()).contains(ANSWER);
    }
}
