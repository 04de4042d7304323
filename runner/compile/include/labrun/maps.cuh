// Stands in for <map>, <set> and their unordered kin. Each is a linked list, so references stay
// valid.
#pragma once

#include <labrun/algorithm.cuh>

namespace labrun_prelude {

// With `Less` void, the entries stay in the order they came in.
template <class Key, class Entry, class Less>
class KeyedList {
  struct Node {
    Entry entry;
    Node* next;
  };

 public:
  using key_type = Key;
  using value_type = Entry;

  struct iterator {
    Node* node;

    Entry& operator*() const { return node->entry; }
    Entry* operator->() const { return &node->entry; }
    iterator& operator++() { return *this = {node->next}; }
    iterator operator++(int) { return {std::exchange(node, node->next)}; }
    bool operator==(iterator other) const { return node == other.node; }
    bool operator!=(iterator other) const { return node != other.node; }
  };
  using const_iterator = iterator;

  KeyedList() = default;
  KeyedList(std::initializer_list<Entry> entries) { insert(entries.begin(), entries.end()); }
  KeyedList(const KeyedList& other) { insert(other.begin(), other.end()); }
  KeyedList& operator=(KeyedList other) {
    std::swap(first_, other.first_);
    return *this;
  }
  ~KeyedList() { clear(); }

  iterator begin() const { return {first_}; }
  iterator end() const { return {nullptr}; }
  bool empty() const { return first_ == nullptr; }
  size_t size() const { return std::distance(begin(), end()); }
  size_t count(const Key& key) const { return find(key) != end(); }
  iterator find(const Key& key) const {
    Node* const node = *const_cast<KeyedList*>(this)->link_to(key);
    return {holds(node, key) ? node : nullptr};
  }

  std::pair<iterator, bool> insert(Entry entry) {
    Node** const link = link_to(key_of(entry));
    const bool is_new = !holds(*link, key_of(entry));
    if (is_new) {
      *link = new Node{std::move(entry), *link};
    }
    return {iterator{*link}, is_new};
  }
  template <class It>
  void insert(It first, It last) {
    for (; first != last; ++first) {
      insert(*first);
    }
  }
  template <class... Arguments>
  std::pair<iterator, bool> emplace(Arguments&&... arguments) {
    return insert(Entry(std::forward<Arguments>(arguments)...));
  }

  size_t erase(const Key& key) {
    Node** const link = link_to(key);
    if (!holds(*link, key)) {
      return 0;
    }
    delete std::exchange(*link, (*link)->next);
    return 1;
  }
  void clear() {
    while (first_ != nullptr) {
      delete std::exchange(first_, first_->next);
    }
  }

 private:
  static const Key& key_of(const Entry& entry) {
    if constexpr (std::is_same_v<Key, Entry>) {
      return entry;
    } else {
      return entry.first;
    }
  }

  static bool comes_before(const Key& a, const Key& b) {
    if constexpr (std::is_void_v<Less>) {
      return !(a == b);
    } else {
      return Less()(a, b);
    }
  }

  static bool holds(const Node* node, const Key& key) {
    return node != nullptr && !comes_before(key, key_of(node->entry));
  }

  Node** link_to(const Key& key) {
    Node** link = &first_;
    while (*link != nullptr && comes_before(key_of((*link)->entry), key)) {
      link = &(*link)->next;
    }
    return link;
  }

  Node* first_ = nullptr;
};

template <class Key, class Value, class Less>
struct Map : KeyedList<Key, std::pair<const Key, Value>, Less> {
  using mapped_type = Value;
  using KeyedList<Key, std::pair<const Key, Value>, Less>::KeyedList;

  Value& operator[](const Key& key) {
    const auto found = this->find(key);
    return (found != this->end() ? found : this->emplace(key, Value()).first)->second;
  }
  Value& at(const Key& key) const {
    if (this->count(key) == 0) {
      labrun_throw("map::at");
    }
    return this->find(key)->second;
  }
};

}  // namespace labrun_prelude

namespace std {

template <class Key, class Value, class Less = less<>>
struct map : labrun_prelude::Map<Key, Value, Less> {
  using labrun_prelude::Map<Key, Value, Less>::Map;
};
template <class Key, class Value>
struct unordered_map : labrun_prelude::Map<Key, Value, void> {
  using labrun_prelude::Map<Key, Value, void>::Map;
};
template <class Key, class Less = less<>>
struct set : labrun_prelude::KeyedList<Key, Key, Less> {
  using labrun_prelude::KeyedList<Key, Key, Less>::KeyedList;
};
template <class Key>
struct unordered_set : labrun_prelude::KeyedList<Key, Key, void> {
  using labrun_prelude::KeyedList<Key, Key, void>::KeyedList;
};

}  // namespace std
