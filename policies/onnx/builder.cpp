#include "policies/onnx/builder.hpp"

#include <nlohmann/json.hpp>
#include <onnx_model.pb.h>

#include "policies/policy.hpp"

namespace palestra::onnx {
namespace {

constexpr int ir_version = 8;
constexpr int operator_set = 17;

void declare(pb::Port& port, const std::string& name, Type type, const Integers& shape) {
  port.set_name(name);
  pb::Port::TensorType& tensor = *port.mutable_type()->mutable_tensor();
  tensor.set_element_type(static_cast<int>(type));
  tensor.mutable_shape()->add_dimensions()->set_symbol("batch");
  for (const std::int64_t size : shape) {
    pb::Port::Dimension& dimension = *tensor.mutable_shape()->add_dimensions();
    size == Builder::any_length ? dimension.set_symbol("features") : dimension.set_size(size);
  }
}

pb::Tensor& add_constant(pb::Model& model, const std::string& name, Type type, const Integers& shape) {
  pb::Tensor& tensor = *model.mutable_graph()->add_initializers();
  tensor.set_name(name);
  tensor.set_element_type(static_cast<int>(type));
  tensor.mutable_shape()->Assign(shape.begin(), shape.end());
  return tensor;
}

Json described(const google::protobuf::RepeatedPtrField<pb::Port>& ports) {
  static const std::map<Type, std::string> names = {
      {Type::float32, "float32"}, {Type::int64, "int64"}, {Type::boolean, "bool"}};
  Json list = Json::array();
  for (const pb::Port& port : ports) {
    Json shape = Json::array();
    for (const auto& dimension : port.type().tensor().shape().dimensions())
      shape.push_back(dimension.has_symbol() ? Json(dimension.symbol()) : Json(dimension.size()));
    list.push_back({{"name", port.name()},
                    {"type", names.at(static_cast<Type>(port.type().tensor().element_type()))},
                    {"shape", shape}});
  }
  return list;
}

}  // namespace

Builder::Builder() : model_(std::make_unique<pb::Model>()) {
  model_->set_ir_version(ir_version);
  model_->set_producer_name(producer);
  model_->set_producer_version(Policy::own_version());
  model_->add_operator_sets()->set_version(operator_set);
  model_->mutable_graph()->set_name("policy");
}

Builder::~Builder() = default;

Value Builder::input(const std::string& name, Type type, const Integers& shape) {
  declare(*model_->mutable_graph()->add_inputs(), name, type, shape);
  return name;
}

void Builder::output(const std::string& name, const Value& value, const Integers& shape) {
  node("Identity", {value});
  model_->mutable_graph()->mutable_nodes()->rbegin()->set_outputs(0, name);
  declare(*model_->mutable_graph()->add_outputs(), name, Type::float32, shape);
}

Value Builder::floats(std::span<const float> values, const Integers& shape, const std::string& name) {
  pb::Tensor& tensor = add_constant(*model_, name.empty() ? new_name() : name, Type::float32,
                                    shape.empty() ? Integers{std::ssize(values)} : shape);
  tensor.mutable_floats()->Assign(values.begin(), values.end());
  return tensor.name();
}

Value Builder::integers(const Integers& values, const Integers& shape) {
  pb::Tensor& tensor =
      add_constant(*model_, new_name(), Type::int64, shape.empty() ? Integers{std::ssize(values)} : shape);
  tensor.mutable_integers()->Assign(values.begin(), values.end());
  return tensor.name();
}

Value Builder::number(float value) {
  pb::Tensor& tensor = add_constant(*model_, new_name(), Type::float32, {});
  tensor.add_floats(value);
  return tensor.name();
}

Value Builder::node(const std::string& name, const std::vector<Value>& inputs, const Attributes& attributes) {
  pb::Node& added = *model_->mutable_graph()->add_nodes();
  added.set_operator_name(name);
  added.mutable_inputs()->Assign(inputs.begin(), inputs.end());
  added.add_outputs(new_name());
  for (const auto& [key, value] : attributes) {
    pb::Node::Attribute& attribute = *added.add_attributes();
    attribute.set_name(key);
    if (const auto* list = std::get_if<Integers>(&value)) {
      attribute.set_type(pb::Node::Attribute::INTS);
      attribute.mutable_integers()->Assign(list->begin(), list->end());
    } else {
      attribute.set_type(pb::Node::Attribute::INT);
      attribute.set_integer(std::get<std::int64_t>(value));
    }
  }
  return added.outputs(0);
}

Value Builder::slice(const Value& value, std::int64_t first, std::int64_t count) {
  return node("Slice", {value, integers({first}), integers({first + count}), integers({-1})});
}

void Builder::describe(const std::string& key, const std::string& text) {
  pb::Model::Property& property = *model_->add_metadata();
  property.set_key(key);
  property.set_value(text);
}

std::string Builder::to_bytes() const { return model_->SerializeAsString(); }

Json Builder::ports() const {
  return {{"inputs", described(model_->graph().inputs())}, {"outputs", described(model_->graph().outputs())}};
}

bool is_our_model(std::string_view bytes) {
  pb::Model model;
  return model.ParseFromString(bytes) && model.producer_name() == Builder::producer;
}

}  // namespace palestra::onnx
