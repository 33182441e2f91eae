#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <flatbuffers/flatbuffers.h>

#include "io/stored_table.hpp"

namespace opgate::io {

/// Where something has been written; 0 for nothing.
using Written = flatbuffers::Offset<void>;

/// The fields of a table that is about to be written.
class Fields {
 public:
  Fields& set(std::size_t slot, Written target) { return set(slot, target.IsNull() ? omitted : link, target.o); }
  template <class T>
    requires std::is_integral_v<T>
  Fields& set(std::size_t slot, T number) {
    return set(slot, static_cast<char>('0' + sizeof(T)), static_cast<std::uint64_t>(number));
  }
  Fields& omit(std::size_t slot) { return set(slot, omitted, 0); }
  bool settled(std::size_t slot) const { return slot < fields_.size() && fields_[slot].kind != open; }

 private:
  friend class TableWriter;
  static constexpr char open = 0, omitted = '-', link = 'T';
  struct Field {
    char kind = open;
    std::uint64_t value = 0;
  };

  Fields& set(std::size_t slot, char kind, std::uint64_t value) {
    fields_.at(slot) = {kind, value};
    return *this;
  }

  std::array<Field, 20> fields_{};
};

/// Writes FlatBuffers tables by slot number, and copies stored ones by their layout.
class TableWriter {
 public:
  /// A file may name one list many times, so what is copied from it has a limit.
  explicit TableWriter(std::size_t source_size) : allowance_(8 * std::uint64_t{source_size}) {}

  flatbuffers::FlatBufferBuilder& builder() { return file_; }

  Written list(std::span<const std::byte> bytes, std::size_t element_size, std::size_t alignment = 4) {
    constexpr std::size_t room_for_tables = std::size_t{64} << 20U;
    if (file_.GetSize() + bytes.size() + room_for_tables > FLATBUFFERS_MAX_BUFFER_SIZE) {
      throw Error(ErrorCode::over_limit, "the model would be larger than 2 GiB, which opgate does not write");
    }
    file_.ForceVectorAlignment(bytes.size(), 1, std::max(alignment, element_size));
    std::uint8_t* room = nullptr;
    // Made as bytes and then given its true length, since releases of FlatBuffers share no call for a run-time type.
    const Written written = file_.CreateUninitializedVector(bytes.size(), &room).o;
    flatbuffers::WriteScalar(room - sizeof(flatbuffers::uoffset_t),
                             static_cast<flatbuffers::uoffset_t>(bytes.size() / element_size));
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(room));
    return written;
  }

  template <class Numbers>
  Written numbers(const Numbers& values) {
    return list(std::as_bytes(std::span{values}), sizeof(*values.data()));
  }

  Written text(std::string_view words) { return file_.CreateString(std::string{words}).Union(); }
  Written tables(const std::vector<Written>& each) { return file_.CreateVector(each).Union(); }

  Written table(const Fields& fields) {
    const flatbuffers::uoffset_t start = file_.StartTable();
    for (const char kind : {'8', Fields::link, '4', '1'}) {  // The widest first, to need no padding.
      for (std::size_t slot = 0; slot < fields.fields_.size(); ++slot) {
        if (fields.fields_[slot].kind == kind) add(slot, fields.fields_[slot]);
      }
    }
    return file_.EndTable(start);
  }

  /// Writes `fields`, and takes each slot that they leave open from `stored`.
  Written copy(const StoredTable& stored, std::string_view layout, const char* what, Fields fields = {}) {
    charge(stored.slots());
    for (std::size_t slot = 0; slot < stored.slots(); ++slot) {
      if (!stored.has(slot) || fields.settled(slot)) continue;
      switch (slot < layout.size() ? layout[slot] : '?') {
        case '1': fields.set(slot, stored.scalar<std::uint8_t>(slot)); break;
        case '4': fields.set(slot, stored.scalar<std::uint32_t>(slot)); break;
        case '8': fields.set(slot, stored.scalar<std::uint64_t>(slot)); break;
        case 'b': fields.set(slot, list(charged(stored.list(slot, 1)), 1, 16)); break;
        case 'h': fields.set(slot, list(charged(stored.list(slot, 2)), 2)); break;
        case 'i': fields.set(slot, list(charged(stored.list(slot, 4)), 4)); break;
        case 'l': fields.set(slot, list(charged(stored.list(slot, 8)), 8)); break;
        case 's': fields.set(slot, text(as_text(charged(stored.list(slot, 1))))); break;
        default: refuse_newer(what);
      }
    }
    return table(fields);
  }

  /// A list of tables that hold no tables; nothing if the slot is empty.
  Written copy_each(const StoredTable& owner, std::size_t slot, std::string_view layout, const char* what) {
    if (!owner.has(slot)) return {};
    std::vector<Written> copies;
    for (const StoredTable& each : owner.tables(slot)) copies.push_back(copy(each, layout, what));
    return tables(copies);
  }

  /// The table of a union, whose tag is in the slot before it.
  Written copy_union(const StoredTable& owner, std::size_t slot, std::span<const std::string_view> layouts,
                     const char* what, const Fields& fields = {}) {
    const auto tag = owner.scalar<std::uint8_t>(slot - 1);
    if (tag == 0 || !owner.has(slot)) return {};
    return copy(*owner.table(slot), tag < layouts.size() ? layouts[tag] : "", what, fields);
  }

  std::span<const std::byte> charged(std::span<const std::byte> bytes) {
    charge(bytes.size());
    return bytes;
  }

  static std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }

 private:
  [[noreturn]] static void refuse_newer(const char* what) {
    throw Error(ErrorCode::not_modelled,
                std::string{what} + " has a field that is newer than this opgate, which would lose it in writing");
  }

  void charge(std::size_t bytes) {
    if (bytes > allowance_) {
      throw Error(ErrorCode::over_limit, "the model reuses the same data too often to be written out again");
    }
    allowance_ -= bytes;
  }

  void add(std::size_t slot, const Fields::Field& field) {
    const flatbuffers::voffset_t place = flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(slot));
    switch (field.kind) {
      case '1': return file_.AddElement(place, static_cast<std::uint8_t>(field.value));
      case '4': return file_.AddElement(place, static_cast<std::uint32_t>(field.value));
      case '8': return file_.AddElement(place, field.value);
      default: return file_.AddOffset(place, Written{static_cast<flatbuffers::uoffset_t>(field.value)});
    }
  }

  flatbuffers::FlatBufferBuilder file_;
  std::uint64_t allowance_;
};

}  // namespace opgate::io
