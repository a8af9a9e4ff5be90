package dev.tandem.repograph.internal.language.java;

import static dev.tandem.repograph.internal.language.jvm.Marks.check;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Fixture;
import dev.tandem.repograph.internal.language.jvm.Marks;
import org.junit.jupiter.api.Test;

/** A comment {@code //N} marks a declaration, and {@code //> N M} lists what the line calls. See {@link Marks}. */
class JavaCallsTest {
    @Test
    void aMethodOfTheSameNameInAnotherClassIsNotCalled() {
        Fixture.of("""
                //- co/Room.java
                package co;
                class Room {
                  Lamp lamp;
                  void turnOn() {}
                  void enter() { lamp.turnOn(); }
                }
                //- co/Lamp.java
                package co;
                class Lamp { void turnOn() {} }
                """).checkCalls("co/Room.java", "Room.enter -> co/Lamp.java:2 Lamp.turnOn");
    }

    @Test
    void anOverloadThatCallsAnotherIsNoSelfLoop() {
        Fixture.of("""
                //- Text.java
                class Text {
                  String pad(String s) { return pad(s, 2); }
                  String pad(String s, int width) { return s; }
                }
                """).checkCalls("Text.java", "Text.pad -> Text.java:3 Text.pad");
    }

    @Test
    void eachCallerBindsToTheCopyInItsOwnModule() {
        String module = """
                //- %1$s/src/co/Maths.java
                package co; public class Maths { public static int add(int a, int b) { return a + b; } }
                //- %1$s/src/app/Use.java
                package app; import co.Maths; class Use { int two() { return Maths.add(1, 1); } }
                """;

        Fixture.of(module.formatted("jre") + module.formatted("android"))
                .checkCalls("jre/src/app/Use.java", "Use.two -> jre/src/co/Maths.java:1 Maths.add")
                .checkCalls("android/src/app/Use.java", "Use.two -> android/src/co/Maths.java:1 Maths.add");
    }

    @Test
    void overloadsAreChosenInThreeRounds() {
        check("""
                //- A.java
                import java.util.*;
                class A {
                  void f(int x) {} //1
                  void f(long x) {} //2
                  void f(Integer x) {} //3
                  void f(Object x) {} //4
                  void f(CharSequence x) {} //5
                  void f(int... x) {} //6
                  void f(Collection<?> x) {} //7
                  void g(Runnable r) {} //8
                  void g(java.util.concurrent.Callable<?> c) {} //9
                  void g(java.util.function.IntConsumer c) {} //10
                  void use(char c, Integer boxed, List<String> names, int[] array) {
                    f(c); //> 1
                    f(c + 1L); //> 2
                    f(boxed); //> 3
                    f(1.5); //> 4
                    f(names.get(0)); //> 5
                    f(c + ""); //> 5
                    f(1, 2); //> 6
                    f(array); //> 6
                    f(array.length); //> 1
                    f(new ArrayList<>(names)); //> 7
                    f(c > 0 ? boxed : 1); //> 1
                    g(() -> {}); //> 8
                    g(() -> 1); //> 9
                    g(() -> names.size()); //> 9
                    g(x -> {}); //> 10
                  }
                }
                """);
    }

    @Test
    void namesAreLookedUpFromTheInsideOut() {
        check("""
                //- co/Base.java
                package co;
                public class Base {
                  protected static class Part { public void fit() {} } //1
                  protected Part part;
                  public Base(int size) {} //2
                  public void run() {} //3
                  private void hidden() {}
                }
                //- co/Tools.java
                package co;
                public class Tools {
                  public static void help() {} //4
                  public static void aid() {} //5
                }
                //- app/A.java
                package app;
                import co.*;
                import static co.Tools.help;
                import static co.Tools.*;
                class A {
                  void hidden() {} //6
                  void run() {} //7
                  class B extends Base {
                    B() { //9
                      super(1); //> 2
                    }
                    B(String part) { this(); part.length(); } //> 9
                    public void run() { //8
                      super.run(); //> 3
                      A.this.run(); //> 7
                      run(); //> 8
                      hidden(); //> 6
                      part.fit(); //> 1
                      for (Part each : new Part[0]) each.fit(); //> 1
                      help(); //> 4
                      aid(); //> 5
                      co.Tools.aid(); //> 5
                    }
                  }
                }
                """);
    }

    @Test
    void typesFlowThroughGenericsCollectionsAndLambdas() {
        check("""
                //- A.java
                import java.util.*;
                import java.util.function.*;
                import java.util.stream.*;
                class Lamp {
                  Bulb bulb() { return null; } //1
                  String name() { return ""; } //2
                }
                class Bulb {
                  Bulb(Lamp lamp) {} //3
                  String name() { return ""; } //4
                }
                class Box<T extends Lamp> { T get() { return null; } } //5
                class A {
                  void use(List<Lamp> lamps, Map<String, ? extends Bulb> bulbs, Box<?> box, Object any) {
                    var first = lamps.get(0);
                    first.bulb().name(); //> 1 4
                    for (var entry : bulbs.entrySet()) entry.getValue().name(); //> 4
                    box.get().name(); //> 5 2
                    lamps.stream().map(Lamp::bulb).forEach(bulb -> bulb.name()); //> 1 4
                    lamps.stream().map(Bulb::new).findFirst().orElseThrow().name(); //> 3 4
                    lamps.stream().map(l -> l.bulb()).collect(Collectors.toList()).get(0).name(); //> 1 4
                    lamps.sort(Comparator.comparing(lamp -> lamp.name())); //> 2
                    Function<Bulb, Supplier<String>> later = bulb -> () -> bulb.name(); //> 4
                    if (any instanceof Bulb bulb) bulb.name(); //> 4
                    ((Lamp) any).name(); //> 2
                    Optional.of(first).map(lamp -> { return lamp.bulb(); }).get().name(); //> 1 4
                  }
                }
                """);
    }

    @Test
    void recordsEnumsAndPatternsLeadToWhatIsWritten() {
        check("""
                //- A.java
                record Pair<T>( //1
                    T left, //2
                    Size size) {}
                enum Size {
                  SMALL(1); //> 3
                  Size(int cm) {} //3
                  int cm() { return 0; } //4
                }
                class A {
                  void use(Object any) {
                    new Pair<>(Size.SMALL, null).left().cm(); //> 1 2 4
                    Size.values()[0].cm(); //> 4
                    if (any instanceof Pair(var left, var size)) size.cm(); //> 4
                    var picked = switch (any) { case Size size -> size; default -> Size.valueOf(""); };
                    picked.cm(); //> 4
                  }
                }
                """);
    }

    @Test
    void lombokAccessorsLeadToTheirFields() {
        check("""
                //- Pet.java
                import lombok.*;
                @Data @Builder class Pet { //1
                  private Pet parent; //2
                  private boolean tame; //3
                  private int age;
                  public int getAge() { return 0; } //4
                }
                @Accessors(fluent = true) class Tag { @Getter @Setter String text; } //5
                //- A.java
                class A {
                  void use(Pet pet, Tag tag) {
                    pet.getParent().isTame(); //> 2 3
                    pet.setTame(true); //> 3
                    Pet.builder().tame(true).build().getAge(); //> 1 3 4
                    new Pet(pet, true, 1); //> 1
                    tag.text("a").text(); //> 5
                  }
                }
                """);
    }

    @Test
    void aCallOnAnInjectedInterfaceAlsoLeadsToItsBean() {
        check("""
                //- Shop.java
                interface Store { void save(); } //1
                class FakeStore implements Store { public void save() {} }
                @Repository @Primary class JdbcStore implements Store { public void save() {} } //2
                @Repository("files") class FileStore implements Store { public void save() {} } //3
                @Service class Shop {
                  private final Store store;
                  private final Store backup;
                  Shop(Store store, @Qualifier("files") Store backup) {}
                  void sell(Store given) {
                    store.save(); //> 1 2?
                    this.backup.save(); //> 1 3?
                    given.save(); //> 1
                  }
                }
                """);
    }

    @Test
    void whatPassesThroughALibraryIsOnlyGuessed() {
        check("""
                //- A.java
                import org.lib.*;
                class Owner {
                  String name() { return ""; } //1
                  void take(Page<?> page) {} //2
                  void take(Slice<?> slice) {} //3
                }
                interface Owners extends Repository<Owner> {}
                class A {
                  void use(Owners owners, Page<Owner> page, Owner owner) {
                    owners.findById(1).get().name(); //> 1?
                    Mockito.verify(owner).name(); //> 1?
                    page.forEach(each -> each.name()); //> 1?
                    Library.anything().name().length();
                    Library.anything().take(page); //> 2?
                    page.name();
                    owner.take(Library.anything()); //> 2?? 3??
                  }
                }
                """);
    }

    @Test
    void supertypesOverridesAndReferencesAreEdges() {
        Fixture.of("""
                //- A.java
                interface Sink<T> { void put(T item); }
                abstract class Base implements Sink<String> { public void put(String item) {} void put(int i) {} }
                @interface Tag { int size(); }
                enum Mode { ON }
                class A extends Base {
                  int count;
                  @Tag(size = 1) public void put(String item) { count++; }
                  void set(Mode mode, int count) { switch (mode) { case ON: count++; } }
                }
                """).checkLinks("A.java", Relation.EXTENDS, """
                Base -> A.java:1 Sink
                Base.put -> A.java:1 Sink.put
                A -> A.java:2 Base
                A.put -> A.java:2 Base.put
                """).checkLinks("A.java", Relation.REFERENCES, """
                A.put -> A.java:3 Tag
                A.put -> A.java:3 Tag.size
                A.put -> A.java:6 A.count
                A.set -> A.java:4 Mode
                A.set -> A.java:4 Mode.ON
                """);
    }
}
