package dev.tandem.repograph.internal.language.sql;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.FrameworkFacts;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import dev.tandem.repograph.internal.text.DottedNames;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads the statements of a MyBatis mapper, with the fragments and result maps that they share. */
public final class MapperXml {
    private static final Pattern ROOT = Pattern.compile("<mapper\\s+namespace\\s*=");
    private static final List<String> NAMES_OF_STATEMENTS = List.of("refid", "resultMap", "extends", "select");

    /** An element directly inside the mapper. */
    private static final class Statement {
        final int index;
        final List<SqlTokens.Token> tokens = new ArrayList<>();
        final Set<String> used = new LinkedHashSet<>();

        Statement(int index) {
            this.index = index;
        }
    }

    private final XMLStreamReader xml;
    private final List<Definition> definitions = new ArrayList<>();
    private final List<Reference> references = new ArrayList<>();
    private final List<Statement> statements = new ArrayList<>();

    private MapperXml(XMLStreamReader xml) {
        this.xml = xml;
    }

    /**
     * The facts of an XML file whose secrets have been blanked, added to those that are known. Only a mapper has any.
     *
     * @throws UnparsableException if it is a mapper, and not well-formed
     */
    public static FileFacts read(String text, FileFacts known) {
        if (!ROOT.matcher(text).find()) {
            return known;
        }
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        try {
            MapperXml mapper = new MapperXml(factory.createXMLStreamReader(new StringReader(text)));
            return mapper.readMapper()
                    ? FileFacts.ofSecrets(known.secrets())
                            .with(mapper.definitions, FrameworkFacts.of(mapper.references))
                    : known;
        } catch (XMLStreamException e) {
            throw new UnparsableException("the XML is not well-formed"
                    + (e.getLocation() == null
                            ? ""
                            : " at line " + e.getLocation().getLineNumber()));
        }
    }

    private boolean readMapper() throws XMLStreamException {
        while (!xml.isStartElement()) {
            xml.next();
        }
        String namespace = attribute("namespace");
        if (!xml.getLocalName().equals("mapper") || namespace.isEmpty()) {
            return false;
        }
        references.add(new Reference(Reference.Kind.MAPPER, namespace, Definition.TOP_LEVEL, line()));
        for (int start = line(); xml.hasNext(); start = line()) {
            if (xml.next() == XMLStreamConstants.START_ELEMENT
                    && !attribute("id").isEmpty()) {
                readStatement(DottedNames.lastPart(namespace), start);
            }
        }
        addTablesAndColumns();
        return true;
    }

    private void readStatement(String mapper, int firstLine) throws XMLStreamException {
        Statement statement = new Statement(definitions.size());
        String id = attribute("id");
        String signature = "<%s id=\"%s\">".formatted(xml.getLocalName(), id);
        for (int depth = 0, line = firstLine; ; line = line(), xml.next()) {
            if (xml.isStartElement()) {
                depth++;
                readAttributes(statement, line);
            } else if (xml.isCharacters()) {
                statement.tokens.addAll(SqlTokens.of(xml.getText(), line).tokens);
            } else if (xml.isEndElement() && --depth == 0) {
                break;
            }
        }
        statements.add(statement);
        definitions.add(new Definition(
                id, SymbolKind.STATEMENT, Definition.TOP_LEVEL, mapper, signature, firstLine, firstLine, line()));
    }

    private void readAttributes(Statement statement, int line) {
        // An element such as <set> or <where> stands for its keyword, and ends the clause before it.
        statement.tokens.add(new SqlTokens.Token(";", false, line));
        statement.tokens.addAll(SqlTokens.of(attribute("column"), line).tokens);
        NAMES_OF_STATEMENTS.stream()
                .map(this::attribute)
                .filter(name -> !name.isEmpty())
                .forEach(name -> {
                    statement.used.add(name);
                    references.add(new Reference(Reference.Kind.STATEMENT, name, statement.index, line));
                });
    }

    /** A statement reads the tables of the fragments that it includes. A part with none of its own has those of its users. */
    private void addTablesAndColumns() {
        List<SqlQuery> queries =
                statements.stream().map(each -> new SqlQuery(each.tokens)).toList();
        Map<String, List<String>> own = new HashMap<>();
        statements.forEach(each -> own.put(
                definitions.get(each.index).name(), queries.get(each.index).tables()));
        Map<String, List<String>> ofFirstUser = new HashMap<>();
        List<List<String>> read = new ArrayList<>();
        for (Statement statement : statements) {
            List<String> tables = Stream.concat(
                            queries.get(statement.index).tables().stream(),
                            statement.used.stream().flatMap(name -> own.getOrDefault(name, List.of()).stream()))
                    .distinct()
                    .toList();
            read.add(tables);
            statement.used.stream()
                    .filter(name -> !tables.isEmpty())
                    .forEach(name -> ofFirstUser.putIfAbsent(name, tables));
        }
        for (int index = 0; index < queries.size(); index++) {
            List<String> tables = read.get(index).isEmpty()
                    ? ofFirstUser.getOrDefault(definitions.get(index).name(), List.of())
                    : read.get(index);
            references.addAll(queries.get(index).references(index, tables));
        }
    }

    private String attribute(String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    /** The line on which the last event ended. */
    private int line() {
        return xml.getLocation().getLineNumber();
    }
}
