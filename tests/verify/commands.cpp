#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "io/npy.hpp"
#include "verify/models.hpp"

namespace opgate::test {
namespace {

std::string text_of_bytes(const Bytes& bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// As numpy.save writes it.
std::string npy_file(const std::string& descr, const std::string& shape, const std::string& data,
                     bool fortran = false) {
  std::string header =
      "{'descr': '" + descr + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': (" + shape + "), }";
  header.resize(117, ' ');
  return std::string{"\x93NUMPY\x01\x00\x76\x00", 10} + header + "\n" + data;
}

class Models : public Sandbox {
 public:
  Models() {
    Source source;
    const TensorId x = source.tensor("x");
    save(*this / "two.tflite", write_tflite(source.finish({x}, {source.with_constant(OpType::add, x, 1, "one"),
                                                                source.with_constant(OpType::add, x, 2, "two")})));
    save(*this / "sub.tflite", write_tflite(difference_of_two()));
    save(*this / "net.tflite", write_tflite(three_steps()));
    save(*this / "net_vela.tflite", write_tflite(compiled_three_steps()));
    save(*this / "bad_vela.tflite", write_tflite(compiled_three_steps(3, 4, 7)));
    save(*this / "0.bin", counting_from(0));
    save(*this / "9.bin", counting_from(9));
  }

  void write(const std::string& name, const std::string& contents) const {
    save(*this / name, std::as_bytes(std::span{contents}));
  }

  /// What the output "one" of two.tflite is for this file.
  Outcome plus_one(const std::string& contents, const std::string& options = "") const {
    write("in.npy", contents);
    return run("opgate run two.tflite -i in.npy -o one=- " + options);
  }
};

TEST_CASE_METHOD(Models, "Inputs and outputs may be given by name", "[posix]") {
  const std::string nines(row_bytes, 9);
  CHECK(run("opgate run sub.tflite -i 0.bin 9.bin -o -").out == nines);
  CHECK(run("opgate run sub.tflite -i b=9.bin -i a=0.bin -o -").out == nines);
  CHECK(run("opgate run sub.tflite -i b=9.bin -i 0.bin -o -").out == nines);
  CHECK(run("cp 0.bin b=0; opgate run sub.tflite -i b=0 9.bin -o -").out == nines);
  CHECK(run("opgate run two.tflite -i 0.bin -o two=-").out == text_of_bytes(counting_from(2)));
  CHECK(contains(run("opgate run sub.tflite -i c=9.bin -i 0.bin -o -").err,
                 "names no input; the inputs are serving_default_a:0"));
  CHECK(contains(run("opgate run sub.tflite -i b=9.bin -i b=0.bin -o -").err, "names b twice"));
  CHECK(contains(run("opgate run sub.tflite -i 0.bin -o -").err, "there are 2 inputs"));
}

TEST_CASE_METHOD(Models, "A .npy file is read however NumPy stored it", "[posix]") {
  const std::string values = text_of_bytes(counting_from(0)), expected = text_of_bytes(counting_from(1));
  std::string wide, big_endian, interleaved, reals;
  for (const char value : values) {
    const float real = static_cast<float>(value) + 0.25F;
    wide += value + std::string(7, '\0');
    big_endian += std::string{'\0', value};
    interleaved += std::string{value, static_cast<char>(value + row_bytes)};
    reals.append(reinterpret_cast<const char*>(&real), sizeof real);
  }
  CHECK(plus_one(npy_file("|i1", "1, 1, 1, 16", values)).out == expected);
  CHECK(plus_one(npy_file("<i8", "16,", wide)).out == expected);
  CHECK(plus_one(npy_file(">i2", "16,", big_endian)).out == expected);
  CHECK(plus_one(npy_file("|i1", "2, 16", interleaved, true)).out == text_of_bytes(counting_from(1, 32)));
  CHECK(plus_one(npy_file("<f4", "16,", reals), "--quantize").out == expected);
  CHECK(run("cat in.npy | opgate run two.tflite -i - --quantize -o one=-").out == expected);

  CHECK(contains(plus_one(npy_file("<f4", "16,", reals)).err, "add --quantize"));
  CHECK(
      contains(plus_one(npy_file("|u1", "16,", values)).err, "it holds uint8[16], but the input x is int8[1,1,1,16]"));
  CHECK(contains(plus_one(npy_file("|i1", "4, 4", values)).err, "it holds int8[4,4]"));
  CHECK(contains(plus_one(npy_file("<i2", "16,", big_endian)).err, "it holds the value 256"));
  CHECK(contains(plus_one(npy_file("|i1", "16,", values.substr(1))).err, "15 follow its header"));
  CHECK(contains(plus_one(npy_file("|i1", "-16,", values)).err, "header is damaged"));
}

TEST_CASE_METHOD(Models, "A batch keeps its order and its form on any number of threads", "[posix]") {
  std::string batch, expected;
  for (int i = 0; i < 100; ++i) {
    batch += text_of_bytes(counting_from(i - 60));
    expected += text_of_bytes(counting_from(i - 59));
  }
  write("batch.bin", batch);
  CHECK(run("opgate run two.tflite -i batch.bin --batch --threads 4 -o one=-").out == expected);
  CHECK(contains(run("opgate run two.tflite -i batch.bin -o one=-").err, "if it holds 100 inputs, add --batch"));

  write("batch.npy", npy_file("|i1", "100, 1, 1, 16", batch));
  const Outcome outcome = run("opgate run two.tflite -i batch.npy -o one=out.npy && cat out.npy");
  const io::npy::Header header = io::npy::read_header(std::as_bytes(std::span{outcome.out}));
  CHECK(header.shape == std::vector<std::int64_t>{100, 1, 1, 16});
  CHECK(header.type() == DataType::int8);
  CHECK(header.bytes % 64 == 0);
  CHECK(outcome.out.substr(header.bytes) == expected);
  CHECK(outcome.err.empty());
  CHECK(contains(run("opgate run sub.tflite -i batch.npy 0.bin -o -").err, "holds 100 inputs, but 0.bin holds 1"));
}

TEST_CASE_METHOD(Models, "An endless input is refused, and leaves no file", "[posix]") {
  const Outcome outcome = run("opgate run net.tflite -i /dev/zero -o y.bin; echo $?; ls y.bin*");
  CHECK(outcome.out == "2\n");
  CHECK(contains(outcome.err, "it has more than 16 bytes"));
}

TEST_CASE_METHOD(Models, "One file cannot take two results", "[posix]") {
  const std::string second = GENERATE("same", "./same", "link");
  const Outcome outcome =
      run("echo old >same; ln -s same link; opgate run two.tflite -i 0.bin -o same " + second + "; cat same");
  CHECK(contains(outcome.err, "twice"));
  CHECK(outcome.out == "old\n");
  CHECK(run("opgate run two.tflite -i 0.bin -o /dev/null /dev/null").status == 0);
}

TEST_CASE_METHOD(Models, "A signal leaves no staged file, and the old result as it was", "[posix]") {
  // The first result is staged, and the second waits for ever on a pipe that nobody opens.
  const Outcome outcome = run("echo old >y; mkfifo pipe; '" OPGATE_COMMAND
                              "' run two.tflite -i 0.bin -o y pipe & "
                              "while kill -0 $! && ! ls y.*.part >/dev/null 2>&1; do sleep 0.01; done; "
                              "kill $!; wait $!; echo $?; ls y*; cat y");
  CHECK(outcome.out == "143\ny\nold\n");
}

TEST_CASE_METHOD(Models, "A limit on file size fails the write, and leaves the old result as it was", "[posix]") {
  const Outcome outcome = run("echo old >y; (ulimit -f 0; '" OPGATE_COMMAND
                              "' run two.tflite -i 0.bin -o y z; echo $?) 2>&1 | cat; ls y*; cat y");
  CHECK(contains(outcome.out, "File too large\n2\ny\nold\n"));
}

TEST_CASE_METHOD(Models, "verify exits with 0 if they agree, 1 if they differ and 2 if they cannot be compared",
                 "[posix]") {
  CHECK(run("opgate verify net.tflite net_vela.tflite").status == 0);
  CHECK(run("opgate verify net.tflite bad_vela.tflite --input 0.bin").status == 1);
  CHECK(run("opgate verify net.tflite bad_vela.tflite --input 0.bin --tolerance 18").status == 0);
  CHECK(run("opgate verify sub.tflite net_vela.tflite").status == 2);
  CHECK(contains(run("opgate verify net_vela.tflite net.tflite").err, "name the source first"));

  const auto json = nlohmann::json::parse(run("opgate verify net.tflite bad_vela.tflite --count 3 --format json").out);
  CHECK(json["outcome"] == "differ");
  CHECK(json["generated_inputs"] == 3);
  CHECK(json["tensors"][0]["difference"]["operators"][0]["type"] == "MUL");
}

}  // namespace
}  // namespace opgate::test
