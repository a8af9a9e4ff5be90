import java.net.URL;
import java.net.URLClassLoader;

class ConversationScenes {
    @TempDir
    Path stateFolder;

    @Test
    void agents() throws Exception {
        String markdown = "---\nmode: primary\n---\nYou review code.";
        Files.writeString(Files.createDirectories(Path.of(".claude/agents")).resolve("local.md"), markdown);
        Files.writeString(Files.createDirectory(stateFolder.resolve("agents")).resolve("bundled.md"), markdown);
        ClassLoader loader = new URLClassLoader(new URL[] {stateFolder.toUri().toURL()}, null);
        // docs/reference/agents.md java 1
        assertThat(reviewer.prompt()).isEqualTo("You review code.");
        assertThat(agents.list()).map(Agent::name).contains("local", "bundled");
    }

    @Test
    void sessions() {
        // docs/reference/sessions.md java 1
        assertThat(messages).containsExactly(Message.user("Why is the query slow?"));
    }

    @Test
    void memory() {
        // docs/reference/memory.md java 1
        assertThat(found).map(Memory::text).containsExactly("Deploys go out on Tuesdays");
    }

    @Test
    void window() throws Exception {
        ScriptedModel model = ScriptedModel.of(Reply.text("On Tuesday"));
        ModelListener listener = ModelListener.NONE;
        String prompt = "Be brief.";
        List<ToolSpec> specs = List.of();
        List<Message> messages = List.of(Message.user("When do we deploy?"));
        List<Memory> found = List.of(MemoryStore.inMemory().put(MemoryScope.user("u1"), "We deploy on Tuesdays"));
        Cut cut = Cut.NONE;
        String modelName = "scripted";
        // docs/reference/window.md java 1
        assertThat(model.requests().get(0).messages())
                .map(Message::text)
                .anyMatch(text -> text.contains("We deploy on Tuesdays"));
    }
}
