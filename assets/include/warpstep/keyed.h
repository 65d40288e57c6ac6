/* What all maps and sets share. An `Index` keeps the nodes in a ring, and finds them by key: it is
 * a tree (ordered.h) or a hash table (hashed.h). */
#pragma once

#include <functional>
#include <vector>
#include <warpstep/ring.h>

namespace std
{

template <class Key, class Item> __forceinline__ const Key &__key_of(const Item &item)
{
    if constexpr (__is_same(Key, Item))
        return item;
    else
        return item.first;
}

/* A lambda cannot be assigned to, so these are made anew. */
template <class F> void __swap_functions(F &a, F &b)
{
    F kept(std::move(a));
    a.~F(), new (&a) F(std::move(b));
    b.~F(), new (&b) F(std::move(kept));
}

template <class Index, bool is_unique> class __keyed : public Index
{
protected:
    typedef typename Index::key_type Key;
    typedef typename Index::value_type Item;
    typedef typename Index::Node Node;

    /* A node that is ended again unless the index takes it. */
    struct Candidate {
        Node *node;
        ~Candidate() { delete node; }
    };

public:
    typedef __ring_iterator<const Item, Node> const_iterator;
    typedef __ring_iterator<conditional_t<__is_same(Key, Item), const Item, Item>, Node> iterator;
    typedef size_t size_type;
    typedef void __swaps_cheaply;
    __REVERSE_MEMBERS

    __keyed(const __keyed &other) : Index(other.settings()) { this->copy_nodes(other); }
    __keyed(__keyed &&other) noexcept : Index(other.settings()) { this->swap_nodes(other); }
    template <class... Settings>
    __keyed(__in_place, const Settings &...settings) : Index(settings...)
    {
    }

    __keyed &operator=(const __keyed &other) { return *this = __keyed(other); }
    __keyed &operator=(__keyed &&other) { return __keyed(std::move(other)).swap(*this), *this; }
    void swap(__keyed &other) { this->swap_nodes(other); }

    size_t size() const { return this->node_count; }
    bool empty() const { return size() == 0; }
    iterator begin() { return {this->ring.after}; }
    iterator end() { return {this->ring.end()}; }
    const_iterator begin() const { return {this->ring.after}; }
    const_iterator end() const { return {this->ring.end()}; }
    const_iterator cbegin() const { return begin(); }
    const_iterator cend() const { return end(); }

    /* A comparison such as less<> is given the key as it is, of whatever type. */
#define __IF_TRANSPARENT \
    template <class K, class I = Index, class = typename I::Setting::is_transparent>
#define __LOOKUP(name, Result, ConstResult, search)               \
    Result name(const Key &key) { return search; }                \
    ConstResult name(const Key &key) const { return search; }     \
    __IF_TRANSPARENT Result name(const K &key) { return search; } \
    __IF_TRANSPARENT ConstResult name(const K &key) const { return search; }

    typedef pair<iterator, iterator> Range;
    typedef pair<const_iterator, const_iterator> ConstRange;
    __LOOKUP(find, iterator, const_iterator, iterator{this->first_equal(key)})
    __LOOKUP(lower_bound, iterator, const_iterator, iterator{this->first_not_below(key)})
    __LOOKUP(upper_bound, iterator, const_iterator, iterator{this->first_above(key)})
    __LOOKUP(equal_range, Range, ConstRange, range_of(key))
    __LOOKUP(count, size_t, size_t, count_of(key))

    template <class... Arguments> auto emplace(Arguments &&...arguments)
    {
        auto result = add(nullptr, std::forward<Arguments>(arguments)...);
        if constexpr (is_unique)
            return result;
        else
            return result.first;
    }

    template <class... Arguments>
    iterator emplace_hint(const_iterator hint, Arguments &&...arguments)
    {
        return add(hint.at, std::forward<Arguments>(arguments)...).first;
    }

    auto insert(const Item &item) { return insert_item(item); }
    auto insert(Item &&item) { return insert_item(std::move(item)); }
    iterator insert(const_iterator hint, const Item &item) { return emplace_hint(hint, item); }
    void insert(initializer_list<Item> list) { insert(list.begin(), list.end()); }

    template <class A, class B,
              class = enable_if_t<!__is_same(Key, Item) && !__is_same(pair<A, B>, Item)>>
    auto insert(pair<A, B> &&item)
    {
        return emplace(std::move(item));
    }

    template <class In, class = __if_iterator<In>> void insert(In first, In last)
    {
        if constexpr (!is_unique && !__is_single_pass<In>)
            this->make_room(std::distance(first, last));
        for (; first != last; ++first)
            insert_one(*first);
    }

    template <class Seen> iterator erase(__ring_iterator<Seen, Node> where)
    {
        if (where == end())
            __fail("erase() is given end(), which is no item");
        iterator next = {where.at->after};
        this->remove((Node *)where.at);
        delete (Node *)where.at;
        return next;
    }

    iterator erase(const_iterator first, const_iterator last)
    {
        while (first != last)
            first = erase(first);
        return {last.at};
    }

    size_t erase(const Key &key)
    {
        size_t before = size();
        auto range = equal_range(key);
        erase(range.first, range.second);
        return before - size();
    }

    bool operator==(const __keyed &other) const
    {
        if (size() != other.size() || Index::is_ordered)
            return size() == other.size() && std::equal(begin(), end(), other.begin());
        for (const Item &item : *this)
            if (copies_of(item) != other.copies_of(item))
                return false;
        return true;
    }

    bool operator<(const __keyed &other) const
    {
        return std::lexicographical_compare(begin(), end(), other.begin(), other.end());
    }

    __OTHER_COMPARISONS(__keyed)

protected:
    template <class In> void start_with(In first, In last)
    {
        if constexpr (!is_unique && !__is_single_pass<In>)
            this->start_with_room(std::distance(first, last));
        for (; first != last; ++first)
            insert_one(*first);
    }

private:
    template <class K> Range range_of(const K &key) const
    {
        auto range = this->equals(key);
        return {iterator{range.first}, iterator{range.second}};
    }

    template <class K> size_t count_of(const K &key) const
    {
        if constexpr (is_unique && __is_same(K, Key))
            return find(key) != end();
        Range range = range_of(key);
        return std::distance(range.first, range.second);
    }

    template <class Given> void insert_one(Given &&item)
    {
        if constexpr (__is_same(__plain<Given>, Item))
            insert(item);
        else
            emplace(item);
    }

    template <class... Arguments> pair<iterator, bool> add(__link *hint, Arguments &&...arguments)
    {
        Candidate candidate = {new Node(std::forward<Arguments>(arguments)...)};
        __link *found = this->template add_node<is_unique>(candidate.node, hint);
        bool is_new = found == candidate.node;
        if (is_new)
            candidate.node = nullptr;
        return {iterator{found}, is_new};
    }

    /* A class is neither copied nor moved from if its key is there already. */
    template <class Given> auto insert_item(Given &&item)
    {
        if constexpr (is_unique && !__is_trivially_copyable(Item))
            if (iterator found = find(std::__key_of<Key, Item>(item)); found != end())
                return pair<iterator, bool>(found, false);
        return emplace(std::forward<Given>(item));
    }

    size_t copies_of(const Item &item) const
    {
        size_t copies = 0;
        for (auto range = equal_range(std::__key_of<Key>(item)); range.first != range.second;
             ++range.first)
            copies += *range.first == item;
        return copies;
    }
};

template <class Index> struct __map : __keyed<Index, true> {
    typedef typename Index::key_type Key;
    typedef decltype(declval<typename Index::value_type>().second) mapped_type;

    template <class... Settings>
    __map(__in_place tag, const Settings &...settings) : __keyed<Index, true>(tag, settings...)
    {
    }

    mapped_type &operator[](const Key &key) { return emplace_if_new(key).first->second; }
    mapped_type &operator[](Key &&key) { return emplace_if_new(std::move(key)).first->second; }
    const mapped_type &at(const Key &key) const { return ((__map *)this)->at(key); }

    mapped_type &at(const Key &key)
    {
        auto found = this->find(key);
        if (found == this->end())
            std::__throw_error<out_of_range>("%s",
                                             Index::is_ordered ? "map::at" : "unordered_map::at");
        return found->second;
    }

    template <class... Arguments> auto try_emplace(const Key &key, Arguments &&...arguments)
    {
        return emplace_if_new(key, std::forward<Arguments>(arguments)...);
    }

    template <class... Arguments> auto try_emplace(Key &&key, Arguments &&...arguments)
    {
        return emplace_if_new(std::move(key), std::forward<Arguments>(arguments)...);
    }

    template <class Other> auto insert_or_assign(const Key &key, Other &&value)
    {
        auto result = try_emplace(key, std::forward<Other>(value));
        if (!result.second)
            result.first->second = std::forward<Other>(value);
        return result;
    }

private:
    template <class Given, class... Arguments>
    auto emplace_if_new(Given &&key, Arguments &&...arguments)
    {
        auto found = this->find(key);
        if (found != this->end())
            return pair<decltype(found), bool>(found, false);
        return this->emplace(__in_place(), std::forward<Given>(key),
                             std::forward<Arguments>(arguments)...);
    }
};

/* The constructors of a container, whose base is the second argument. The settings are a
 * comparison, or a number of buckets, a hash function and an equality. */
#define __KEYED_MEMBERS(Type, ...)                                                         \
    typedef __VA_ARGS__ Base;                                                              \
    typedef initializer_list<typename Base::value_type> List;                              \
    Type() : Base(__in_place()) {}                                                         \
    Type(List list) : Type(list.begin(), list.end()) {}                                    \
    template <class... More>                                                               \
    explicit Type(const typename Base::Setting &setting, const More &...more)              \
        : Base(__in_place(), setting, more...)                                             \
    {                                                                                      \
    }                                                                                      \
    template <class... More>                                                               \
    Type(List list, const typename Base::Setting &setting, const More &...more)            \
        : Type(list.begin(), list.end(), setting, more...)                                 \
    {                                                                                      \
    }                                                                                      \
    template <class In, class = __if_iterator<In>, class... Settings>                      \
    Type(In first, In last, const Settings &...settings) : Base(__in_place(), settings...) \
    {                                                                                      \
        this->start_with(first, last);                                                     \
    }                                                                                      \
    Type &operator=(List list)                                                             \
    {                                                                                      \
        this->clear(), this->keep_room_for(list.size()), this->insert(list);               \
        return *this;                                                                      \
    }

} // namespace std
