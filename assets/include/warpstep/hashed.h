/* The index of the unordered containers: a hash table. A bucket's nodes lie together in the ring,
 * and the table points to the first of them. It grows when g++'s does, to the same sizes, and puts
 * a node where that one puts it, so a program prints its items in the same order. */
#pragma once

#include <vector>
#include <warpstep/keyed.h>

namespace std
{

struct __hashed_link : __link {
    size_t hash;
};

class __hash_table
{
    vector<__hashed_link *> buckets; /* Empty while there is one bucket and no item. */
    size_t limit = 0;                /* The most items before the table is looked at again. */
    float most_load = 1;

    /* The bucket counts that g++ 12 chooses. */
    static size_t prime_from(size_t least)
    {
        static const unsigned primes[] = {
            2,         3,         5,         7,        11,       13,       17,       19,
            23,        29,        31,        37,       41,       43,       47,       53,
            59,        61,        67,        71,       73,       79,       83,       89,
            97,        103,       109,       113,      127,      137,      139,      149,
            157,       167,       179,       193,      199,      211,      227,      241,
            257,       277,       293,       313,      337,      359,      383,      409,
            439,       467,       503,       541,      577,      619,      661,      709,
            761,       823,       887,       953,      1031,     1109,     1193,     1289,
            1381,      1493,      1613,      1741,     1879,     2029,     2179,     2357,
            2549,      2753,      2971,      3209,     3469,     3739,     4027,     4349,
            4703,      5087,      5503,      5953,     6427,     6949,     7517,     8123,
            8783,      9497,      10273,     11113,    12011,    12983,    14033,    15173,
            16411,     17749,     19183,     20753,    22447,    24281,    26267,    28411,
            30727,     33223,     35933,     38873,    42043,    45481,    49201,    53201,
            57557,     62233,     67307,     72817,    78779,    85229,    92203,    99733,
            107897,    116731,    126271,    136607,   147793,   159871,   172933,   187091,
            202409,    218971,    236897,    256279,   277261,   299951,   324503,   351061,
            379787,    410857,    444487,    480881,   520241,   562841,   608903,   658753,
            712697,    771049,    834181,    902483,   976369,   1056323,  1142821,  1236397,
            1337629,   1447153,   1565659,   1693859,  1832561,  1982627,  2144977,  2320627,
            2510653,   2716249,   2938679,   3179303,  3439651,  3721303,  4026031,  4355707,
            4712381,   5098259,   5515729,   5967347,  6456007,  6984629,  7556579,  8175383,
            8844859,   9569143,   10352717,  11200489, 12117689, 13109983, 14183539, 15345007,
            16601593,  17961079,  19431899,  21023161, 22744717, 24607243, 26622317, 28802401,
            31160981,  33712729,  36473443,  39460231, 42691603, 46187573, 49969847, 54061849,
            58488943,  63278561,  68460391,  74066549, 80131819, 86693767, 93793069, 101473717,
            109783337, 118773397, 128499677, 139022417};
        for (unsigned prime : primes)
            if (prime >= least)
                return prime;
        throw bad_alloc();
    }

    size_t choose_size(size_t least)
    {
        size_t size = least ? prime_from(least) : 1;
        limit = least ? size * (double)most_load : limit;
        return size;
    }

    size_t buckets_for(size_t items) const { return ceil(items / (double)most_load); }

    void resize(size_t size)
    {
        vector<__hashed_link *>(size).swap(buckets);
        __ring old;
        old.take(ring);
        for (__hashed_link *previous = nullptr, *node; old.after != &old; previous = node) {
            node = (__hashed_link *)old.after;
            node->leave();
            if (keeps_runs && previous && previous->hash % size == node->hash % size)
                node->join_before(previous->after);
            else
                lead_bucket(node);
        }
    }

    /* A bucket that was empty goes before all others. */
    void lead_bucket(__hashed_link *node)
    {
        __hashed_link *&first = buckets[node->hash % buckets.size()];
        node->join_before(first ? first : ring.after);
        first = node;
    }

public:
    size_t bucket_count() const { return buckets.empty() ? 1 : buckets.size(); }
    float load_factor() const { return (float)node_count / bucket_count(); }
    float max_load_factor() const { return most_load; }
    void max_load_factor(float load) { most_load = load, limit = 0; }
    void reserve(size_t items) { rehash(buckets_for(items)); }

    void rehash(size_t least)
    {
        size_t old_limit = limit, size = choose_size(std::max(buckets_for(node_count + 1), least));
        if (size != bucket_count())
            resize(size);
        else
            limit = old_limit;
    }

    size_t bucket_size(size_t index) const
    {
        size_t size = 0;
        for (__hashed_link *node = first_in_bucket(index); node; node = next_in_bucket(node))
            size++;
        return size;
    }

protected:
    __ring ring;
    size_t node_count = 0;
    bool keeps_runs = false; /* Keys may be equal, and those must stay together and in order. */

    __hashed_link *first_in_bucket(size_t hash) const
    {
        return node_count ? buckets[hash % buckets.size()] : nullptr;
    }

    __hashed_link *next_in_bucket(__hashed_link *node) const
    {
        __hashed_link *next = (__hashed_link *)node->after;
        return node->after != &ring && next->hash % buckets.size() == node->hash % buckets.size()
                   ? next
                   : nullptr;
    }

    void start_with_buckets(size_t least)
    {
        if (least > buckets.size())
            resize(choose_size(least));
    }

    void start_with_room(size_t items) { start_with_buckets(buckets_for(items)); }

    void keep_room_for(size_t items)
    {
        if (bucket_count() < buckets_for(items))
            rehash(buckets_for(items));
    }

    void make_room(size_t more)
    {
        if (!more || node_count + more <= limit)
            return;
        double least = std::max<size_t>(node_count + more, limit ? 0 : 11) / (double)most_load;
        if (least >= bucket_count())
            resize(choose_size(std::max((size_t)least + 1, 2 * bucket_count())));
        else
            limit = bucket_count() * (double)most_load;
    }

    /* Before or after a node with the same key, if there is one. */
    void link(__hashed_link *node, __hashed_link *twin, bool goes_after)
    {
        if (buckets.empty())
            resize(1);
        if (!twin || (!goes_after && twin == first_in_bucket(node->hash)))
            lead_bucket(node);
        else
            node->join_before(goes_after ? twin->after : twin);
        node_count++;
    }

    void remove(__hashed_link *node)
    {
        __hashed_link *&first = buckets[node->hash % buckets.size()];
        if (first == node)
            first = next_in_bucket(node);
        node->leave();
        node_count--;
    }

    void copy_size(const __hash_table &other)
    {
        buckets.assign(other.buckets.size(), nullptr);
        limit = other.limit, most_load = other.most_load, keeps_runs = other.keeps_runs;
    }

    void append(__hashed_link *node)
    {
        __hashed_link *&first = buckets[node->hash % buckets.size()];
        first = first ? first : node;
        node->join_before(&ring);
        node_count++;
    }

    void swap_tables(__hash_table &other)
    {
        ring.swap(other.ring);
        buckets.swap(other.buckets);
        std::swap(node_count, other.node_count);
        std::swap(limit, other.limit);
        std::swap(most_load, other.most_load);
        std::swap(keeps_runs, other.keeps_runs);
    }
};

template <class Key, class Item, class Hash, class Equal> class __hashed : public __hash_table
{
    struct Functions {
        Hash hash;
        Equal are_equal;
    } functions;

    static __forceinline__ const Key &key_at(__link *node)
    {
        return std::__key_of<Key>(((Node *)node)->item);
    }

    __hashed_link *search(const Key &key, size_t hash) const
    {
        __hashed_link *node = first_in_bucket(hash);
        while (node && !(node->hash == hash && functions.are_equal(key, key_at(node))))
            node = next_in_bucket(node);
        return node;
    }

public:
    typedef size_t Setting;
    typedef Key key_type;
    typedef Item value_type;
    typedef __node<Item, __hashed_link> Node;
    static constexpr bool is_ordered = false;

    __hashed() : functions() {}
    explicit __hashed(const Functions &functions) : functions(functions) {}

    explicit __hashed(size_t buckets, const Hash &hash = Hash(), const Equal &are_equal = Equal())
        : functions{hash, are_equal}
    {
        start_with_buckets(buckets);
    }

    ~__hashed()
    {
        for (__link *node = ring.after; node != &ring;)
            delete (Node *)std::exchange(node, node->after);
    }

    Hash hash_function() const { return functions.hash; }
    size_t bucket(const Key &key) const { return functions.hash(key) % bucket_count(); }

    void clear()
    {
        while (node_count) {
            Node *node = (Node *)ring.after;
            remove(node);
            delete node;
        }
    }

protected:
    const Functions &settings() const { return functions; }

    __link *first_equal(const Key &key) const
    {
        __link *found = search(key, functions.hash(key));
        return found ? found : ring.end();
    }

    pair<__link *, __link *> equals(const Key &key) const
    {
        __link *first = first_equal(key), *last = first;
        while (last != &ring && functions.are_equal(key, key_at(last)))
            last = last->after;
        return {first, last};
    }

    /* Gives the node, or the one that already has its key. Among equal keys it goes first, or after
     * `hint`. In a small table of strings, g++ takes the first equal key as the hint. */
    template <bool is_unique> __link *add_node(Node *node, __link *hint)
    {
        const Key &key = key_at(node);
        node->hash = functions.hash(key);
        if constexpr (is_unique) {
            if (__link *found = search(key, node->hash))
                return found;
            make_room(1);
            link(node, nullptr, false);
        } else {
            keeps_runs = true;
            bool has_hint = hint && hint != &ring && functions.are_equal(key, key_at(hint));
            bool is_small = __is_same(Hash, hash<string>) && node_count <= 20;
            make_room(1);
            link(node, has_hint ? (Node *)hint : search(key, node->hash), has_hint || is_small);
        }
        return node;
    }

    void copy_nodes(const __hashed &other)
    {
        copy_size(other);
        for (__link *at = other.ring.after; at != &other.ring; at = at->after) {
            Node *node = new Node(std::as_const(((Node *)at)->item));
            node->hash = ((Node *)at)->hash;
            append(node);
        }
    }

    void swap_nodes(__hashed &other)
    {
        swap_tables(other);
        std::__swap_functions(functions, other.functions);
    }
};

} // namespace std
