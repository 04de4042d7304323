// The shape of the tiny transformer, where its matrices lie, and its words.
#pragma once

#include <cstdio>

namespace model {

constexpr int vocab = 32;
constexpr int dim = 32;
constexpr int layers = 2;
constexpr int heads = 4;  // Of queries. They share one head of keys and values.
constexpr int head_size = 64;
constexpr int hidden = 64;
constexpr int page_size = 16;
constexpr int pages = 2;  // Of each layer's cache.
constexpr int context = pages * page_size;

// A matrix starts at weights + start / 8, and its scales at scales + start / 32.
struct Matrix {
  int start;
  int rows;
  int cols;

  constexpr int end() const { return start + rows * cols; }
};

struct Layer {
  Matrix qkv;  // Gives the four queries, then the key, then the value.
  Matrix mix;  // Takes attention's output back to `dim`.
  Matrix up;   // Gives the gates, then the values that they gate.
  Matrix down;
};

constexpr Layer layer_at(int start) {
  const Matrix qkv{start, (heads + 2) * head_size, dim};
  const Matrix mix{qkv.end(), dim, heads * head_size};
  const Matrix up{mix.end(), 2 * hidden, dim};
  return {qkv, mix, up, {up.end(), dim, hidden}};
}

constexpr Layer layer(int index) {
  return layer_at(index * layer_at(0).down.end());
}

// Gives the logits.
constexpr Matrix last{layer(layers - 1).down.end(), vocab, dim};

// Token 0 starts a text. Call this from host code, with tokens that lie on the host.
inline void print_text(const int* tokens, int count) {
  const char* const words[vocab] = {
      "<start>", "a",     "the",    ".",        "then",  "and",    "is",     "still",
      "tired",   "happy", "clever", "hungry",   "warp",  "thread", "block",  "kernel",
      "loads",   "finds", "steals", "borrows",  "huge",  "tiny",   "shared", "stale",
      "tile",    "page",  "float",  "register", "drops", "stores", "hides",  "transposes"};
  for (int index = 0; index < count; ++index) {
    const int token = tokens[index];
    printf(index == 0 || token == 3 ? "%s" : " %s",
           token >= 0 && token < vocab ? words[token] : "?");
  }
  printf("\n");
}

}  // namespace model
