#pragma once

namespace opgate::detail {

/// Notices when a rule reads a fact that the caller does not know yet.
///
/// A rule that read no blank gives the same result however the blanks are filled in. decide() rests
/// on this, so no rule has to declare what it depends on. Outside decide() nothing is watching.
class BlankWatch {
 public:
  constexpr BlankWatch() = default;
  constexpr explicit BlankWatch(bool& was_read) : was_read_(&was_read) {}

  constexpr void note_read() const {
    if (was_read_ != nullptr) *was_read_ = true;
  }

 private:
  bool* was_read_ = nullptr;
};

/// Attaches watches to a tensor's blanks.
struct BlankAccess;

}  // namespace opgate::detail
