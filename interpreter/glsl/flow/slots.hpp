#pragma once

#include "glsl/flow/flow.hpp"

// The analysis follows numbers, vectors and matrices one by one. So a structure or an array is split into
// those, its leaves, and each leaf of each variable has a slot that holds its latest value.
namespace glibview::glsl::flow {

struct Leaf {
    Type type;
    std::string path; ///< What follows the variable's name, such as "[1].color".
};

struct Layout {
    std::vector<Leaf> leaves;
    /// How many of an array's elements have leaves of their own. In a long array, all share those of one.
    Index elements = 1;
    bool is_split = false; ///< False for a leaf. A structure that is very large is one leaf too.
};

class Layouts {
public:
    const Layout& of(const Type& type, int depth = 0);
    /// The position of a member's first leaf among those of its structure.
    Index offset_of(const TypeDefinition& structure, const StructMember& member);

private:
    std::map<std::tuple<BaseType, int, int, int, const TypeDefinition*>, Layout> known_;
};

/// The value in each slot. A journal of changes lets a branch be undone, so that the cost of a branch depends
/// on what it writes, and not on how many variables there are.
class Slots {
public:
    /// A moment to which the slots can be rolled back.
    using Mark = std::size_t;
    using Changes = std::map<Index, ValueId>;

    /// Adds empty slots, and returns the first.
    Index add(Index count);
    ValueId operator[](Index slot) const { return values_[slot]; }
    void set(Index slot, ValueId value);

    Mark mark() const { return journal_.size(); }
    Changes changes_since(Mark start) const;
    void roll_back(Mark start);

private:
    std::vector<ValueId> values_;
    std::vector<std::pair<Index, ValueId>> journal_; ///< Each slot that was set, with its earlier value.
};

} // namespace glibview::glsl::flow
