#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "support/checks.hpp"
#include "support/folder.hpp"

namespace opgate::test {

struct Outcome {
  int status = 0;
  std::string out{}, err{};
};

/// A folder of its own in which to run the command, with the example models at hand in models/.
/// It needs a POSIX shell, so a test that uses it is tagged [posix].
class Sandbox {
 public:
  Sandbox() { std::filesystem::create_directory_symlink(OPGATE_SOURCE_DIR "/examples/models", folder_ / "models"); }

  std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }

  /// Runs a line of shell in which `opgate` is the command under test.
  Outcome run(const std::string& line) const {
    const std::string script = "cd '" + folder_.path() + "' && opgate() { '" OPGATE_COMMAND "' \"$@\"; } && (" + line +
                               ") >out 2>err; echo $? >status";
    REQUIRE(std::system(script.c_str()) == 0);
    return {std::stoi(read("status")), read("out"), read("err")};
  }

 private:
  std::string read(const std::string& name) const {
    std::ifstream file{folder_ / name};
    return {std::istreambuf_iterator<char>{file}, {}};
  }

  Folder folder_;
};

}  // namespace opgate::test
