#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <opgate/frontend/detail/tflite/model_generated.h>
#include <opgate/graph/error.hpp>
#include <opgate/view/data_type.hpp>

/// A file may leave out any list or string. These read one that is missing as empty.
namespace opgate::detail::tflite {

template <class List>
std::uint32_t size_of(const List* list) {
  return list != nullptr ? list->size() : 0;
}

/// For elements of at most four bytes: the verifier vouches for no more alignment than that.
template <class T>
  requires(sizeof(T) <= 4)
std::span<const T> elements_of(const flatbuffers::Vector<T>* list) {
  return list != nullptr ? std::span{list->data(), list->size()} : std::span<const T>{};
}

inline std::string_view text_of(const flatbuffers::String* text) {
  return text != nullptr ? std::string_view{text->c_str(), text->size()} : std::string_view{};
}

/// The table at a position that the file gave.
template <class List>
const auto& entry_of(const List* list, std::int64_t index, const char* what) {
  if (index < 0 || index >= size_of(list)) {
    throw Error(ErrorCode::damaged, std::string{"the model refers to "} + what + " " + std::to_string(index) +
                                        " but has only " + std::to_string(size_of(list)));
  }
  return *list->Get(static_cast<std::uint32_t>(index));
}

/// In the order of TFLite's codes.
inline constexpr std::array data_types{
    DataType::float32, DataType::float16,       DataType::int32,       DataType::uint8,     DataType::int64,
    DataType::string,  DataType::boolean,       DataType::int16,       DataType::complex64, DataType::int8,
    DataType::float64, DataType::complex128,    DataType::uint64,      DataType::resource,  DataType::variant,
    DataType::uint32,  DataType::uint16,        DataType::int4,        DataType::bfloat16,  DataType::int2,
    DataType::uint4,   DataType::float8_e4m3fn, DataType::float8_e5m2,
};

inline constexpr std::uint8_t padding_same = 0;
inline constexpr std::uint8_t padding_valid = 1;

}  // namespace opgate::detail::tflite
