#include <algorithm>
#include <map>
#include <string>

#include "analysis/network.hpp"
#include "cli/command.hpp"
#include "support/tflite_writer.hpp"

namespace opgate::test::check_test {

const std::string segmenter = "opgate check models/segmenter.tflite ";

bool one_line(const std::string& text) { return std::ranges::count(text, '\n') == 1 && text.starts_with("opgate: "); }

TEST_CASE_METHOD(Sandbox, "A fall-back is reported, and is no failure unless asked", "[posix]") {
  const Outcome plain = run(segmenter);
  CHECK(plain.status == 0);
  CHECK(plain.out.starts_with("models/segmenter.tflite on ethos-u55-128 (Vela "));
  CHECK(contains(plain.out, "9 of 12 operators"));
  CHECK(contains(plain.out, "opgate fix does that (resize-chain)"));
  CHECK_FALSE(contains(plain.out, "\x1b"));
  CHECK(plain.err.empty());

  const Outcome strict = run(segmenter + "--fail-on cpu");
  CHECK(strict.status == 1);
  CHECK(strict.out == plain.out);
  CHECK(contains(strict.err, "--fail-on cpu: CONV_2D #3, RESIZE_NEAREST_NEIGHBOR #10 and ARG_MAX #11\n"));
  CHECK(run(segmenter + "--fail-on hazard").status == 0);
  CHECK(run(segmenter + "--fail-on cpu --target ethos-u85-256").status == 0);
  CHECK(run(segmenter + "--fail-on cpu --target ethos-u85-256,ethos-u55-64").status == 1);
}

TEST_CASE_METHOD(Sandbox, "A gate that cannot trip says so", "[posix]") {
  CHECK(run(segmenter + "--fail-on hazard").err.empty());
  const Outcome idle = run(segmenter + "--fail-on hazard --target armnn-cpuref");
  CHECK(contains(run(segmenter + "--fail-on firmware --target armnn-cpuref").err, "firmware has no effect"));
  CHECK(idle.status == 0);
  CHECK(contains(idle.err, "--fail-on hazard has no effect"));
}

TEST_CASE_METHOD(Sandbox, "An operator that was allowed by its code stays allowed once it is known", "[posix]") {
  CHECK(run(segmenter + "--fail-on cpu --allow UNKNOWN_3,UNKNOWN_97,UNKNOWN_56,UNKNOWN_999").status == 0);
  CHECK(run(segmenter + "--fail-on cpu --allow UNKNOWN_3,UNKNOWN_97,UNKNOWN_999").status == 1);
}

TEST_CASE_METHOD(Sandbox, "--allow takes types, rule ids and custom operators, and refuses anything else", "[posix]") {
  CHECK(run(segmenter + "--fail-on cpu --allow conv_2d,resize.factor").status == 1);
  CHECK(run(segmenter + "--fail-on cpu --allow conv_2d,resize.factor --allow ARG_MAX").status == 0);

  save(*this / "custom.tflite", write_tflite(alternating(1, custom_op("Mine"))));
  CHECK(run("opgate check custom.tflite --fail-on cpu").status == 1);
  CHECK(run("opgate check custom.tflite --fail-on cpu --allow Mine").status == 0);
  CHECK(run("opgate check custom.tflite --fail-on cpu --allow CUSTOM").status == 0);

  for (const std::string word : {"DEQUANTISE", "dequantise", "resize.facter", "window.large-strid"}) {
    const Outcome misspelt = run(segmenter + std::string{"--fail-on cpu --allow "}.append(word));
    CHECK(misspelt.status == 2);
    CHECK(one_line(misspelt.err));
    CHECK(contains(misspelt.err, word));
  }
}

TEST_CASE_METHOD(Sandbox, "Every list may have spaces around its commas", "[posix]") {
  const Outcome tight =
      run(segmenter + "-t ethos-u55,ethos-u65 --ignore-ops ADD,MUL --fail-on cpu,hazard --allow CONV_2D,ADD");
  const Outcome loose =
      run(segmenter +
          "-t 'ethos-u55, ethos-u65' --ignore-ops ' ADD , MUL' --fail-on 'cpu, hazard' --allow 'CONV_2D,\tADD, '");
  CHECK(tight.status == 1);
  CHECK(loose.out == tight.out);
  CHECK(loose.err == tight.err);
  CHECK(run("opgate rules --op 'ADD, MUL'").out == run("opgate rules --op ADD,MUL").out);
  for (const char* wrong : {"--target ''", "--allow ' , '", "--fail-on npu"}) CHECK(run(segmenter + wrong).status == 2);
}

TEST_CASE_METHOD(Sandbox, "--allow does not take a near miss for a custom operator, unless a model has one so called",
                 "[posix]") {
  const auto [word, meant] = GENERATE(table<std::string, std::string>({{"Conv2D", "CONV_2D"},
                                                                       {"conv-2d", "CONV_2D"},
                                                                       {"ArgMax", "ARG_MAX"},
                                                                       {"Dequantise", "DEQUANTIZE"},
                                                                       {"DepthwiseConv", "DEPTHWISE_CONV_2D"}}));
  const Outcome missed = run(segmenter + "--fail-on cpu --allow " + word);
  CHECK(missed.status == 2);
  CHECK(missed.err.ends_with("did you mean " + meant + "?\n"));

  save(*this / "custom.tflite", write_tflite(alternating(1, custom_op(word))));
  const Outcome named = run("opgate check custom.tflite --fail-on cpu --allow " + word);
  CHECK(named.status == 0);
  CHECK(named.err.empty());
}

TEST_CASE_METHOD(Sandbox, "--allow says when it cannot tell what a word stands for", "[posix]") {
  CHECK(run(segmenter + "--allow Dense").err.starts_with("opgate: --allow Dense has no effect"));
  CHECK(run(segmenter + "--allow TFLite_Detection_PostProcess,SIN,argmax.axis").err.empty());
}

TEST_CASE_METHOD(Sandbox, "--allow still takes a word once the model is rid of it", "[posix]") {
  const std::string word = GENERATE("TFLite_Detection_PostProcess", "CIRCULAR_BUFFER", "MyOp", "my-op",
                                    "FlexStridedSlice", "nnapi.operation", "REDUCE_SUM");
  CHECK(run(segmenter + "--allow " + word).status == 0);
  CHECK(run(segmenter + "--fail-on cpu --allow " + word).status == 1);
}

TEST_CASE_METHOD(Sandbox, "In Vela's output, all but the compiled operator is on the CPU, and nothing is lowered",
                 "[posix]") {
  save(*this / "part.tflite", write_tflite(alternating(1, custom_op("ethos-u"))));
  const Outcome part = run("opgate check part.tflite --fail-on cpu");
  CHECK(part.status == 1);
  CHECK(part.err.ends_with("--fail-on cpu: CONV_2D #0 and CONV_2D #2\n"));

  save(*this / "whole.tflite", write_tflite(wholly_compiled()));
  CHECK(run("opgate check whole.tflite --fail-on cpu").status == 0);
  CHECK(run("opgate check whole.tflite --fail-on cpu -t acl-neon").status == 1);

  const Outcome lowered = run("opgate lower part.tflite --output program");
  CHECK(lowered.status == 1);
  CHECK(contains(lowered.err, "already compiled"));
  CHECK_FALSE(std::filesystem::exists(*this / "program"));
}

TEST_CASE_METHOD(Sandbox, "--ignore-ops takes the names that an NNAPI model's operations go by", "[posix]") {
  const Outcome outcome = run(R"(echo '{"format": 1, "inputs": [0], "outputs": [1], "operands": [
      {"type": "TENSOR_FLOAT32", "dimensions": [4]}, {"type": "TENSOR_FLOAT32", "dimensions": [4]}],
      "operations": [{"type": "RELU1", "inputs": [0], "outputs": [1]}]}' >net.json
      opgate check net.json -t armnn-cpuref --ignore-ops RELU1)");
  CHECK(outcome.status == 0);
  CHECK(contains(outcome.out, "--ignore-ops keeps RELU1 off"));
}

TEST_CASE_METHOD(Sandbox, "The command advised for a C array gives the model back", "[posix]") {
  if (run("command -v xxd").status != 0) {
    WARN("skipped: xxd is not installed");
    return;
  }
  // Micro's own tool writes 0x0 for 0x00.
  const std::string edit = GENERATE("", "s/0x0/0x/g", "s/0x/0X/g");
  const std::string advice =
      run("cp models/segmenter.tflite net_320x32; xxd -i net_320x32 | sed '" + edit + "' >FILE; opgate check FILE").err;
  REQUIRE(contains(advice, "grep "));
  CHECK(run(advice.substr(advice.find("grep ")) + "cmp model.tflite net_320x32").status == 0);
}

TEST_CASE_METHOD(Sandbox, "A result sent to standard output follows what is there", "[posix]") {
  save(*this / "relu.tflite", write_tflite({OpType::relu, {int8s({4})}, {int8s({4})}}));
  REQUIRE(run("opgate lower relu.tflite --output program && printf abcd >in").status == 0);
  CHECK(run("printf head; opgate run program --input in -o -; printf tail").out == "headabcdtail");
  CHECK(run("printf old >log; opgate run program --input in -o - >>log; cat log").out == "oldabcd");
}

TEST_CASE_METHOD(Sandbox, "A hazard fails only on request, and a malformed operator always", "[posix]") {
  save(*this / "sum.tflite", write_tflite({OpType::sum, {int8s({1, 4, 4, 8}), int32_list({1, 2})}, {int8s({1, 8})}}));
  const Outcome hazard = run("opgate check sum.tflite --vela 5.1 --fail-on cpu");
  CHECK(hazard.status == 0);
  CHECK(contains(hazard.out, "Vela 5.1 will emit a wrong program for SUM #0"));
  CHECK(run("opgate check sum.tflite --vela 5.1 --fail-on hazard").status == 1);
  CHECK(run("opgate check sum.tflite --vela 5.1 --fail-on hazard --allow SUM").status == 0);

  save(*this / "add.tflite", write_tflite({OpType::add, {int8s({4}), int8s({3})}, {int8s({4})}}));
  const Outcome malformed = run("opgate check add.tflite --allow ADD");
  CHECK(malformed.status == 1);
  CHECK(contains(malformed.out, "ADD #0 is malformed"));
}

TEST_CASE_METHOD(Sandbox, "--ignore-ops keeps types on the CPU, and the resolver follows", "[posix]") {
  const std::string spotter = "opgate check models/keyword_spotter.tflite --ignore-ops softmax,AVERAGE_POOL_2D ";
  CHECK(contains(run(spotter).out, "6 of 8 operators"));
  CHECK(run(spotter + "--format resolver")
            .out.ends_with("AddEthosU();\nresolver.AddAveragePool2D();\nresolver.AddSoftmax();\n"));
  CHECK(run(segmenter + "--ignore-ops SOFTMIN").status == 2);
}

TEST_CASE_METHOD(Sandbox, "Targets and models are set side by side", "[posix]") {
  const std::string all = run(segmenter + "--target all").out;
  for (const char* row : {"\n  ethos-u55 (", "\n  ethos-u65 (", "\n  ethos-u85 (", "\n  armnn-cpuref ", "\n  acl-neon ",
                          "\n  ARG_MAX "}) {
    CHECK(contains(all, row));
  }
  for (const char* variant : {"native", "armv8.0", "fixed-point"}) CHECK_FALSE(contains(all, variant));
  CHECK(contains(run(segmenter + "--target all,acl-neon-armv8.0").out, "\n  acl-neon-armv8.0 "));
  CHECK(run(segmenter + "--target all --vela 9.9").status == 2);
  CHECK(run(segmenter + "-t ethos-u55 -t ethos-u55").out == run(segmenter + "-t ethos-u55").out);
  CHECK(std::ranges::count(run(segmenter + "models/keyword_spotter.tflite").out, '\n') == 4);
  CHECK(contains(run(segmenter + "--backends ethos-u55,armnn-cpuref").out, "on armnn-cpuref  CONV_2D #3,"));
  CHECK(contains(run(segmenter + "--backends ethos-u55 --format json").out, "\"backend\":null"));
}

TEST_CASE_METHOD(Sandbox, "One bad file loses no other report", "[posix]") {
  const std::string format = GENERATE("text", "json", "markdown", "html", "resolver");
  const Outcome mixed =
      run(": >'*empty*'; " + segmenter + "'*empty*' models/keyword_spotter.tflite --fail-on cpu -f " + format);
  CHECK(mixed.status == 2);
  const std::string cause = "the file is empty; download or export it again";
  const std::map<std::string, std::string> mentions{
      {"text", "\nnot checked  *empty*: " + cause + "\n"},
      {"json", R"({"model":"*empty*","error":")" + cause + "\"}"},
      {"markdown", R"(- **not checked**: \*empty\*: )" + cause + "\n\n"},
      {"html", "<dl><dt class=bad>not checked</dt><dd>*empty*: " + cause + "</dd>\n</dl>"},
      {"resolver", "// Not for *empty*, which could not be read.\n"}};
  std::string rest = mixed.out;
  REQUIRE(contains(rest, mentions.at(format)));
  rest.erase(rest.find(mentions.at(format)), mentions.at(format).size());
  CHECK(rest ==
        run("opgate check models/segmenter.tflite models/keyword_spotter.tflite --fail-on cpu -f " + format).out);
  CHECK(mixed.err.starts_with("opgate: *empty*: "));

  const Outcome alone = run("opgate check missing.tflite -f " + format);
  CHECK(alone.status == 2);
  CHECK(alone.out.empty());
  CHECK(one_line(alone.err));
}

TEST_CASE_METHOD(Sandbox, "The file's name and route do not change the report", "[posix]") {
  const auto body = [this](const std::string& line) {
    const std::string text = run(line).out;
    return text.substr(text.find(" on ethos"));
  };
  const std::string expected = body(segmenter);
  CHECK(body("cp models/segmenter.tflite 'mod\xc3\xa8le 1.BIN'; opgate check mod*.BIN") == expected);
  CHECK(body("opgate check - <models/segmenter.tflite") == expected);
  CHECK(body("cat models/segmenter.tflite | opgate check -") == expected);
}

TEST_CASE_METHOD(Sandbox, "Output that cannot be written is an error", "[posix]") {
  save(*this / "long.tflite", write_tflite(alternating(1000)));
  const Outcome closed = run("{ opgate check long.tflite -f json; echo $? >&2; } | true");
  CHECK(closed.err == "2\n");

  if (!std::filesystem::exists("/dev/full")) return;
  for (const std::string command : {"check long.tflite", "lower long.tflite -f text", "rules", "targets", "--help"}) {
    const Outcome full = run("opgate " + command + " >/dev/full");
    CHECK(full.status == 2);
    CHECK(full.err.starts_with("opgate: cannot write the output: "));
  }
}

TEST_CASE_METHOD(Sandbox, "The shell completes what the command takes", "[posix]") {
  const auto [words, expected] =
      GENERATE(table<std::string, std::string>({{"check --form", "--format"},
                                                {"check --format res", "resolver"},
                                                {"check --fail-on cpu,h", "cpu,hazard"},
                                                {"check --vela 3.1", "3.10 3.11 3.12"},
                                                {"check --backends ethos-u55,armnn-cpua", "ethos-u55,armnn-cpuacc"},
                                                {"check --allow SIN,argmax.d", "SIN,argmax.depth"},
                                                {"rules --op DEQ", "DEQUANTIZE"},
                                                {"explain argmax.a", "argmax.axis"}}));
  const std::string script = R"(source "$1"; COMP_WORDS=("${@:2}"); COMP_CWORD=$(($# - 2));
      _opgate "$2" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}")";
  CHECK(run("bash -c '" + script + "' - '" OPGATE_SOURCE_DIR "/src/cli/completion.bash' '" OPGATE_COMMAND "' " + words)
            .out == expected + "\n");
}

}  // namespace opgate::test::check_test
