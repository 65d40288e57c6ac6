/* A doubly linked ring of nodes, for list, map and set. One link without an item is its end. */
#pragma once

#include <iterator>

namespace std
{

struct __link {
    __link *before, *after;

    void join_before(__link *next)
    {
        *this = {next->before, next};
        before->after = after->before = this;
    }

    void leave()
    {
        before->after = after;
        after->before = before;
    }
};

template <class Item> struct __node : __link {
    Item item;
    template <class... Arguments>
    __node(Arguments &&...arguments) : item(std::forward<Arguments>(arguments)...)
    {
    }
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

} // namespace std
