/* opgate's C API: whether a neural-network target can run an operator and, if not, why.
 *
 * No function prints, lets an exception out, or keeps state between calls, and all may be called
 * from any thread. Each handle is immutable once made and has its own free function, which takes null.
 *
 * Structs can grow. One that the caller fills in starts with `struct_size`, and zero is the default
 * for every other field, so `opgate_op op = {.struct_size = sizeof op, ...}` stays right. One that
 * the library fills in is reached only through a pointer that the library gives.
 */
#ifndef OPGATE_H
#define OPGATE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef enum opgate_status {
  OPGATE_OK = 0,
  OPGATE_BAD_INPUT = 1, /* An argument, a name or a model is wrong; the error says how. */
  OPGATE_OUT_OF_MEMORY = 2
} opgate_status;

/* Where a function that fails writes one line about the cause. Pass null to do without. */
typedef struct opgate_error {
  char message[512];
} opgate_error;

/* The kind of fault that a failed call wrote to `error`, for a program to act on: "unreadable",
 * "unwritable", "unknown_format", "damaged", "unknown_name", "over_limit", "not_modelled" or
 * "invalid". Later releases may add codes. The text is static. */
const char* opgate_error_code(const opgate_error* error);

/* Such as "0.1.0". */
const char* opgate_version(void);

/* ---- Targets ---- */

typedef struct opgate_target opgate_target;

/* `name` is as on the command line, such as "ethos-u55-128". `vela` is a release such as "5.1", or
 * null for the newest. */
opgate_status opgate_target_open(const char* name, const char* vela, opgate_target** target, opgate_error* error);
void opgate_target_free(opgate_target* target);

/* The release that the target speaks for, such as "Vela 5.1"; may be empty. */
const char* opgate_target_release(const opgate_target* target);

/* ---- Rules ---- */

typedef enum opgate_kind {
  OPGATE_MALFORMED = 0,   /* Invalid whatever the target. */
  OPGATE_UNSUPPORTED = 1, /* Valid, but outside the target's limits. */
  OPGATE_ABORTS = 2,      /* The target's compiler stops or crashes on it. */
  OPGATE_MISCOMPILES = 3  /* The target's compiler emits a wrong program. */
} opgate_kind;

typedef struct opgate_rule {
  const char* id;
  opgate_kind kind;
  const char* constraint;
  const char* why;
  const char* remedy;
  const char* const* operators; /* The operator types that it is bound to. */
  size_t operator_count;
} opgate_rule;

typedef struct opgate_rules opgate_rules;

/* The target's rules for one operator type, such as "CONV_2D", or for all if that is null. */
opgate_status opgate_list_rules(const opgate_target* target, const char* op_type, opgate_rules** rules,
                                opgate_error* error);
/* Null past the end. */
const opgate_rule* opgate_rules_at(const opgate_rules* rules, size_t index);
void opgate_rules_free(opgate_rules* rules);

/* ---- Describing an operator ---- */

/* A dimension that will be fixed, but is not known yet. */
#define OPGATE_UNKNOWN_DIM INT32_MIN

enum opgate_tensor_flags {
  OPGATE_CONSTANT = 1, /* Implied by `data`. Without `data`, a constant whose values are not known yet. */
  OPGATE_VARIABLE = 2, /* Keeps its contents between invocations. */
  OPGATE_NCHW = 4      /* Channels come before height and width. */
};

/* Nothing is copied: the pointers must stay valid during the call. */
typedef struct opgate_tensor {
  size_t struct_size;
  const char* type; /* Such as "int8". Null for an omitted operand. */
  const int32_t* shape;
  size_t rank;
  /* How many scales and zero points there are: 0 if not quantised, 1 for the whole tensor, or one
   * for each index along `quantized_axis`. If `scales` is null, they are not known yet. */
  size_t scale_count;
  const float* scales;
  const int64_t* zero_points; /* Null if they are all 0. */
  int32_t quantized_axis;
  uint32_t flags;
  uint32_t dynamic_axes; /* Bit i is set if axis i may change at run time; `shape` has a usual size for it. */
  const void* data;      /* Little-endian; any alignment. */
  size_t data_size;
} opgate_tensor;

/* One option, under the name that docs/operator-json.md gives it. Its value is `word` if that is
 * set, or else `count` whole numbers if there are any (a flag is 0 or 1), or else `real`. */
typedef struct opgate_attribute {
  size_t struct_size;
  const char* name;
  const char* word;
  const int64_t* integers;
  size_t count;
  double real;
} opgate_attribute;

/* Operands are in TFLite's order. Each element of an array has its `struct_size`. */
typedef struct opgate_op {
  size_t struct_size;
  const char* type; /* Such as "CONV_2D". */
  const opgate_tensor* inputs;
  size_t input_count;
  const opgate_tensor* outputs;
  size_t output_count;
  const opgate_attribute* attributes;
  size_t attribute_count;
  const opgate_tensor* intermediates;
  size_t intermediate_count;
} opgate_op;

/* ---- Describing a graph ---- */

/* An operator in its place. Each operand is a position in the graph's `tensors`, or -1 if omitted. */
typedef struct opgate_node {
  size_t struct_size;
  const char* type;
  const int32_t* inputs;
  size_t input_count;
  const int32_t* outputs;
  size_t output_count;
  const opgate_attribute* attributes;
  size_t attribute_count;
  const int32_t* intermediates;
  size_t intermediate_count;
  const char* custom_code; /* The name of a CUSTOM operator. */
} opgate_node;

/* A model of one subgraph in the caller's own memory. Each element of an array has its `struct_size`. */
typedef struct opgate_graph {
  size_t struct_size;
  const opgate_tensor* tensors;
  size_t tensor_count;
  const opgate_node* nodes;
  size_t node_count;
  const int32_t* inputs;
  size_t input_count;
  const int32_t* outputs; /* An operator that leads to none of these is reported as unused. */
  size_t output_count;
  const char* const* tensor_names; /* Null, or one for each tensor. */
} opgate_graph;

/* ---- Checking ---- */

/* A yes or a no holds however the facts that are not known yet turn out. */
typedef enum opgate_answer { OPGATE_NO = 0, OPGATE_YES = 1, OPGATE_UNDECIDED = 2 } opgate_answer;

typedef struct opgate_violation {
  const char* rule;
  opgate_kind kind;
  const char* constraint;
  const char* reason;
  const char* remedy;
} opgate_violation;

/* A fact that an undecided answer waits for. */
typedef struct opgate_need {
  const char* operand; /* Such as "input 1". */
  const char* fact;    /* "dimensions", "quantization" or "values". */
} opgate_need;

typedef struct opgate_verdict {
  size_t subgraph;
  size_t index;
  const char* type;
  const char* name; /* As the model has it: not necessarily UTF-8, and not safe to print unescaped. */
  opgate_answer answer;
  int unused; /* The compiler does not need it, and drops it. */
} opgate_verdict;

/* A report owns all its text, and outlives the target and the model. */
typedef struct opgate_report opgate_report;

/* Checks one operator. `report` may be null if the answer is enough, which is much quicker. */
opgate_status opgate_check_op(const opgate_target* target, const opgate_op* op, opgate_answer* answer,
                              opgate_report** report, opgate_error* error);

/* Checks every operator of a model in memory, in any format that the command line reads. */
opgate_status opgate_check_model(const opgate_target* target, const void* bytes, size_t size, opgate_report** report,
                                 opgate_error* error);

/* Checks every operator of a graph among its neighbours, as if it had been read from a file. */
opgate_status opgate_check_graph(const opgate_target* target, const opgate_graph* graph, opgate_report** report,
                                 opgate_error* error);

/* Each of these gives null past the end, so a loop needs no count. */
const opgate_verdict* opgate_report_verdict(const opgate_report* report, size_t index);
const opgate_violation* opgate_verdict_violation(const opgate_verdict* verdict, size_t index);
const opgate_need* opgate_verdict_need(const opgate_verdict* verdict, size_t index);
/* The hazards of a model that belong to no operator, such as one of a tensor that nothing uses. */
const opgate_violation* opgate_report_violation(const opgate_report* report, size_t index);
void opgate_report_free(opgate_report* report);

/* ---- All that `opgate check` does ---- */

/* Each field is the command's option of that name, as one would type it, such as "QUANTIZE,DEQUANTIZE"
 * for `allow`. Null leaves the option out. */
typedef struct opgate_request {
  size_t struct_size;
  const char* targets; /* One, several or "all". */
  const char* backends;
  const char* vela;
  const char* ignore_ops;
  const char* fail_on;
  const char* allow;
  const char* format;
  int verbose;
  const char* model_name; /* What the report calls the model. */
  const char* sram;
  const char* flash;
  const char* system_config;
  const char* memory_mode;
} opgate_request;

/* It owns all its text. Failures and notes may quote names from the model, unescaped. */
typedef struct opgate_survey {
  const char* report;          /* What the command would print. */
  const char* const* failures; /* A line for each gate that the model fails. With none, it passes. */
  size_t failure_count;
  const char* const* notes; /* A line for each part of the request that has no effect. */
  size_t note_count;
} opgate_survey;

opgate_status opgate_survey_model(const opgate_request* request, const void* bytes, size_t size, opgate_survey** survey,
                                  opgate_error* error);
void opgate_survey_free(opgate_survey* survey);

/* ---- Compiling for an Ethos-U55 or U65. No such file has been run on silicon. ---- */

typedef struct opgate_compile_options {
  size_t struct_size;
  const char* target; /* Such as "ethos-u55-256". Null for the default, here and below. */
  int optimise_size;  /* Seek the smallest arena, and not the fewest cycles. */
  int64_t sram_bytes; /* 0 for no limit. */
  const char* system_config;
  const char* memory_mode;
  const char* ignore_ops; /* Operator types to keep on the CPU, with commas between. */
} opgate_compile_options;

/* It owns the file and all its text, and outlives the model. */
typedef struct opgate_compilation {
  const void* file; /* The .tflite file for TensorFlow Lite Micro. */
  size_t file_size;
  int64_t arena_bytes;
  int64_t staging_bytes; /* Of dedicated SRAM. */
  int64_t estimated_cycles;
  double estimated_seconds;
  const char* text; /* What `opgate compile` prints, */
  const char* json; /* and what it prints with `--format json`. */
} opgate_compilation;

/* `options` may be null. A model that cannot be compiled, or does not fit, gives OPGATE_BAD_INPUT
 * with the code "not_modelled". */
opgate_status opgate_compile(const void* bytes, size_t size, const opgate_compile_options* options,
                             opgate_compilation** compilation, opgate_error* error);
void opgate_compilation_free(opgate_compilation* compilation);

/* ---- Inspecting what Vela compiled ---- */

typedef struct opgate_inspect_options {
  size_t struct_size;
  const char* model; /* What the text and the JSON call the model. */
  /* Vela's names, such as "Ethos_U55_Deep_Embedded" and "Sram_Only". Null for Vela's defaults. */
  const char* system_config;
  const char* memory_mode;
  int commands; /* Put the disassembly in the text and the JSON. */
} opgate_inspect_options;

/* It owns all its text, and outlives the model. */
typedef struct opgate_inspection {
  const char* target;   /* Such as "ethos-u55-128". */
  const char* compiler; /* Such as "Vela 3.11.0", or "Vela" if it states no release; may be empty. */
  int64_t arena_bytes;
  int64_t staging_bytes; /* Of dedicated SRAM. */
  int64_t constant_bytes;
  int64_t command_bytes;
  size_t segment_count;
  size_t cpu_operator_count;
  int64_t estimated_cycles; /* Both are -1 for an Ethos-U85. */
  double estimated_seconds;
  const char* text; /* What `opgate inspect` prints, */
  const char* json; /* and what it prints with `--format json`. */
} opgate_inspection;

/* The bytes are a .tflite or .npz file that Vela wrote. `options` may be null. */
opgate_status opgate_inspect(const void* bytes, size_t size, const opgate_inspect_options* options,
                             opgate_inspection** inspection, opgate_error* error);
/* A rule that the commands break; null past the end. Mere warnings are only in the text and the JSON. */
const opgate_violation* opgate_inspection_violation(const opgate_inspection* inspection, size_t index);
void opgate_inspection_free(opgate_inspection* inspection);

/* ---- Running a model, or what Vela compiled for an Ethos-U55 or U65 ---- */

/* An input or an output. Its values are dense and little-endian. */
typedef struct opgate_port {
  const char* name; /* As the model has it: not necessarily UTF-8, and not safe to print unescaped. */
  const char* type; /* Such as "int8". */
  const int32_t* shape;
  size_t rank;
  double scale; /* 0 unless it has exactly one. */
  int64_t zero_point;
  size_t size; /* In bytes. */
} opgate_port;

/* Unlike other handles, a runner changes as it is used, so only one thread may use it at a time. */
typedef struct opgate_runner opgate_runner;

#define OPGATE_WHOLE_MODEL (-1)

/* The bytes are copied. `segment` is OPGATE_WHOLE_MODEL, or the one NPU segment to run. */
opgate_status opgate_runner_open(const void* bytes, size_t size, int64_t segment, opgate_runner** runner,
                                 opgate_error* error);
/* Each gives null past the end. */
const opgate_port* opgate_runner_input(const opgate_runner* runner, size_t index);
const opgate_port* opgate_runner_output(const opgate_runner* runner, size_t index);
/* Takes the values of each input, with their sizes in bytes. Variables keep their values from one run to the next. */
opgate_status opgate_runner_run(opgate_runner* runner, const void* const* inputs, const size_t* input_sizes,
                                size_t input_count, opgate_error* error);
/* The values of an output, which last until the next run. Null past the end, and unless the last run succeeded. */
const void* opgate_runner_result(const opgate_runner* runner, size_t index);
/* Puts the variables back to their zero points. */
opgate_status opgate_runner_reset(opgate_runner* runner, opgate_error* error);
void opgate_runner_free(opgate_runner* runner);

/* ---- Verifying what Vela compiled ---- */

typedef struct opgate_verify_options {
  size_t struct_size;
  const int64_t* tolerance; /* In steps of the stored values. Null for 1, or for 0 where a tensor has no scale. */
  /* The values of each input of the source, with their sizes in bytes. */
  const void* const* inputs;
  const size_t* input_sizes;
  size_t input_count;
  /* With no inputs, so many are generated from the seed. 0 is for 8 to 64, by the size of the model. */
  int64_t count;
  uint64_t seed;
} opgate_verify_options;

typedef enum opgate_outcome {
  OPGATE_AGREE = 0,     /* All that the NPU hands over was compared, and is within the tolerance. */
  OPGATE_DIFFER = 1,    /* Something is beyond it. */
  OPGATE_FAULTY = 2,    /* Nothing is, but a command stream breaks a rule or cannot be executed. */
  OPGATE_INCOMPLETE = 3 /* Nothing was found wrong, but something was not compared. */
} opgate_outcome;

/* It owns all its text, and outlives the models. */
typedef struct opgate_verification {
  opgate_outcome outcome;
  const char* text; /* What `opgate verify` prints, */
  const char* json; /* and what it prints with `--format json`. */
} opgate_verification;

/* `options` may be null. Two files that are not the same model give OPGATE_BAD_INPUT. */
opgate_status opgate_verify(const void* source, size_t source_size, const void* compiled, size_t compiled_size,
                            const opgate_verify_options* options, opgate_verification** verification,
                            opgate_error* error);
void opgate_verification_free(opgate_verification* verification);

/* ---- Fixing a model ---- */

typedef struct opgate_fix_options {
  size_t struct_size;
  const char* model; /* What the report calls the model; may be null. */
  int exact;         /* Not 0 to allow no error at all. */
  int change_ports;  /* Not 0 to let float ports become integer, an open batch be fixed, and state become ports. */
} opgate_fix_options;

/* It owns all that it points at, and outlives the model and the target. */
typedef struct opgate_fixed_model {
  const void* bytes; /* The fixed .tflite file. */
  size_t size;
  size_t change_count;
  size_t changed_port_count;
  size_t cpu_operator_count; /* What is left. */
  size_t hazard_count;
  const char* text; /* What `opgate fix` prints, */
  const char* json; /* and what it prints with `--format json`. */
} opgate_fixed_model;

/* Rewrites what the target refuses or gets wrong in a .tflite file. `options` may be null. */
opgate_status opgate_fix(const opgate_target* target, const void* bytes, size_t size, const opgate_fix_options* options,
                         opgate_fixed_model** fixed, opgate_error* error);
void opgate_fixed_model_free(opgate_fixed_model* fixed);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
