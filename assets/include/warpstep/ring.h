/* A doubly linked ring of nodes, through which list and the maps and sets iterate. Each item has a
 * node of its own, so references to it stay valid. One link without an item is the ring's end. */
#pragma once

#include <warpstep/storage.h>

namespace std
{

struct __link {
    __link *before, *after;

    void join_before(__link *next)
    {
        before = next->before, after = next;
        before->after = after->before = this;
    }

    void leave()
    {
        before->after = after;
        after->before = before;
    }
};

struct __ring : __link {
    __ring() { before = after = this; }
    __ring(const __ring &) = delete;
    __link *end() const { return (__link *)this; }

    /* This ring must be empty. */
    void take(__ring &other)
    {
        join_before(&other);
        other.leave();
        other.before = other.after = &other;
    }

    void swap(__ring &other)
    {
        __ring kept;
        kept.take(*this), take(other), other.take(kept);
    }
};

template <class Item, class Links = __link> struct __node : Links {
    Item item;
    template <class... Arguments>
    __node(Arguments &&...arguments) : item(std::forward<Arguments>(arguments)...)
    {
    }
};

/* `Item` is const where the item may not be changed. */
template <class Item, class Node> struct __ring_iterator {
    typedef bidirectional_iterator_tag iterator_category;
    typedef remove_const_t<Item> value_type;
    typedef ptrdiff_t difference_type;
    typedef __ring_iterator<const value_type, Node> Const;
    __link *at;

    operator Const() const { return {at}; }
    __forceinline__ Item &operator*() const { return ((Node *)at)->item; }
    __forceinline__ Item *operator->() const { return &((Node *)at)->item; }
    __ring_iterator &operator++() { return at = at->after, *this; }
    __ring_iterator &operator--() { return at = at->before, *this; }
    __ring_iterator operator++(int) { return {std::exchange(at, at->after)}; }
    __ring_iterator operator--(int) { return {std::exchange(at, at->before)}; }
    template <class I> bool operator==(__ring_iterator<I, Node> other) const
    {
        return at == other.at;
    }
    template <class I> bool operator!=(__ring_iterator<I, Node> other) const
    {
        return at != other.at;
    }
};

} // namespace std
