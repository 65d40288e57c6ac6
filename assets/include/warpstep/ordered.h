/* What map and set share. Each item has a node of its own, so references to it stay valid. The
 * nodes form a ring for iterating, and a sorted array of them serves for searching. */
#pragma once

#include <functional>
#include <vector>
#include <warpstep/ring.h>

namespace std
{

/* The order of an unordered container. Keys that tie in it may still differ. */
template <class Hash, class Equal> struct __by_hash {
    Hash hash;
    Equal are_equal;
    template <class Key> bool operator()(const Key &a, const Key &b) const
    {
        return (size_t)hash(a) < (size_t)hash(b);
    }
};

template <class Less, class Key> bool __tied_keys_match(const Less &, const Key &, const Key &)
{
    return true;
}

template <class Hash, class Equal, class Key>
bool __tied_keys_match(const __by_hash<Hash, Equal> &order, const Key &a, const Key &b)
{
    return order.are_equal(a, b);
}

template <class Key, class Hash, class Equal>
using __any_order =
    conditional_t<!__is_class(Key) && __is_same(Hash, hash<Key>) && __is_same(Equal, equal_to<Key>),
                  less<Key>, __by_hash<Hash, Equal>>;

template <class, class, class, bool> class __known__("detail") __ordered;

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

    __ring_iterator<Item> find_from(__ring_iterator<Item> item, const Key &key) const
    {
        for (; item.at != ring && !is_less(key, key_of(*item)); ++item)
            if (__tied_keys_match(is_less, key, key_of(*item)))
                return item;
        return {ring};
    }

    __ring_iterator<Item> add(size_t index, __link *node)
    {
        node->join_before(nth(index).at);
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
    explicit __ordered(size_t buckets) : __ordered() {}
    __ordered(initializer_list<Item> list) : __ordered() { insert(list.begin(), list.end()); }
    template <class In> __ordered(In first, In last) : __ordered() { insert(first, last); }
    __ordered(const __ordered &other) : __ordered(other.is_less)
    {
        insert(other.begin(), other.end());
    }

    __ordered(__ordered &&other) : __ordered(other.is_less) { swap(other); }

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
        if constexpr (!__is_class(Less) || sizeof(Less) > 1)
            std::swap(is_less, other.is_less);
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
        iterator found = is_unique ? find(key) : end();
        if (found != end())
            return {found, std::next(found)};
        return {is_unique ? upper_bound(key) : lower_bound(key), upper_bound(key)};
    }
    size_t count(const Key &key) const
    {
        return is_unique ? find(key) != end() : rank(key, true) - rank(key, false);
    }
    void reserve(size_t size) { nodes.reserve(size); }

    iterator find(const Key &key) const { return find_from(lower_bound(key), key); }

    template <class... Arguments> auto emplace(Arguments &&...arguments)
    {
        auto *node = new __node<Item>(std::forward<Arguments>(arguments)...);
        size_t index = rank(key_of(node->item), !is_unique);
        if constexpr (!is_unique) {
            return add(index, node);
        } else if (iterator old = find_from(nth(index), key_of(node->item)); old != end()) {
            delete node;
            return std::make_pair(old, false);
        } else {
            return std::make_pair(add(index, node), true);
        }
    }

    auto insert(const Item &item) { return emplace(item); }
    auto insert(Item &&item) { return emplace(std::move(item)); }

    iterator insert(iterator hint, const Item &item)
    {
        static_assert(is_unique, "inserting at a hint among equal keys is not supported");
        return emplace(item).first;
    }

    template <class In> void insert(In first, In last)
    {
        for (; first != last; ++first)
            insert(*first);
    }

    iterator erase(iterator where)
    {
        size_t index = rank(key_of(*where), false);
        while (nodes.at(index) != where.at)
            index++;
        where.at->leave();
        delete (__node<Item> *)where.at;
        nodes.erase(nodes.begin() + index);
        return nth(index);
    }

    iterator erase(iterator first, iterator last)
    {
        while (first != last)
            first = erase(first);
        return last;
    }

    size_t erase(const Key &key)
    {
        size_t erased = count(key);
        iterator item = find(key);
        for (size_t i = 0; i < erased; i++)
            item = erase(item);
        return erased;
    }

    void clear()
    {
        for (__link *node : nodes)
            delete (__node<Item> *)node;
        nodes.clear();
        *ring = {ring, ring};
    }

    bool operator==(const __ordered &other) const
    {
        for (iterator item = begin(), twin = other.begin(); size() == other.size() && item != end();
             ++item, ++twin)
            if (iterator found = is_unique ? other.find(key_of(*item)) : twin;
                found == other.end() || !(*found == *item))
                return false;
        return size() == other.size();
    }

    bool operator<(const __ordered &other) const
    {
        return std::lexicographical_compare(begin(), end(), other.begin(), other.end());
    }

    __OTHER_COMPARISONS(__ordered)
};

} // namespace std
