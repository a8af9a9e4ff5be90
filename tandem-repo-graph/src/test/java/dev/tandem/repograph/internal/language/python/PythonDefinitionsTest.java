package dev.tandem.repograph.internal.language.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.Fixture;
import org.junit.jupiter.api.Test;

class PythonDefinitionsTest {
    private static final String SHOP = """
            //- shop.py
            RATE: float = 0.2
            RATE = 0.3
            low, high = 1, 2
            type Pair[T] = tuple[T, T]

            class Colour(enum.Enum):
                RED = 1

            @dataclass
            class Cart(Base):
                limit = 10

                def __init__(self, owner):
                    self.owner = owner
                    total = 0

                @property
                async def total(self) -> int:
                    def line(item): return item
                    self.owner = None

            if windows:
                def pay(cart, *, tip=0): ...
            """;

    @Test
    void findsDefinitionsWithOwnersAndLines() {
        Fixture.of(SHOP).checkDefinitions("shop.py", """
                CONSTANT RATE 1-1
                CONSTANT low 3-3
                CONSTANT high 3-3
                TYPE_ALIAS Pair 4-4
                ENUM Colour 6-7
                CONSTANT Colour.RED 7-7
                CLASS Cart 9-20
                FIELD Cart.limit 11-11
                METHOD Cart.__init__ 13-15
                FIELD Cart.owner 14-14
                METHOD Cart.total 17-20
                FUNCTION Cart.line 19-19
                FUNCTION pay 23-23
                """);
    }

    @Test
    void signaturesLeaveOutDecoratorsBodiesAndValues() {
        assertThat(Fixture.of(SHOP).signatures("shop.py"))
                .contains("RATE: float", "class Cart(Base)", "self.owner", "async def total(self) -> int")
                .noneMatch(signature -> signature.contains("0.2") || signature.contains("10"));
    }

    @Test
    void aSyntaxErrorLosesOnlyTheBrokenPart() {
        Fixture broken = Fixture.of("""
                //- a.py
                def before(): pass

                class Lamp:
                    def broken(self):
                        x = = 3 $
                    def on(self): pass

                def after(): pass
                """);
        assertThat(broken.definitions("a.py"))
                .contains("FUNCTION before 1-1", "METHOD Lamp.on 6-6", "FUNCTION after 8-8");
    }

    @Test
    void readsPython2() {
        Fixture.of("""
                //- a.py
                def old():
                    try:
                        print "hello", helper()
                    except IOError, e:
                        pass
                def helper(): pass
                """).checkCalls("a.py", "old -> a.py:6 helper");
    }
}
