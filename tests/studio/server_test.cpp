// Studio's API, saving and guards, against a server that each test starts on loopback.
#include "studio/server.h"

#include <gtest/gtest.h>
#include <httplib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "studio/page.h"

namespace riposte::studio {
namespace {

namespace fs = std::filesystem;

const std::string kMain = R"(include = ["parts\rigs.toml"] # as typed on Windows
[action.slash]
clip = "slash"
fps = 30
windows = [{ from = "6f", to = 0.50, hitboxes = "blade" }]
)";

const std::string kParts = R"([rig.fighter]
model = "../fighter.gltf"
slots.right = { bone = "grip.r" }
[weapon.sword]
model = '..\fighter.gltf'
hitboxes.blade.strike = [{ length = 0.9, radius = 0.03 }]
damage.blade.amount = 20
[weapon.sabre]
base = "SWORD"
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

struct Answer {
    int status = 0;
    std::string body;
    httplib::Headers headers;
};

/// `part` has ' for ".
testing::AssertionResult says(const Answer& answer, std::string part, int status = 200) {
    std::ranges::replace(part, '\'', '"');
    if (answer.status == status && answer.body.find(part) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << answer.status << " " << answer.body.substr(0, 2000);
}

class Studio : public testing::Test {
protected:
    void SetUp() override {
        std::signal(SIGPIPE, SIG_IGN);
        fs::remove_all(folder_);
        fs::create_directories(folder_ / "parts");
        fs::copy(RIPOSTE_SOURCE_DIR "/demo/fighter.gltf", folder_);
        write("main.toml", kMain);
        write("parts/rigs.toml", kParts);
        start();
    }
    void TearDown() override {
        server_.reset();
        fs::remove_all(folder_);
    }

    void start() {
        server_.reset();
        Result<Workspace> workspace = Workspace::open(path("main.toml"));
        ASSERT_TRUE(workspace) << workspace.status().message;
        api_ = std::make_unique<Api>(std::move(*workspace));
        auto started = Server::start(*api_, "<p>page", 0);
        ASSERT_TRUE(started) << started.status().message;
        server_ = std::move(*started);
    }

    [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }
    [[nodiscard]] std::string read(const std::string& name) const { return *readFile(path(name)); }
    void write(const std::string& name, const std::string& text) const {
        std::ofstream(path(name)) << text;
    }

    /// `headers` take the place of the right token, if they give one.
    Answer ask(const char* method, const std::string& target, std::string body = "",
               httplib::Headers headers = {}) {
        std::ranges::replace(body, '\'', '"');
        if (!headers.contains("X-Riposte-Token")) {
            headers.emplace("X-Riposte-Token", server_->token());
        }
        httplib::Request request;
        request.method = method;
        request.path = target;
        request.headers = std::move(headers);
        request.body = std::move(body);
        httplib::Client client("127.0.0.1", server_->port());
        client.set_read_timeout(60);
        const httplib::Result result = client.send(request);
        return result ? Answer{result->status, result->body, result->headers} : Answer{};
    }
    Answer post(const std::string& call, const std::string& body = "{}") {
        return ask("POST", "/api/" + call, body);
    }
    Answer state() { return ask("GET", "/api/state"); }
    Answer set(const std::string& keys, const std::string& value, const std::string& gesture = "") {
        return post("edit", "{'gesture':'" + gesture + "','edits':[{'op':'set','path':[" + keys +
                                "],'value':" + value + "}]}");
    }
    Answer setTo(const std::string& value, const std::string& gesture = "") {
        return set("'action','slash','windows',0,'to'", value, gesture);
    }
    Answer setAmount(const std::string& value) {
        return set("'weapon','sword','damage','blade','amount'", value);
    }
    [[nodiscard]] const Server& server() const { return *server_; }
    Api& api() { return *api_; }

private:
    fs::path folder_ =
        fs::current_path() /
        (std::string("studio-") + testing::UnitTest::GetInstance()->current_test_info()->name());
    std::unique_ptr<Api> api_;
    std::unique_ptr<Server> server_;
};

TEST_F(Studio, RefusesAPortThatDoesNotExist) { EXPECT_FALSE(Server::start(api(), "", 99999)); }

TEST_F(Studio, DescribesTheFile) {
    const Answer answer = state();
    EXPECT_TRUE(says(answer, "'revision':1,"));
    EXPECT_TRUE(says(answer, "'error':null,'unsaved':false,'conflicts':[],'canUndo':false"));
    EXPECT_TRUE(says(answer,
                     "{'path':['action','slash','windows',0],'kind':'damage','from':0.2,'to':0.5,"
                     "'instant':false,'inFrames':true,'rank':0,'group':0,'hitboxes':'blade',"
                     "'damage':'blade','color':'#"));
    EXPECT_TRUE(says(answer,
                     "{'name':'sabre','hitboxes':[{'name':'blade','capsules':[{'path':['weapon',"
                     "'sword','hitboxes','blade','strike',0],'label':'strike 0'"));
    EXPECT_TRUE(says(answer, "'length':0.9,'extra':0.0,'radius':0.03,'box':null"));
    EXPECT_EQ(ask("GET", "/api/state?since=1").status, 204);
    setTo("0.4");
    EXPECT_TRUE(says(ask("GET", "/api/state?since=1"), "'to':0.4,"));
}

TEST_F(Studio, FindsModelsThroughIncludesAndBases) {
    const Result<film::ModelFiles> models = modelFilesOf(path("main.toml"), {});
    ASSERT_TRUE(models);
    const std::string model = path("fighter.gltf");
    EXPECT_EQ(models->rigs, (Texts{{"fighter", model}}));
    EXPECT_EQ(models->weapons, (Texts{{"sabre", model}, {"sword", model}}));
}

TEST_F(Studio, FilmAndReachFollowAnEdit) {
    const std::string play = "{'action':'SLASH','weapon':'sword','dummy':{'x':0,'z':4,'yaw':180}}";
    EXPECT_FALSE(says(post("film", play), "'event':'hit'"));
    set("'weapon','sword','hitboxes','blade','strike',0,'radius'", "4");
    EXPECT_TRUE(says(post("film", play), "'event':'hit'"));
    post("undo");
    EXPECT_TRUE(says(post("reach", play), "'hitboxes':'blade'"));
    EXPECT_TRUE(says(post("film", "{'action':'slosh'}"), "unknown action", 400));
}

TEST_F(Studio, RefusesAnEditThatWouldNotLoad) {
    EXPECT_TRUE(says(setTo("0.1"), "main.toml:5: to must come after from", 400));
    EXPECT_TRUE(says(state(), "'unsaved':false,'conflicts':[],'canUndo':false"));
}

TEST_F(Studio, ADragIsOneStepToUndo) {
    for (const char* to : {"0.45", "0.4", "0.35"}) setTo(to, "drag");
    setAmount("25");
    EXPECT_TRUE(says(post("undo"), "'to':0.35,"));
    EXPECT_TRUE(
        says(post("undo"), "'unsaved':false,'conflicts':[],'canUndo':false,'canRedo':true"));
    EXPECT_TRUE(says(post("redo"), "'to':0.35,"));
    EXPECT_TRUE(says(setTo("0.3", "drag"), "'canRedo':false"));
    post("save");
    EXPECT_TRUE(says(post("undo"), "'unsaved':true"));
    post("save");
    EXPECT_EQ(read("main.toml"), replaced(kMain, "0.50", "0.35"));
}

TEST_F(Studio, SettingBackLeavesNothingToSave) {
    setTo("0.4", "drag");
    EXPECT_TRUE(says(setTo("0.5", "drag"), "'unsaved':false,'conflicts':[],'canUndo':false"));
    EXPECT_TRUE(says(set("'action','slash','windows',0,'rank'", "1"), "'unsaved':true"));
    EXPECT_TRUE(says(set("'action','slash','windows',0,'rank'", "0"), "'unsaved':false"));
}

TEST_F(Studio, SavesOnlyTheChangedFileThroughItsLinkAndInItsOwnCase) {
    fs::rename(path("parts/rigs.toml"), path("real.toml"));
    fs::create_symlink("../real.toml", path("parts/Rigs.TOML"));
    fs::permissions(path("real.toml"), fs::perms{0640});
    start();
    const Stamp untouched = stampOf(path("main.toml"));
    std::ifstream openedBefore(path("real.toml"));
    setAmount("25");
    EXPECT_EQ(read("real.toml"), kParts);
    EXPECT_TRUE(says(post("save"), "'error':null,'unsaved':false,'conflicts':[],'canUndo':true"));
    EXPECT_EQ(read("real.toml"), replaced(kParts, "20", "25"));
    EXPECT_EQ(std::string(std::istreambuf_iterator<char>(openedBefore), {}), kParts);
    EXPECT_TRUE(fs::is_symlink(path("parts/Rigs.TOML")));
    EXPECT_EQ(fs::status(path("real.toml")).permissions(), fs::perms{0640});
    EXPECT_EQ(stampOf(path("main.toml")), untouched);
}

TEST_F(Studio, AFailedSaveChangesNoFileAndLosesNoEdit) {
    setTo("0.4");
    setAmount("25");
    fs::permissions(path("parts/rigs.toml"), fs::perms{0444});
    EXPECT_TRUE(says(post("save"), "rigs.toml: it is read-only", 400));
    fs::permissions(path("parts/rigs.toml"), fs::perms{0644});

    // As a full disk would, this fails a write part of the way through.
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{10, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const Answer full = post("save");
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_TRUE(says(full, "cannot save", 400));

    EXPECT_EQ(read("main.toml"), kMain);
    EXPECT_EQ(std::distance(fs::recursive_directory_iterator(path("")), {}), 4);
    EXPECT_TRUE(says(post("save"), "'unsaved':false"));
    EXPECT_EQ(read("main.toml"), replaced(kMain, "0.50", "0.4"));
    EXPECT_EQ(read("parts/rigs.toml"), replaced(kParts, "20", "25"));
}

TEST_F(Studio, AChangeOnDiskReloadsAndCannotBeUndone) {
    setAmount("25");
    post("save");
    setTo("0.4");
    write("parts/rigs.toml", replaced(kParts, "20", "33"));
    EXPECT_TRUE(says(state(), "'amount':33.0"));
    EXPECT_TRUE(says(state(), "'to':0.4,"));
    EXPECT_TRUE(says(post("undo"), "'unsaved':false,'conflicts':[],'canUndo':false"));
    EXPECT_TRUE(says(state(), "'amount':33.0"));
}

TEST_F(Studio, AConflictIsNeverOverwrittenUnasked) {
    setTo("0.4");
    write("main.toml", kMain + "# theirs\n");
    EXPECT_TRUE(says(post("save"), "main.toml has changed on disk", 409));
    EXPECT_EQ(read("main.toml"), kMain + "# theirs\n");
    EXPECT_TRUE(says(state(), "'conflicts':['" + path("main.toml") + "']"));
    EXPECT_TRUE(says(post("save", "{'overwrite':true}"), "'unsaved':false,'conflicts':[]"));
    EXPECT_EQ(read("main.toml"), replaced(kMain, "0.50", "0.4"));
}

TEST_F(Studio, RevertingTakesTheirsAndCanBeUndone) {
    setTo("0.4");
    write("main.toml", replaced(kMain, "0.50", "0.3"));
    EXPECT_TRUE(says(post("revert"), "'to':0.3,"));
    EXPECT_TRUE(says(state(), "'unsaved':false,'conflicts':[]"));
    EXPECT_TRUE(says(post("undo"), "'to':0.4,"));
    EXPECT_EQ(post("save").status, 409);
    EXPECT_EQ(read("main.toml"), replaced(kMain, "0.50", "0.3"));
    EXPECT_TRUE(says(post("redo"), "'unsaved':false,'conflicts':[]"));
    EXPECT_TRUE(says(post("undo"), "'to':0.4,"));
    EXPECT_EQ(post("save").status, 409);
}

TEST_F(Studio, AnEditMeantForTheFileAsItWasIsRefused) {
    const auto edit = [&](const std::string& reloads) {
        return post("edit", "{'reloads':" + reloads +
                                ",'edits':[{'op':'set','value':0.4,"
                                "'path':['action','slash','windows',0,'to']}]}");
    };
    write("main.toml", replaced(kMain, "[{ from", "[{ kind = \"armor\", to = 0.1 }, { from"));
    EXPECT_TRUE(says(edit("0"), "changed on disk", 409));
    EXPECT_TRUE(says(state(), "'reloads':1,"));
    EXPECT_TRUE(says(state(), "'unsaved':false"));
    EXPECT_TRUE(says(edit("1"), "'unsaved':true"));
}

TEST_F(Studio, ReadsTheParentOfALinkedFolder) {
    fs::create_directories(path("far/parts"));
    fs::rename(path("parts/rigs.toml"), path("far/parts/rigs.toml"));
    fs::rename(path("fighter.gltf"), path("far/fighter.gltf"));
    fs::remove(path("parts"));
    fs::create_directory_symlink("far/parts", path("parts"));
    start();
    EXPECT_TRUE(says(post("film", "{'action':'slash'}"), "far/fighter.gltf"));
}

TEST_F(Studio, UndoingOutOfAConflictTakesTheirs) {
    setTo("0.4");
    write("main.toml", replaced(kMain, "0.50", "0.3"));
    EXPECT_TRUE(says(post("undo"), "'to':0.3,"));
}

TEST_F(Studio, ABrokenFileKeepsTheLastGoodState) {
    write("main.toml", kMain + "fps = = 1\n");
    EXPECT_TRUE(says(state(), "main.toml:6: "));
    EXPECT_TRUE(says(setTo("0.4"), "'to':0.4,"));
    EXPECT_TRUE(says(state(), "main.toml:6: "));
    EXPECT_EQ(post("save").status, 409);
    EXPECT_TRUE(says(post("revert"), "main.toml:6: ", 400));
    post("undo");
    write("main.toml", replaced(kMain, "[\"parts", "[\"new.toml\", \"parts"));
    EXPECT_TRUE(says(state(), "no such file"));
    write("new.toml", "action.rest.duration = 1");
    EXPECT_TRUE(says(state(), "'error':null"));
    EXPECT_TRUE(says(set("'action','rest','fps'", "24"), "'fps':24.0"));
}

TEST_F(Studio, ARemovedFileIsAConflictAndCanBeWrittenAgain) {
    setAmount("25");
    fs::remove(path("parts/rigs.toml"));
    EXPECT_EQ(post("save").status, 409);
    EXPECT_TRUE(says(post("save", "{'overwrite':true}"), "'error':null"));
    EXPECT_EQ(read("parts/rigs.toml"), replaced(kParts, "20", "25"));
}

TEST_F(Studio, AModelThatChangesReloadsUnderANewName) {
    const std::string model = read("fighter.gltf");
    write("fighter.gltf", replaced(model, "\"slash\"", "\"swipe!\""));
    EXPECT_TRUE(says(state(), "unknown clip"));
    EXPECT_TRUE(says(setTo("0.4"), "'to':0.4,"));
    write("fighter.gltf", model);
    EXPECT_TRUE(says(state(), "'error':null"));
    EXPECT_TRUE(says(post("film", "{'action':'slash'}"), "fighter.gltf@1'"));
    EXPECT_TRUE(says(ask("GET", "/api/model?path=" + path("fighter.gltf@1")), "glTF"));
}

TEST_F(Studio, OnlyThePageIsServedWithoutTheToken) {
    const std::string token = server().token();
    for (const std::string& wrong :
         {std::string("x"), token.substr(1), token + "0", std::string(token.size(), '0')}) {
        const httplib::Headers headers = {{"X-Riposte-Token", wrong}};
        for (const char* call : {"/api/state", "/api/model", "/elsewhere"}) {
            EXPECT_TRUE(says(ask("GET", call, "", headers), "token", 403));
        }
        EXPECT_TRUE(says(ask("POST", "/api/save", "{}", headers), "token", 403));
        EXPECT_EQ(ask("GET", "/", "", headers).body, "<p>page");
    }
    EXPECT_EQ(httplib::Client("127.0.0.1", server().port()).Get("/api/state")->status, 403);
    start();
    EXPECT_NE(server().token(), token);
    EXPECT_EQ(token.size(), 32U);
}

TEST_F(Studio, RefusesOtherHostsAndOrigins) {
    const std::string port = std::to_string(server().port());
    const auto statusWith = [&](const char* header, const std::string& value) {
        return ask("GET", "/", "", {{header, value}}).status;
    };
    EXPECT_EQ(statusWith("Host", "localhost:" + port), 200);
    EXPECT_EQ(statusWith("Host", "other.invalid:" + port), 403);
    EXPECT_EQ(statusWith("Host", "127.0.0.1.invalid:" + port), 403);
    EXPECT_EQ(statusWith("Origin", "http://127.0.0.1:" + port), 200);
    for (const char* origin : {"null", "http://127.0.0.1:1", "http://other.invalid"}) {
        EXPECT_EQ(statusWith("Origin", origin), 403);
        EXPECT_EQ(ask("POST", "/api/undo", "{}", {{"Origin", origin}}).status, 403);
    }
}

TEST_F(Studio, ForbidsFramingAndSharingAndDoesNotCompress) {
    const Answer page = ask("GET", "/", "", {{"Accept-Encoding", "br, gzip"}});
    ASSERT_TRUE(page.headers.contains("Content-Security-Policy"));
    const Answer policy{200, page.headers.find("Content-Security-Policy")->second};
    EXPECT_TRUE(policy.body.starts_with("default-src 'none';"));
    EXPECT_TRUE(policy.body.ends_with("frame-ancestors 'none'"));
    EXPECT_FALSE(page.headers.contains("Content-Encoding"));
    EXPECT_FALSE(page.headers.contains("Access-Control-Allow-Origin"));
    EXPECT_GE(ask("OPTIONS", "/api/edit").status, 400);
    EXPECT_EQ(ask("GET", "/", "", {{"Range", "bytes=2-5000"}}).body, "");
}

TEST_F(Studio, DoesNotShareItsPort) {
    const auto second = Server::start(api(), "", server().port());
    EXPECT_TRUE(second.status().message.starts_with("cannot listen on port"));
}

TEST_F(Studio, RefusesMalformedAndHugeRequests) {
    for (const char* body : {"{", "[]", "{'edits':1}", "{'edits':[{'op':'x','path':[]}]}",
                             "{'edits':[{'op':'remove','path':[-1]}]}"}) {
        EXPECT_TRUE(says(post("edit", body), "{'error':'bad request", 400)) << body;
    }
    EXPECT_TRUE(says(setTo("null"), "null", 400));
    EXPECT_TRUE(says(setTo(std::string(3000, '[')), "too deeply", 400));
    EXPECT_TRUE(says(ask("POST", "/api/edit", "", {{"Content-Length", "65537"}}), "64 KiB", 413));
    EXPECT_EQ(ask("POST", "/api/edit", "{}", {{"Content-Encoding", "gzip"}}).status, 411);
    EXPECT_TRUE(says(post("nothing"), "{'error':", 404));
}

TEST_F(Studio, ReadsOnlyTheFilesThatItsFileNames) {
    fs::copy(path("fighter.gltf"), path("other.gltf"));
    EXPECT_TRUE(says(ask("GET", "/api/model?path=" + path("fighter.gltf")), "glTF"));
    for (const char* name : {"other.gltf", "main.toml", "parts/../fighter.gltf"}) {
        EXPECT_EQ(ask("GET", "/api/model?path=" + path(name)).status, 404) << name;
    }
    EXPECT_TRUE(says(set("'rig','fighter','MODEL'", "'../other.gltf'"), "does not change", 400));
    EXPECT_TRUE(says(set("'rig','fighter','animations'", "[]"), "does not change", 400));
    EXPECT_TRUE(says(set("'weapon','axe'", "{'model':'../other.gltf'}"), "does not change", 400));
    EXPECT_TRUE(says(set("'weapon'", "{'axe':{'model':'other.gltf'}}"), "edits only", 400));
    EXPECT_TRUE(says(set("'include',0", "'main.toml'"), "edits only", 400));
    EXPECT_TRUE(says(set("'level',0,'model'", "'other.gltf'"), "edits only", 400));
}

TEST_F(Studio, TheCommandPrintsItsAddressAndStopsOnASignal) {
    if (page().empty()) GTEST_SKIP() << "this build had no Node";
    const std::string command =
        "echo $$; exec '" RIPOSTE_PROGRAM "' studio '" + path("main.toml") + "'";
    for (const int signal : {SIGINT, SIGTERM}) {
        FILE* program = popen(command.c_str(), "r");
        ASSERT_NE(program, nullptr);
        std::array<char, 200> process{};
        std::array<char, 200> line{};
        ASSERT_NE(std::fgets(process.data(), process.size(), program), nullptr);
        ASSERT_NE(std::fgets(line.data(), line.size(), program), nullptr);
        const std::string address = line.data();
        const std::size_t hash = address.find("/#");
        const bool isLoopback = address.starts_with("http://127.0.0.1:");
        const bool answers =
            isLoopback &&
            httplib::Client(address.substr(0, hash))
                    .Get("/api/state", {{"X-Riposte-Token", address.substr(hash + 2, 32)}})
                    ->status == 200;
        EXPECT_TRUE(answers) << address;
        kill(std::stoi(process.data()), signal);
        EXPECT_EQ(std::fgetc(program), EOF);
        EXPECT_EQ(pclose(program), 0);
    }
}

TEST_F(Studio, AFileBrokenAtStartUpIsBadInput) {
    write("main.toml", kMain + "fsp = 1\n");
    const std::string command =
        "'" RIPOSTE_PROGRAM "' studio '" + path("main.toml") + "' 2>'" + path("err") + "'";
    const int status = std::system(command.c_str());
    EXPECT_EQ(WEXITSTATUS(status), 2);
    EXPECT_TRUE(says({200, read("err")}, "main.toml:6: unknown key"));
}

}  // namespace
}  // namespace riposte::studio
