/* vector<bool>. Indexing it gives a small object that refers to the flag, so `auto flag = flags[0]`
 * is no copy, and there is no data(). g++ packs the flags into bits; here each has a byte. */
#pragma once

namespace std
{

struct __flag_reference {
    unsigned char *flag;

    __forceinline__ operator bool() const { return *flag; }
    __forceinline__ __flag_reference &operator=(bool value) { return *flag = value, *this; }
    __flag_reference &operator=(const __flag_reference &other) { return *this = (bool)other; }
    bool operator~() const { return !*flag; }
    void flip() { *flag = !*flag; }
};

inline void swap(__flag_reference a, __flag_reference b) { std::swap(*a.flag, *b.flag); }

template <class Reference> struct __flag_iterator {
    typedef bool value_type;
    typedef __flag_iterator<bool> Const;
    unsigned char *at;

    Reference operator*() const { return __flag_reference{at}; }
    operator Const() const { return {at}; }
    __flag_iterator &operator+=(ptrdiff_t steps) { return at += steps, *this; }
    template <class R> ptrdiff_t operator-(__flag_iterator<R> other) const { return at - other.at; }
    __POSITION_COMPARISONS(__flag_iterator)
    __RANDOM_ACCESS(__flag_iterator)
};

template <> class vector<bool>
{
    vector<unsigned char> flags;

public:
    typedef bool value_type, const_reference;
    typedef __flag_reference reference;
    typedef __flag_iterator<reference> iterator;
    typedef __flag_iterator<bool> const_iterator;
    typedef size_t size_type;
    __REVERSE_MEMBERS
    __SEQUENCE_COMPARISONS(vector)

    vector() noexcept {}
    explicit vector(size_t size) { resize(size); }
    vector(size_t size, const bool &value) { resize(size, value); }
    vector(initializer_list<bool> list) { assign(list.begin(), list.end()); }
    template <class In, class = __if_iterator<In>> vector(In first, In last)
    {
        assign(first, last);
    }

    size_t size() const { return flags.size(); }
    size_t capacity() const { return (flags.capacity() + 63) / 64 * 64; } /* g++ has words of 64. */
    bool empty() const { return flags.empty(); }
    iterator begin() { return {flags.begin()}; }
    iterator end() { return {flags.end()}; }
    const_iterator begin() const { return {(unsigned char *)flags.begin()}; }
    const_iterator end() const { return {(unsigned char *)flags.end()}; }
    const_iterator cbegin() const { return begin(); }
    const_iterator cend() const { return end(); }
    __forceinline__ reference operator[](size_t index) { return {&flags[index]}; }
    __forceinline__ bool operator[](size_t index) const { return flags[index]; }
    reference at(size_t index) { return check_at(index), (*this)[index]; }
    bool at(size_t index) const { return check_at(index), (*this)[index]; }
    reference front() { return {&flags.front()}; }
    reference back() { return {&flags.back()}; }
    bool front() const { return flags.front(); }
    bool back() const { return flags.back(); }

    void reserve(size_t size) { flags.reserve(size); }
    void resize(size_t wanted, bool value = false)
    {
        make_room(wanted), flags.resize(wanted, value);
    }
    void push_back(bool value) { make_room(size() + 1), flags.push_back(value); }
    reference emplace_back(bool value = false) { return push_back(value), back(); }
    void pop_back() { flags.pop_back(); }
    void clear() { flags.clear(); }
    void shrink_to_fit() { vector(begin(), end()).swap(*this); }
    void swap(vector &other) { flags.swap(other.flags); }
    void assign(size_t size, const bool &value) { clear(), resize(size, value); }
    iterator erase(const_iterator at) { return {flags.erase(at.at)}; }
    iterator erase(const_iterator first, const_iterator last)
    {
        return {flags.erase(first.at, last.at)};
    }
    iterator insert(const_iterator at, const bool &value) { return insert(at, 1, value); }

    iterator insert(const_iterator at, size_t copies, const bool &value)
    {
        size_t index = at - begin();
        make_room(size() + copies);
        return {flags.insert(flags.begin() + index, copies, (unsigned char)value)};
    }

    template <class In, class = __if_iterator<In>>
    iterator insert(const_iterator at, In first, In last)
    {
        size_t index = at - begin();
        vector added(first, last);
        make_room(size() + added.size());
        return {flags.insert(flags.begin() + index, added.flags.begin(), added.flags.end())};
    }

    template <class In, class = __if_iterator<In>> void assign(In first, In last)
    {
        if constexpr (!__is_single_pass<In>)
            reserve(std::distance(first, last));
        for (clear(); first != last; ++first)
            push_back((bool)*first);
    }

    void flip()
    {
        for (unsigned char &flag : flags)
            flag = !flag;
    }

private:
    void make_room(size_t wanted)
    {
        if (wanted > flags.capacity())
            reserve(wanted > capacity() ? std::max(wanted, 2 * size()) : capacity());
    }

    void check_at(size_t index) const
    {
        if (index >= size())
            std::__throw_error<out_of_range>("vector<bool>::_M_range_check: __n (which is %zu) >= "
                                             "this->size() (which is %zu)",
                                             index, size());
    }
};

} // namespace std
