// Edits to TOML text, byte for byte.
#include "studio/editor.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "studio/messages.h"

namespace riposte::studio {
namespace {

using Files = std::vector<std::string>;

/// `edit` is an Edit in JSON, with ' for ", and without its braces.
Files after(const Files& files, std::string edit, const Files& saved = {}) {
    std::ranges::replace(edit, '\'', '"');
    const Result<EditRequest> request = readEditRequest(R"({"edits":[{)" + edit + "}]}");
    if (!request) return {request.status().message};
    const Result<Files> result = edited(files, request->edits, saved);
    return result ? *result : Files{result.status().message};
}

std::string change(const char* op, const std::string& path, const std::string& value = "0") {
    return std::string("'op':'") + op + "','path':[" + path + "],'value':" + value;
}

struct Case {
    const char* before;
    const char* path;
    const char* value;
    const char* after;
};

std::string withLineEnds(std::string_view text, std::string_view mark) {
    std::string converted;
    for (const char& c : text) converted += c == '\n' ? mark : std::string_view(&c, 1);
    return converted;
}

void expectAll(const char* op, std::initializer_list<Case> cases) {
    for (const Case& c : cases) {
        for (const char* mark : {"\n", "\r\n", "\r"}) {
            EXPECT_EQ(after({withLineEnds(c.before, mark)}, change(op, c.path, c.value))[0],
                      withLineEnds(c.after, mark));
        }
    }
}

TEST(Editor, SetsOnlyTheValue) {
    expectAll(
        "set",
        {{"a   =  1  # one\nb = 1\n", "'a'", "2.5", "a   =  2.5  # one\nb = 1\n"},
         {"[a.b]\nc.d = [{e=1},{e=1}]", "'a','b','c','d',1,'e'", "3", "[a.b]\nc.d = [{e=1},{e=3}]"},
         {"[[w]]\nt = 1\n[[w]]\nt = 1\n[w.x]\nt = 1\n", "'w',1,'x','t'", "2",
          "[[w]]\nt = 1\n[[w]]\nt = 1\n[w.x]\nt = 2\n"},
         {"[[w]]\n[[w.x]]\nt = 1\n[[w]]\n[[w.x]]\nt = 1", "'w',1,'x',0,'t'", "2",
          "[[w]]\n[[w.x]]\nt = 1\n[[w]]\n[[w.x]]\nt = 2"},
         {"[ Action . 'a b' ]\nFPS = 30", "'action','a b','fps'", "24",
          "[ Action . 'a b' ]\nFPS = 24"},
         {"x.A.n = 1\nx.a.n = 1", "'x','a','n'", "2", "x.A.n = 1\nx.a.n = 2"},
         {R"("\u00e9.x" = 1)", "'é.x'", "2", R"("\u00e9.x" = 2)"},
         {"t = { s = \"é😀, }#\", n = 1 }", "'t','n'", "2", "t = { s = \"é😀, }#\", n = 2 }"},
         {"s = '''\nn = 1\n''''\nn = 1", "'n'", "2", "s = '''\nn = 1\n''''\nn = 2"},
         {R"(t = { m = "..\rig\a.glb", n = True })", "'t','n'", "false",
          R"(t = { m = "..\rig\a.glb", n = false })"},
         {"n\u00a0=\u00a01\u00a0# n", "'n'", "2", "n\u00a0=\u00a02\u00a0# n"},
         {"\ufeffn = 1", "'n'", "2", "\ufeffn = 2"},
         {"t = '7f'", "'t'", "'8f'", "t = '8f'"},
         {"t = 'a'", "'t'", R"('x\n\'y')", R"(t = "x\u000A\"y")"},
         {"n = 1", "'n'", "0.30000000000000004", "n = 0.3"},
         {"n = 1", "'n'", "-1e-17", "n = 0"},
         {"n = 1_0.50", "'n'", "10.5", "n = 1_0.50"},
         {"v = [ 0.0,\n  1, # up\n  2 ]", "'v'", "[0,5,2]", "v = [ 0.0,\n  5, # up\n  2 ]"},
         {"v = [1, 2, 3]", "'v'", "[1]", "v = [1]"},
         {"[t]\na = 1.0\nb = 2\n", "'t'", "{'a':1,'c':3}", "[t]\na = 1.0\nc = 3\n"}});
}

TEST(Editor, AddsAKeyAsItsNeighboursAreWritten) {
    expectAll(
        "set",
        {{"t = { a = 1 } # c", "'t','b'", "2", "t = { a = 1, b = 2 } # c"},
         {"t={a=1,c=3}", "'t','b'", "[1,2]", "t={a=1,c=3,b=[1,2]}"},
         {"t = {}", "'t','b'", "2", "t = { b = 2 }"},
         {"t = { d.a = 1, e = 1 }", "'t','d','b'", "2", "t = { d.a = 1, d.b = 2, e = 1 }"},
         {"[t]\n  a = 1 # c\n\n# u\n[u]\n", "'t','b'", "2",
          "[t]\n  a = 1 # c\n  b = 2\n\n# u\n[u]\n"},
         {"[t]\na = 1", "'t','b c'", "2", "[t]\na = 1\n\"b c\" = 2"},
         {"[t] # c\n[u]\n", "'t','b'", "2", "[t] # c\nb = 2\n[u]\n"},
         {"[t]\nD.cut.a = 1\nD.jab.a = 1\n", "'t','d','cut','b'", "2",
          "[t]\nD.cut.a = 1\nD.cut.b = 2\nD.jab.a = 1\n"},
         {"[[w]]\na = 1\n[[w]]\na = 1\n", "'w',0,'b'", "2", "[[w]]\na = 1\nb = 2\n[[w]]\na = 1\n"},
         {"[t]\na = 1\n[[t.w]]\na = 1\n", "'t','b'", "2", "[t]\na = 1\nb = 2\n[[t.w]]\na = 1\n"},
         {"[[t.w]]\na = 1\n", "'t','b'", "2", "[[t.w]]\na = 1\n\n[t]\nb = 2\n"},
         {"[d.cut]\na = 1\n\n[e]\n", "'d','jab'", "{'a':2}",
          "[d.cut]\na = 1\n\n[d.jab]\na = 2\n\n[e]\n"}});
}

const std::initializer_list<Case> kAppends = {
    {"w = [{ a = 1 }] # c", "'w'", "{'b':2,'a':'x'}", "w = [{ a = 1 }, { b = 2, a = \"x\" }] # c"},
    {"w=[{a=1},{a=2}]", "'w'", "{'a':3}", "w=[{a=1},{a=2},{a=3}]"},
    {"w = [1, 2, ]", "'w'", "3", "w = [1, 2, 3, ]"},
    {"w = [\n\t1,\n\t2, # two\n]\n", "'w'", "3", "w = [\n\t1,\n\t2, # two\n\t3,\n]\n"},
    {"w = [\n  1,\n  2 # two\n]\n", "'w'", "3", "w = [\n  1,\n  2, # two\n  3\n]\n"},
    {"w = [1,\n     2]\n", "'w'", "3", "w = [1,\n     2,\n     3]\n"},
    {"w = []", "'w'", "3", "w = [3]"},
    {"w = [ # none\n]", "'w'", "3", "w = [ # none\n  3,\n]"},
    {"x = 1\n\n[[w]]\n  a = 1\n[w.data]\nk = 1\n\n[z]\n", "'w'", "{'a':2,'b':3}",
     "x = 1\n\n[[w]]\n  a = 1\n[w.data]\nk = 1\n\n[[w]]\n  a = 2\n  b = 3\n\n[z]\n"},
    {"[[w]]\na = 1\n[[w]]\na = 2", "'w'", "{'a':3}", "[[w]]\na = 1\n[[w]]\na = 2\n[[w]]\na = 3"}};

TEST(Editor, AppendsAnItemAsItsNeighboursAreWritten) {
    expectAll("append", kAppends);
    expectAll("append", {{"[t]\na = 1\n", "'t','w'", "{'a':2}", "[t]\na = 1\nw = [{ a = 2 }]\n"}});
}

TEST(Editor, RemovingWhatWasAppendedRestoresTheBytes) {
    const std::array last = {"1", "2", "2", "2", "2", "2", "0", "0", "1", "2"};
    ASSERT_EQ(last.size(), kAppends.size());
    for (std::size_t i = 0; i < last.size(); ++i) {
        const Case& c = kAppends.begin()[i];
        const std::string path = std::string("'w',") + last[i];
        expectAll("remove", {{c.after, path.c_str(), "0", c.before}});
    }
}

TEST(Editor, RemovesAnEntryAndKeepsComments) {
    expectAll("remove", {{"w = [1, 2, 3]", "'w',0", "0", "w = [2, 3]"},
                         {"w = [1, 2, 3]", "'w',1", "0", "w = [1, 3]"},
                         {"w = [\n  1, # one\n  2,\n]", "'w',0", "0", "w = [\n  # one\n  2,\n]"},
                         {"w = [1, # one\n  2]", "'w',1", "0", "w = [1, # one\n  ]"},
                         {"t = { a = 1, b = { c = 2 } }", "'t','b'", "0", "t = { a = 1 }"},
                         {"t = { a = 1 }", "'t','a'", "0", "t = {}"},
                         {"w = [1 # one\n, 2]", "'w',0", "0", "w = [ # one\n 2]"},
                         {"t = { d.a = 1, e = 1, d.b = 1 }", "'t','d'", "0", "t = { e = 1 }"},
                         {"a = 1\nb = 2\n", "'a'", "0", "b = 2\n"},
                         {"a = 1\n", "'b'", "0", "a = 1\n"},
                         {"x = 1\n\n[[w]]\na = [1]\n[w.d]\nk = 1\n\n# two\n[[w]]\na = 2\n", "'w',0",
                          "0", "x = 1\n\n# two\n[[w]]\na = 2\n"}});
}

TEST(Editor, RefusesAPathThatDoesNotFit) {
    const Files file = {"n = 1\nw = [1]\n[t]\n[[s]]\n"};
    EXPECT_EQ(after(file, change("set", "'w',1"))[0], "w[1] is not in the file");
    EXPECT_EQ(after(file, change("remove", "'w',1"))[0], "w[1] is not in the file");
    EXPECT_EQ(after(file, change("set", "'w','k'"))[0], "w.k is not in the file");
    EXPECT_EQ(after(file, change("set", "'n','k'"))[0], "n is not a table");
    EXPECT_EQ(after(file, change("set", "'t'"))[0], "t is a table");
    EXPECT_EQ(after(file, change("append", "'t'"))[0], "t is not a list");
    EXPECT_EQ(after(file, change("append", "'s'"))[0], "s is a list of tables");
    EXPECT_EQ(after(file, change("set", ""))[0], "an edit needs a path");
}

TEST(Editor, ChangesTheFileThatHasTheValue) {
    const Files files = {"[Action.a]\nn = 1\n", "[action.b]\nn = 1\n"};
    EXPECT_EQ(after(files, change("set", "'action','a','m'", "2")),
              (Files{"[Action.a]\nn = 1\nm = 2\n", files[1]}));
    EXPECT_EQ(after(files, change("set", "'action','b','n'", "2")),
              (Files{files[0], "[action.b]\nn = 2\n"}));
}

TEST(Editor, AValueSetBackIsSpelledAsItWasSaved) {
    EXPECT_EQ(after({"n = 0.6"}, change("set", "'n'", "0.5"), {"n = 0.500"})[0], "n = 0.500");
    EXPECT_EQ(after({"b = false"}, change("set", "'b'", "true"), {"b = True"})[0], "b = True");
}

TEST(Editor, KeepsUtf16) {
    for (const bool big : {false, true}) {
        const auto bytesOf = [&](std::u16string_view text) {
            std::string bytes;
            for (const char16_t unit : text) {
                bytes += static_cast<char>(big ? unit >> 8 : unit);
                bytes += static_cast<char>(big ? unit : unit >> 8);
            }
            return bytes;
        };
        EXPECT_EQ(after({bytesOf(u"\ufeffs = 'a' # é€😀\r\n")}, change("set", "'s'", "'😀'"))[0],
                  bytesOf(u"\ufeffs = '😀' # é€😀\r\n"));
        EXPECT_EQ(after({bytesOf(u"n = 1")}, change("set", "'n'", "25"))[0], bytesOf(u"n = 25"));
    }
}

}  // namespace
}  // namespace riposte::studio
