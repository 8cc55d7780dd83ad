#pragma once

#include <map>
#include <memory>
#include <span>
#include <variant>

#include "engine/json.hpp"

namespace palestra::onnx {

namespace pb {
class Model;
}

/// The name of a tensor in the graph.
using Value = std::string;
using Integers = std::vector<std::int64_t>;

/// ONNX's own numbers for them.
enum class Type : std::uint8_t { float32 = 1, int64 = 7, boolean = 9 };

/// Writes a model of operator set 17, a node at a time.
class Builder {
 public:
  static constexpr std::string_view producer = "Palestra";
  /// In a shape: any number of sparse features.
  static constexpr std::int64_t any_length = -1;

  Builder();
  ~Builder();

  /// Each has the batch as its first axis, and then `shape`.
  Value input(const std::string& name, Type type, const Integers& shape);
  void output(const std::string& name, const Value& value, const Integers& shape);

  /// Constants. With no shape, a list has one axis.
  Value floats(std::span<const float> values, const Integers& shape = {}, const std::string& name = "");
  Value integers(const Integers& values, const Integers& shape = {});
  Value number(float value);

  using Attributes = std::map<std::string, std::variant<std::int64_t, Integers>>;
  Value node(const std::string& name, const std::vector<Value>& inputs, const Attributes& attributes = {});

  Value to_float(const Value& value) {
    return node("Cast", {value}, {{"to", static_cast<std::int64_t>(Type::float32)}});
  }
  /// 0 keeps an axis, and -1 takes what is left.
  Value reshape(const Value& value, const Integers& shape) { return node("Reshape", {value, integers(shape)}); }
  Value transpose(const Value& value, const Integers& axes) { return node("Transpose", {value}, {{"perm", axes}}); }
  Value unsqueeze(const Value& value, std::int64_t axis) { return node("Unsqueeze", {value, integers({axis})}); }
  Value sum(const Value& value, std::int64_t axis) {
    return node("ReduceSum", {value, integers({axis})}, {{"keepdims", 0}});
  }
  Value max(const Value& value, std::int64_t axis) {
    return node("ReduceMax", {value}, {{"axes", Integers{axis}}, {"keepdims", 0}});
  }
  Value clip(const Value& value, float least, float most) { return node("Clip", {value, number(least), number(most)}); }
  /// These four work on the last axis. `pad` takes a matrix, and adds zeros.
  Value slice(const Value& value, std::int64_t first, std::int64_t count);
  Value gather(const Value& value, const Integers& indices) {
    return node("Gather", {value, integers(indices)}, {{"axis", -1}});
  }
  Value join(const std::vector<Value>& values) { return node("Concat", values, {{"axis", -1}}); }
  Value pad(const Value& value, std::int64_t before, std::int64_t after) {
    return node("Pad", {value, integers({0, before, 0, after})});
  }

  void describe(const std::string& key, const std::string& text);
  std::string to_bytes() const;
  /// The `inputs` and the `outputs`, each with its `name`, `type` and `shape`.
  Json ports() const;

 private:
  Value new_name() { return "t" + std::to_string(++names_); }

  std::unique_ptr<pb::Model> model_;
  int names_ = 0;
};

/// Whether a file's bytes are a model that a `Builder` wrote.
bool is_our_model(std::string_view bytes);

}  // namespace palestra::onnx
