#include "course/products.h"

#include "support/lists.h"

namespace labrun {
namespace {

// Shapes are compared as they are written, since the sizes of a square case would hide a transpose.
Product fitted(Product product, const std::vector<Argument>& buffers, const YamlValue& blamed) {
  using Shape = std::vector<std::string>;
  const auto shape_of = [&](std::size_t index) {
    if (index >= buffers.size() || buffers[index].shape.size() != 2) {
      blamed.fail("cuBLAS needs three matrices, each with a shape of two sizes.");
    }
    return Shape{buffers[index].shape[0].text(), buffers[index].shape[1].text()};
  };
  const Shape a = shape_of(product.a);
  const Shape b = shape_of(product.b);
  const Shape c = shape_of(product.c);
  product.b_transposed = b != Shape{a[1], c[1]};
  if (a[0] != c[0] || (product.b_transposed && b != Shape{c[1], a[1]})) {
    blamed.fail("cuBLAS needs the shapes [M, K], then [K, N] or [N, K], then [M, N].");
  }
  if (buffers[product.c].role == BufferRole::input) {
    blamed.fail("cuBLAS writes the third matrix, so it cannot be an input.");
  }
  return product;
}

}  // namespace

std::vector<Product> read_products(const YamlValue& grader, const Problem& problem) {
  const std::vector<Argument> buffers = buffers_of(problem);
  const YamlValue* const listed = grader.find("products");
  if (listed == nullptr) {
    return {fitted({}, buffers, grader.at("baseline"))};
  }
  if (listed->is_empty()) {
    return {};
  }
  const std::vector<std::string> names = mapped(buffers, &Argument::name);
  std::vector<Product> products;
  for (const YamlValue& item : listed->items()) {
    const auto& matrices = item.items();
    if (matrices.size() != 3) {
      item.fail("expected three names, as in [A, B, C].");
    }
    products.push_back(
        fitted({matrices[0].one_of(names), matrices[1].one_of(names), matrices[2].one_of(names)},
               buffers, item));
  }
  return products;
}

}  // namespace labrun
