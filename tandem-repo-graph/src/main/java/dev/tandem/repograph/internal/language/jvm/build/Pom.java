package dev.tandem.repograph.internal.language.jvm.build;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * What a {@code pom.xml} says of its place among the modules, which are known by their artifact ids.
 *
 * @param parent empty if there is none
 * @param problem why the file could not be read; empty if it could
 */
record Pom(String artifact, String parent, List<String> dependencies, String problem) {
    /** Nothing deeper than {@code project/profiles/profile/dependencies/dependency/artifactId} is of interest. */
    private static final int MAX_DEPTH = 6;

    static Pom read(String text) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        // Maven takes the entities of HTML, which people use in their names.
        factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, false);
        try {
            return read(factory.createXMLStreamReader(new StringReader(text.stripLeading())));
        } catch (XMLStreamException e) {
            Location at = e.getLocation();
            return broken("not well-formed XML" + (at == null ? "" : " at line " + Math.max(1, at.getLineNumber())));
        }
    }

    private static Pom read(XMLStreamReader xml) throws XMLStreamException {
        String artifact = "";
        String parent = "";
        List<String> dependencies = new ArrayList<>();
        List<String> open = new ArrayList<>();
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.END_ELEMENT) {
                open.remove(open.size() - 1);
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                String name = xml.getLocalName();
                if (open.isEmpty() && !name.equals("project")) {
                    return broken("the root element is not <project>");
                }
                if (!name.equals("artifactId") || open.size() >= MAX_DEPTH) {
                    open.add(name);
                    continue;
                }
                String id = xml.getElementText().strip();
                switch (String.join("/", open)) {
                    case "project" -> artifact = id;
                    case "project/parent" -> parent = id;
                    case "project/dependencies/dependency", "project/profiles/profile/dependencies/dependency" ->
                        dependencies.add(id);
                    default -> {}
                }
            }
        }
        return new Pom(artifact, parent, List.copyOf(dependencies), "");
    }

    private static Pom broken(String problem) {
        return new Pom("", "", List.of(), problem);
    }
}
