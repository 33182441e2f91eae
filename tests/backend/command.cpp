#include "cli/command.hpp"

#include <filesystem>

#include <nlohmann/json.hpp>

#include "network.hpp"

namespace opgate::test::command_test {

TEST_CASE("compile writes the same file every time, and says what has not been tried") {
  const Sandbox box;
  const Outcome done = box.run("opgate compile models/keyword_spotter.tflite --output a.tflite");
  CHECK(done.status == 0);
  CHECK(contains(done.out, "have not been run on silicon"));
  const auto report =
      nlohmann::json::parse(box.run("opgate compile - -o b.tflite -f json < models/keyword_spotter.tflite").out);
  CHECK(report["file_bytes"] == std::filesystem::file_size(box / "b.tflite"));
  CHECK(box.run("cmp a.tflite b.tflite && opgate verify models/keyword_spotter.tflite a.tflite --count 1 --tolerance 0")
            .status == 0);
}

TEST_CASE("compile leaves every file as it was when it fails") {
  const Sandbox box;
  save(box / "net.tflite", bottlenecks());
  const Outcome misfit = box.run("echo old > out.tflite && opgate compile net.tflite --sram 2K -o out.tflite");
  CHECK(misfit.status == 1);
  CHECK(contains(misfit.err, "does not fit 2048 bytes of SRAM"));
  CHECK(box.run("opgate compile net.tflite --sram lots -o out.tflite").status == 2);
  CHECK(box.run("cat out.tflite").out == "old\n");
  CHECK(box.run("opgate compile net.tflite -o ./net.tflite").status == 2);
  CHECK(box.run("opgate compile net.tflite -o nowhere/out.tflite").status == 2);
}

}  // namespace opgate::test::command_test
