/* The binary interface of release 0.1.0: its functions, its constants, and the place and type of each field. */
#include <stddef.h>
#include <stdint.h>

#include <opgate.h>

#define SAME_FIELD(name, field, type)                                                   \
  _Static_assert(offsetof(opgate_##name, field) == offsetof(struct old_##name, field) && \
                     _Generic(&((opgate_##name*)0)->field, type: 1, default: 0),         \
                 "opgate_" #name "." #field " has moved or has another type")

_Static_assert(OPGATE_UNKNOWN_DIM == INT32_MIN, "OPGATE_UNKNOWN_DIM");
_Static_assert(OPGATE_OK == 0, "OPGATE_OK");
_Static_assert(OPGATE_BAD_INPUT == 1, "OPGATE_BAD_INPUT");
_Static_assert(OPGATE_OUT_OF_MEMORY == 2, "OPGATE_OUT_OF_MEMORY");
_Static_assert(OPGATE_MALFORMED == 0, "OPGATE_MALFORMED");
_Static_assert(OPGATE_UNSUPPORTED == 1, "OPGATE_UNSUPPORTED");
_Static_assert(OPGATE_ABORTS == 2, "OPGATE_ABORTS");
_Static_assert(OPGATE_MISCOMPILES == 3, "OPGATE_MISCOMPILES");
_Static_assert(OPGATE_CONSTANT == 1, "OPGATE_CONSTANT");
_Static_assert(OPGATE_VARIABLE == 2, "OPGATE_VARIABLE");
_Static_assert(OPGATE_NCHW == 4, "OPGATE_NCHW");
_Static_assert(OPGATE_NO == 0, "OPGATE_NO");
_Static_assert(OPGATE_YES == 1, "OPGATE_YES");
_Static_assert(OPGATE_UNDECIDED == 2, "OPGATE_UNDECIDED");
_Static_assert(sizeof(enum opgate_tensor_flags) == sizeof(int), "opgate_tensor_flags");
/* The caller allocates this one, and it has no struct_size, so it cannot grow. */
_Static_assert(sizeof(opgate_error) == 512, "opgate_error");

struct old_error {
  char message[512];
};
SAME_FIELD(error, message, char (*)[512]);

struct old_rule {
  const char* id;
  opgate_kind kind;
  const char* constraint;
  const char* why;
  const char* remedy;
  const char* const* operators;
  size_t operator_count;
};
SAME_FIELD(rule, id, const char**);
SAME_FIELD(rule, kind, opgate_kind*);
SAME_FIELD(rule, constraint, const char**);
SAME_FIELD(rule, why, const char**);
SAME_FIELD(rule, remedy, const char**);
SAME_FIELD(rule, operators, const char* const**);
SAME_FIELD(rule, operator_count, size_t*);

struct old_tensor {
  size_t struct_size;
  const char* type;
  const int32_t* shape;
  size_t rank;
  size_t scale_count;
  const float* scales;
  const int64_t* zero_points;
  int32_t quantized_axis;
  uint32_t flags;
  uint32_t dynamic_axes;
  const void* data;
  size_t data_size;
};
SAME_FIELD(tensor, struct_size, size_t*);
SAME_FIELD(tensor, type, const char**);
SAME_FIELD(tensor, shape, const int32_t**);
SAME_FIELD(tensor, rank, size_t*);
SAME_FIELD(tensor, scale_count, size_t*);
SAME_FIELD(tensor, scales, const float**);
SAME_FIELD(tensor, zero_points, const int64_t**);
SAME_FIELD(tensor, quantized_axis, int32_t*);
SAME_FIELD(tensor, flags, uint32_t*);
SAME_FIELD(tensor, dynamic_axes, uint32_t*);
SAME_FIELD(tensor, data, const void**);
SAME_FIELD(tensor, data_size, size_t*);

struct old_attribute {
  size_t struct_size;
  const char* name;
  const char* word;
  const int64_t* integers;
  size_t count;
  double real;
};
SAME_FIELD(attribute, struct_size, size_t*);
SAME_FIELD(attribute, name, const char**);
SAME_FIELD(attribute, word, const char**);
SAME_FIELD(attribute, integers, const int64_t**);
SAME_FIELD(attribute, count, size_t*);
SAME_FIELD(attribute, real, double*);

struct old_op {
  size_t struct_size;
  const char* type;
  const opgate_tensor* inputs;
  size_t input_count;
  const opgate_tensor* outputs;
  size_t output_count;
  const opgate_attribute* attributes;
  size_t attribute_count;
  const opgate_tensor* intermediates;
  size_t intermediate_count;
};
SAME_FIELD(op, struct_size, size_t*);
SAME_FIELD(op, type, const char**);
SAME_FIELD(op, inputs, const opgate_tensor**);
SAME_FIELD(op, input_count, size_t*);
SAME_FIELD(op, outputs, const opgate_tensor**);
SAME_FIELD(op, output_count, size_t*);
SAME_FIELD(op, attributes, const opgate_attribute**);
SAME_FIELD(op, attribute_count, size_t*);
SAME_FIELD(op, intermediates, const opgate_tensor**);
SAME_FIELD(op, intermediate_count, size_t*);

struct old_violation {
  const char* rule;
  opgate_kind kind;
  const char* constraint;
  const char* reason;
  const char* remedy;
};
SAME_FIELD(violation, rule, const char**);
SAME_FIELD(violation, kind, opgate_kind*);
SAME_FIELD(violation, constraint, const char**);
SAME_FIELD(violation, reason, const char**);
SAME_FIELD(violation, remedy, const char**);

struct old_need {
  const char* operand;
  const char* fact;
};
SAME_FIELD(need, operand, const char**);
SAME_FIELD(need, fact, const char**);

struct old_verdict {
  size_t subgraph;
  size_t index;
  const char* type;
  const char* name;
  opgate_answer answer;
  int unused;
};
SAME_FIELD(verdict, subgraph, size_t*);
SAME_FIELD(verdict, index, size_t*);
SAME_FIELD(verdict, type, const char**);
SAME_FIELD(verdict, name, const char**);
SAME_FIELD(verdict, answer, opgate_answer*);
SAME_FIELD(verdict, unused, int*);

/* Each must have this type, and the shared library must export it. */
const char* (*old_version)(void) = opgate_version;
opgate_status (*old_target_open)(const char* name, const char* vela, opgate_target** target, opgate_error* error) = opgate_target_open;
void (*old_target_free)(opgate_target* target) = opgate_target_free;
const char* (*old_target_release)(const opgate_target* target) = opgate_target_release;
opgate_status (*old_list_rules)(const opgate_target* target, const char* op_type, opgate_rules** rules, opgate_error* error) = opgate_list_rules;
const opgate_rule* (*old_rules_at)(const opgate_rules* rules, size_t index) = opgate_rules_at;
void (*old_rules_free)(opgate_rules* rules) = opgate_rules_free;
opgate_status (*old_check_op)(const opgate_target* target, const opgate_op* op, opgate_answer* answer, opgate_report** report, opgate_error* error) = opgate_check_op;
opgate_status (*old_check_model)(const opgate_target* target, const void* bytes, size_t size, opgate_report** report, opgate_error* error) = opgate_check_model;
const opgate_verdict* (*old_report_verdict)(const opgate_report* report, size_t index) = opgate_report_verdict;
const opgate_violation* (*old_verdict_violation)(const opgate_verdict* verdict, size_t index) = opgate_verdict_violation;
const opgate_need* (*old_verdict_need)(const opgate_verdict* verdict, size_t index) = opgate_verdict_need;
void (*old_report_free)(opgate_report* report) = opgate_report_free;

int main(void) { return old_version() == NULL; }
