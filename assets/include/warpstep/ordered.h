/* What map and set share. Each item has a node of its own, so references to it stay valid. The
 * nodes form a ring for iterating, and a sorted array of them serves for searching. */
#pragma once

#include <functional>
#include <vector>

namespace std
{

struct __link {
    __link *before, *after;
};

template <class Item> struct __node : __link {
    Item item;
    __node(Item item) : item(std::move(item)) {}
};

template <class Item> struct __ring_iterator {
    __link *at;

    Item &operator*() const { return ((__node<Item> *)at)->item; }
    Item *operator->() const { return &**this; }
    __ring_iterator &operator++() { return *this = {at->after}; }
    __ring_iterator &operator--() { return *this = {at->before}; }
    __ring_iterator operator++(int) { return {std::exchange(at, at->after)}; }
    __ring_iterator operator--(int) { return {std::exchange(at, at->before)}; }
    bool operator==(__ring_iterator other) const { return at == other.at; }
    bool operator!=(__ring_iterator other) const { return at != other.at; }
};

template <class Key, class Item, class Less, bool is_unique> class __ordered
{
    vector<__link *> nodes;
    __link *ring = new __link;
    Less is_less;

    static const Key &key_of(const Item &item)
    {
        if constexpr (__is_same(Key, Item))
            return item;
        else
            return item.first;
    }

    /* How many items come before `key`; with `past_equals`, before what follows it. */
    size_t rank(const Key &key, bool past_equals) const
    {
        size_t low = 0, high = size();
        while (low < high) {
            size_t middle = (low + high) / 2;
            const Key &other = key_of(*nth(middle));
            if (past_equals ? !is_less(key, other) : is_less(other, key))
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    __ring_iterator<Item> nth(size_t index) const { return {index < size() ? nodes[index] : ring}; }

    __ring_iterator<Item> add(size_t index, Item item)
    {
        __link *node = new __node<Item>(std::move(item)), *after = nth(index).at;
        *node = {after->before, after};
        node->before->after = after->before = node;
        nodes.push_back(node);
        memmove(nodes.data() + index + 1, nodes.data() + index, (size() - index - 1) * sizeof node);
        nodes[index] = node;
        return {node};
    }

public:
    typedef Key key_type;
    typedef Item value_type;
    typedef __ring_iterator<Item> iterator, const_iterator;
    typedef std::reverse_iterator<iterator> reverse_iterator;

    explicit __ordered(Less is_less) : is_less(is_less) { *ring = {ring, ring}; }
    __ordered() : __ordered(Less()) {}
    __ordered(initializer_list<Item> list) : __ordered() { insert(list.begin(), list.end()); }
    template <class In> __ordered(In first, In last) : __ordered() { insert(first, last); }
    __ordered(const __ordered &other) : __ordered(other.is_less)
    {
        insert(other.begin(), other.end());
    }

    ~__ordered()
    {
        clear();
        delete ring;
    }

    __ordered &operator=(__ordered other)
    {
        swap(other);
        return *this;
    }

    void swap(__ordered &other)
    {
        nodes.swap(other.nodes);
        std::swap(ring, other.ring);
    }

    size_t size() const { return nodes.size(); }
    bool empty() const { return nodes.empty(); }
    iterator begin() const { return {ring->after}; }
    iterator end() const { return {ring}; }
    iterator cbegin() const { return begin(); }
    iterator cend() const { return end(); }
    reverse_iterator rbegin() const { return reverse_iterator(end()); }
    reverse_iterator rend() const { return reverse_iterator(begin()); }
    iterator lower_bound(const Key &key) const { return nth(rank(key, false)); }
    iterator upper_bound(const Key &key) const { return nth(rank(key, true)); }
    pair<iterator, iterator> equal_range(const Key &key) const
    {
        return {lower_bound(key), upper_bound(key)};
    }
    size_t count(const Key &key) const { return rank(key, true) - rank(key, false); }
    void reserve(size_t size) { nodes.reserve(size); }

    iterator find(const Key &key) const
    {
        iterator found = lower_bound(key);
        return found == end() || is_less(key, key_of(*found)) ? end() : found;
    }

    auto insert(Item item)
    {
        size_t index = rank(key_of(item), true);
        if constexpr (!is_unique)
            return add(index, std::move(item));
        else if (index && !is_less(key_of(*nth(index - 1)), key_of(item)))
            return std::make_pair(nth(index - 1), false);
        else
            return std::make_pair(add(index, std::move(item)), true);
    }

    template <class In> void insert(In first, In last)
    {
        for (; first != last; ++first)
            insert(*first);
    }

    template <class... Arguments> auto emplace(Arguments &&...arguments)
    {
        return insert(Item(std::forward<Arguments>(arguments)...));
    }

    iterator erase(iterator where)
    {
        size_t index = rank(key_of(*where), false);
        while (nodes.at(index) != where.at)
            index++;
        where.at->before->after = where.at->after;
        where.at->after->before = where.at->before;
        delete (__node<Item> *)where.at;
        nodes.erase(nodes.begin() + index);
        return nth(index);
    }

    size_t erase(const Key &key)
    {
        size_t index = rank(key, false), erased = count(key);
        for (size_t i = 0; i < erased; i++)
            erase(nth(index));
        return erased;
    }

    void clear()
    {
        for (__link *node : nodes)
            delete (__node<Item> *)node;
        nodes.clear();
        *ring = {ring, ring};
    }

    __SEQUENCE_COMPARISONS(__ordered)
};

} // namespace std
