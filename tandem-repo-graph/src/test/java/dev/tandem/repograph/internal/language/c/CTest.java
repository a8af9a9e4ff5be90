package dev.tandem.repograph.internal.language.c;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Fixture;
import org.junit.jupiter.api.Test;

class CTest {
    @Test
    void macrosAndConditionalsLoseNoSymbols() {
        Fixture.of("""
                //- db.h
                BEGIN_NAMESPACE
                class DB_EXPORT Store : public Base {
                  Q_OBJECT
                 public:
                  CONSTEXPR Store(int n) : count(n) {}
                  API int Get(_In_ int key) LOCKS_EXCLUDED(mu);
                  int count GUARDED_BY(mu);
                };
                #ifdef WIDE
                long size(long a) {
                #else
                int size(int a) {
                #endif
                  return 0; }
                #if 0
                void dead();
                #endif
                TEST(StoreTest, Gets) { }
                #define LIMIT 10 /* most */
                typedef struct { int x; } Point;
                END_NAMESPACE
                """).checkDefinitions("db.h", """
                CLASS Store 2-8
                METHOD Store.Store 5-5
                METHOD Store.Get 6-6
                FIELD Store.count 7-7
                FUNCTION size 10-14
                METHOD StoreTest.Gets 18-18
                CONSTANT LIMIT 19-19
                STRUCT Point 20-20
                FIELD Point.x 20-20
                """);
    }

    @Test
    void aMacroWithoutAValueEndsWithItsLine() {
        Fixture.of("//- a.h\n#define A(x)  // nothing\n#define B \nint c;\n")
                .checkDefinitions("a.h", "FUNCTION A 1-1\nCONSTANT B 2-2\nCONSTANT c 3-3");
    }

    @Test
    void aCallGoesThroughItsPrototypeToTheBodyAndStaticsStayInTheirFile() {
        Fixture.of("""
                //- include/lamp.h
                int lamp_on(void);
                //- util/string.h
                int unused;
                //- src/lamp.c
                #include "lamp.h"
                static void init(void) {}
                int lamp_on(void) { return 0; }
                int undeclared(void) { return 0; }
                //- src/main.c
                #include <string.h>
                #include "lamp.h"
                static void init(void) {}
                int main(void) { init(); lamp_on(); undeclared(); }
                """)
                .checkImports("src/main.c", "lamp.h -> include/lamp.h")
                .checkCalls("src/main.c", """
                main -> src/main.c:3 init
                main -> src/lamp.c:3 lamp_on
                main -> src/lamp.c:4 undeclared (inferred)
                """)
                .checkLinks("src/lamp.c", Relation.REFERENCES, "lamp_on -> include/lamp.h:1 lamp_on");
    }

    @Test
    void methodsFollowNamespacesSmartPointersBasesAndOverloads() {
        Fixture.of("""
                //- lamp.h
                #include "room.h"
                namespace co::light {
                struct Base { virtual void On() {} void reset() {} };
                struct Lamp : Base { void On() override; void Dim(int n); void Dim(const char* s); };
                }
                //- lamp.cc
                #include "lamp.h"
                using namespace co::light;
                void Lamp::On() {}
                void Lamp::Dim(int n) {}
                void Lamp::Dim(const char* s) {}
                //- room.h
                #include "lamp.h"
                namespace co { struct Room { void Enter(); std::unique_ptr<light::Lamp> lamp; }; }
                //- room.cc
                #include "room.h"
                void co::Room::Enter() {
                  lamp->On();
                  lamp->Dim("low");
                  lamp.reset();
                  lamp->reset();
                }
                """).checkCalls("room.cc", """
                co.Room.Enter -> lamp.cc:3 Lamp.On
                co.Room.Enter -> lamp.cc:5 Lamp.Dim
                co.Room.Enter -> lamp.h:3 Base.reset
                """).checkLinks("lamp.h", Relation.EXTENDS, """
                Lamp -> lamp.h:3 Base
                Lamp.On -> lamp.h:3 Base.On
                """);
    }
}
