#include "cli/command.hpp"

#include <filesystem>

#include <nlohmann/json.hpp>

#include "network.hpp"

namespace opgate::test::command_test {

TEST_CASE("compile writes the same file every time, and says what has not been tried", "[posix]") {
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

TEST_CASE("compile leaves every file as it was when it fails", "[posix]") {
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

TEST_CASE("check gives the figures of compile, and gates on them", "[posix]") {
  const Sandbox box;
  save(box / "net.tflite", bottlenecks());
  const auto compiled =
      nlohmann::json::parse(box.run("opgate compile net.tflite --sram 30K -o out.tflite -f json").out);
  const auto report = [&box](const std::string& words) {
    return nlohmann::json::parse(box.run("opgate check -f json " + words).out)["reports"][0];
  };
  for (const char* model : {"net.tflite", "- < net.tflite", "out.tflite"}) {
    const auto fit = report(std::string{"--sram 30K --flash 1M "} + model)["fit"];
    CHECK(fit["fits"] == true);
    for (const char* field : {"arena_bytes", "file_bytes", "estimated_cycles"})
      CHECK(fit["footprint"][field] == compiled[field]);
  }
  CHECK_FALSE(contains(box.run("opgate check out.tflite").out, "Vela has"));
  CHECK(report("net.tflite")["fit"].is_null());
  CHECK(report("net.tflite --sram 1M --ignore-ops ADD")["fit"]["footprint"]["segments"] == 2);

  CHECK(box.run("opgate check net.tflite --sram 30K --flash 1M --fail-on memory").status == 0);
  CHECK(box.run("opgate check net.tflite --sram 2K").status == 0);
  const Outcome misfit = box.run("opgate check net.tflite --sram 2K --flash 4K --fail-on memory");
  CHECK(misfit.status == 1);
  CHECK(contains(misfit.err, "of SRAM where there are 2048 and"));
  CHECK(contains(misfit.out, "at the peak"));
  CHECK(contains(misfit.out, "those of opgate compile"));
  CHECK(contains(box.run("opgate check net.tflite --sram 20K -t ethos-u55-32,ethos-u85").out, "not known"));
  CHECK(box.run("opgate check net.tflite --sram 1M --fail-on memory -t ethos-u85").status == 1);
  for (const char* wrong : {"--fail-on memory", "--sram ''", "--flash big", "--memory-mode Roomy"})
    CHECK(box.run(std::string{"opgate check net.tflite "} + wrong).status == 2);
}

TEST_CASE("the page plots the arena, and a tensor's name stays text", "[posix]") {
  const Sandbox box;
  Network net;
  save(box / "net.tflite", net.finish(net.unary(OpType::abs, net.conv(net.input(1, 600, 8), 2))));
  const std::string page = box.run("LC_ALL=C sed 's/t0/<b/' net.tflite | opgate check - --sram 2K -f html").out;
  CHECK(contains(page, "<rect class=bad"));
  CHECK(contains(page, "<dd>&lt;b</dd>"));
}

}  // namespace opgate::test::command_test
