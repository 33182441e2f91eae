/* Asks about one operator, then lists the operators of a model that Ethos-U55 does not run. */
#include <stdio.h>
#include <stdlib.h>

#include <opgate.h>

/* A pool whose scales are not known yet. Its window is too large whatever they are. */
static int refuses_large_window(const opgate_target* target) {
  const int32_t shape[] = {1, 32, 32, 8};
  const int64_t window[] = {9, 9};
  const opgate_tensor image = {
      .struct_size = sizeof image, .type = "int8", .shape = shape, .rank = 4, .scale_count = 1};
  const opgate_attribute attributes[] = {
      {.struct_size = sizeof(opgate_attribute), .name = "kernel_size", .integers = window, .count = 2},
      {.struct_size = sizeof(opgate_attribute), .name = "padding", .word = "same"}};
  const opgate_op op = {.struct_size = sizeof op,
                        .type = "AVERAGE_POOL_2D",
                        .inputs = &image,
                        .input_count = 1,
                        .outputs = &image,
                        .output_count = 1,
                        .attributes = attributes,
                        .attribute_count = 2};
  opgate_answer answer;
  return opgate_check_op(target, &op, &answer, NULL, NULL) == OPGATE_OK && answer == OPGATE_NO;
}

static void print_violations(const opgate_report* report) {
  const opgate_verdict* verdict;
  const opgate_violation* violation;
  for (size_t i = 0; (verdict = opgate_report_verdict(report, i)) != NULL; ++i) {
    for (size_t k = 0; (violation = opgate_verdict_violation(verdict, k)) != NULL; ++k) {
      printf("#%zu %s: %s\n", verdict->index, verdict->type, violation->reason);
    }
  }
}

static void* read_file(const char* path, size_t* size) {
  FILE* file = fopen(path, "rb");
  if (file == NULL) return NULL;
  const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  void* bytes = length > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length) : NULL;
  if (bytes != NULL) *size = fread(bytes, 1, (size_t)length, file);
  fclose(file);
  return bytes;
}

int main(int argc, char** argv) {
  size_t size = 0;
  void* model = read_file(argc > 1 ? argv[1] : "examples/models/segmenter.tflite", &size);

  opgate_error error;
  opgate_target* target = NULL;
  opgate_report* report = NULL;
  if (opgate_target_open("ethos-u55-128", NULL, &target, &error) == OPGATE_OK &&
      opgate_check_model(target, model, size, &report, &error) == OPGATE_OK) {
    print_violations(report);
  } else {
    fprintf(stderr, "%s\n", error.message);
  }

  const int worked = report != NULL && refuses_large_window(target);
  opgate_report_free(report);
  opgate_target_free(target);
  free(model);
  return worked ? EXIT_SUCCESS : EXIT_FAILURE;
}
