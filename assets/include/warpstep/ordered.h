/* The index of map and set: a treap (Seidel and Aragon, 1996). It is a search tree by key and a
 * heap by random priority, which keeps it about log(n) deep. */
#pragma once

#include <warpstep/keyed.h>

namespace std
{

struct __branch : __link {
    __branch *parent, *children[2];
    unsigned priority;
};

class __treap
{
    unsigned seed = 1;

    __branch *&slot_of(__branch *node)
    {
        return node->parent ? node->parent->children[node->parent->children[1] == node] : root;
    }

    /* Swaps a node with its parent, and keeps the order of the keys. */
    void rotate_up(__branch *node)
    {
        __branch *parent = node->parent;
        int side = parent->children[1] == node;
        slot_of(parent) = node;
        node->parent = parent->parent;
        if ((parent->children[side] = node->children[!side]))
            parent->children[side]->parent = parent;
        node->children[!side] = parent;
        parent->parent = node;
    }

protected:
    __ring ring;
    __branch *root = nullptr;
    size_t node_count = 0;

    /* Of two neighbours, one always has room for a child between them. */
    void link_before(__link *next, __branch *node)
    {
        bool goes_right = next == &ring || ((__branch *)next)->children[0];
        node->parent = root ? (__branch *)(goes_right ? next->before : next) : nullptr;
        (root ? node->parent->children[goes_right] : root) = node;
        node->children[0] = node->children[1] = nullptr;
        seed ^= seed << 13, seed ^= seed >> 17, seed ^= seed << 5;
        node->priority = seed;
        while (node->parent && node->parent->priority < node->priority)
            rotate_up(node);
        node->join_before(next);
        node_count++;
    }

    void remove(__branch *node)
    {
        __branch **children = node->children;
        while (children[0] || children[1])
            rotate_up(children[!children[0] ||
                               (children[1] && children[1]->priority > children[0]->priority)]);
        slot_of(node) = nullptr;
        node->leave();
        node_count--;
    }

    void swap_trees(__treap &other)
    {
        ring.swap(other.ring);
        std::swap(root, other.root);
        std::swap(node_count, other.node_count);
        std::swap(seed, other.seed);
    }

    /* Only a hash table makes room ahead. */
    void start_with_room(size_t) {}
    void keep_room_for(size_t) {}
    void make_room(size_t) {}
};

template <class Key, class Item, class Less> class __ordered : public __treap
{
    mutable Less is_less;

    static __forceinline__ const Key &key_at(__link *node)
    {
        return std::__key_of<Key>(((Node *)node)->item);
    }

    template <bool skips_equals, class K> __link *search(const K &key) const
    {
        __link *found = ring.end();
        for (__branch *node = root; node;) {
            bool is_before =
                skips_equals ? !is_less(key, key_at(node)) : is_less(key_at(node), key);
            found = is_before ? found : node;
            node = node->children[is_before];
        }
        return found;
    }

public:
    typedef Less Setting;
    typedef Key key_type;
    typedef Item value_type;
    typedef __node<Item, __branch> Node;
    static constexpr bool is_ordered = true;

    __ordered() : is_less() {}
    explicit __ordered(const Less &is_less) : is_less(is_less) {}
    ~__ordered() { clear(); }
    Less key_comp() const { return is_less; }

    /* From the last to the first, as with g++. */
    void clear()
    {
        for (; node_count; node_count--) {
            __link *node = ring.before;
            node->leave();
            delete (Node *)node;
        }
        root = nullptr;
    }

protected:
    const Less &settings() const { return is_less; }
    template <class K> __link *first_not_below(const K &key) const { return search<false>(key); }
    template <class K> __link *first_above(const K &key) const { return search<true>(key); }
    template <class K> pair<__link *, __link *> equals(const K &key) const
    {
        return {first_not_below(key), first_above(key)};
    }

    template <class K> __link *first_equal(const K &key) const
    {
        __link *found = first_not_below(key);
        return found == &ring || is_less(key, key_at(found)) ? ring.end() : found;
    }

    /* Gives the node, or the one that already has its key. Among equal keys it goes last, or as
     * near as it can to just before `hint`. */
    template <bool is_unique> __link *add_node(Node *node, __link *hint)
    {
        const Key &key = key_at(node);
        __link *next = first_above(key);
        if (is_unique && next->before != &ring && !is_less(key_at(next->before), key))
            return next->before;
        if (!is_unique && hint && hint != &ring && !is_less(key, key_at(hint)))
            next = is_less(key_at(hint), key) ? first_not_below(key) : hint;
        link_before(next, node);
        return node;
    }

    void copy_nodes(const __ordered &other)
    {
        for (__link *node = other.ring.after; node != &other.ring; node = node->after)
            link_before(&ring, new Node(std::as_const(((Node *)node)->item)));
    }

    void swap_nodes(__ordered &other)
    {
        swap_trees(other);
        std::__swap_functions(is_less, other.is_less);
    }
};

} // namespace std
